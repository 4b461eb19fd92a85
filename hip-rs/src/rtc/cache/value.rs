//! The value of an entry: texts that each end in a zero byte, and then the code object.

pub(crate) fn encode<'a>(texts: impl IntoIterator<Item = &'a str>, image: &[u8]) -> Vec<u8> {
    let mut value = Vec::new();
    for text in texts {
        value.extend(text.as_bytes());
        value.push(0);
    }
    value.extend(image);
    value
}

/// `count` texts, and the code object.
pub(crate) fn decode(value: &[u8], count: usize) -> Option<(Vec<&str>, &[u8])> {
    let mut parts = value.splitn(count + 1, |&byte| byte == 0);
    let texts = (0..count).map(|_| str::from_utf8(parts.next()?).ok()).collect::<Option<_>>()?;
    Some((texts, parts.next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_are_refused_or_encode_as_they_were() {
        let (mut random, mut accepted) = (fastrand::Rng::with_seed(64), 0);
        for _ in 0..5000 {
            let bytes = (0..random.u8(..12)).map(|_| random.choice(*b"\0\0ab\xff").unwrap());
            let (value, count) = (Vec::from_iter(bytes), random.usize(1..4));
            let Some((texts, image)) = decode(&value, count) else { continue };
            assert_eq!((texts.len(), encode(texts, image)), (count, value.clone()));
            accepted += 1;
        }
        assert!(accepted > 1000, "{accepted}");
    }
}
