//! Philox4x32-10, by Salmon, Moraes, Dror and Shaw.

/// The four words of each counter from 0 on, in order.
pub fn philox(seed: u64) -> impl Iterator<Item = u32> {
    (0..).flat_map(move |counter| block([counter, 0, 0, 0], [seed as u32, (seed >> 32) as u32]))
}

fn block(counter: [u32; 4], key: [u32; 2]) -> [u32; 4] {
    (0..10).fold(counter, |[a, b, c, d], round: u32| {
        let key = [(key[0], 0x9e37_79b9), (key[1], 0xbb67_ae85)]
            .map(|(key, step)| key.wrapping_add(round.wrapping_mul(step)));
        let (low_a, high_a) = a.carrying_mul(0xd251_1f53, 0);
        let (low_c, high_c) = c.carrying_mul(0xcd9e_8d57, 0);
        [high_c ^ b ^ key[0], low_c, high_a ^ d ^ key[1], low_a]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_authors_known_answers() {
        assert_eq!(block([0; 4], [0; 2]), [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
        assert_eq!(block([!0; 4], [!0; 2]), [0x408f_276d, 0x41c8_3b0e, 0xa20b_c7c6, 0x6d54_51fd]);
    }
}
