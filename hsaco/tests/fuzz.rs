//! Whatever is done to a file, parsing it gives an error or a consistent value, never a panic.

use hsaco::{Bundle, CodeObject};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const OBJECT: &[u8] = include_bytes!("data/scale-gfx906.hsaco");
const PLAIN: &[u8] = include_bytes!("data/axpy.hipfb");
const COMPRESSED: &[u8] = include_bytes!("data/axpy-compressed.hipfb");

/// Bytes to write over a field: noise, or a number at the edge of some range.
fn replacement() -> impl Strategy<Value = Vec<u8>> {
    let edge = (0..64_u32, -1..=1_i64).prop_map(|(bit, by)| (1_u64 << bit).wrapping_add_signed(by));
    let number = prop_oneof![Just(0), Just(u64::MAX), edge, any::<u64>()];
    (number, select(&[1, 2, 4, 8][..]))
        .prop_map(|(number, width)| number.to_le_bytes()[..width].to_vec())
}

/// `file` with a few places in its first `reach` bytes overwritten, and now and then cut short.
fn damaged(file: Vec<u8>, reach: usize) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((0..reach.min(file.len() - 8), replacement()), 1..4);
    (edits, prop::option::weighted(0.1, any::<Index>())).prop_map(move |(edits, cut)| {
        let mut file = file.clone();
        for (offset, bytes) in edits {
            file[offset..][..bytes.len()].copy_from_slice(&bytes);
        }
        file.truncate(cut.map_or(file.len(), |cut| cut.index(file.len())));
        file
    })
}

/// `COMPRESSED` as format 1 with zlib. It keeps the plain length and the hash.
fn with_zlib() -> Vec<u8> {
    let stream = miniz_oxide::deflate::compress_to_vec_zlib(PLAIN, 6);
    [b"CCOB\x01\0\0\0", &COMPRESSED[16..20], &COMPRESSED[24..32], &stream].concat()
}

#[test]
fn the_zlib_sample_starts_out_intact() {
    assert_eq!(Bundle::parse(&with_zlib()).unwrap().images().count(), 4);
}

proptest! {
    #![proptest_config(ProptestConfig {
        failure_persistence: None,
        // PROPTEST_RNG_SEED and PROPTEST_CASES can ask for others.
        rng_seed: RngSeed::Fixed(906),
        cases: ProptestConfig::default().cases.max(4000),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_code_object_is_refused_or_consistent(file in damaged(OBJECT.to_vec(), usize::MAX)) {
        let Ok(object) = CodeObject::parse(&file) else { return Ok(()) };
        prop_assert!(file.starts_with(object.bytes()));
        for segment in object.segments() {
            prop_assert!(segment.bytes().len() as u64 <= segment.memory_size());
        }
        for kernel in object.kernels() {
            for argument in kernel.arguments() {
                prop_assert!(argument.offset() + argument.size() <= kernel.kernarg_size());
            }
        }
    }

    #[test]
    fn a_plain_bundle_yields_no_more_than_it_holds(file in damaged(PLAIN.to_vec(), 320)) {
        let Ok(bundle) = Bundle::parse(&file) else { return Ok(()) };
        prop_assert!(bundle.images().map(<[u8]>::len).sum::<usize>() <= file.len());
    }

    #[test]
    fn a_compressed_bundle_is_refused_or_unchanged(
        file in prop_oneof![
            damaged(COMPRESSED.to_vec(), 48),
            damaged(COMPRESSED.to_vec(), usize::MAX),
            damaged(with_zlib(), usize::MAX),
        ],
    ) {
        let Ok(bundle) = Bundle::parse(&file) else { return Ok(()) };
        prop_assert!(bundle.images().eq(Bundle::parse(PLAIN).unwrap().images()));
    }
}
