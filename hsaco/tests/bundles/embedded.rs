//! Finding code objects and bundles among other data.

use hsaco::find_embedded;

use crate::writer::{self, FORMATS};
use crate::{COMPRESSED, PLAIN};

const OBJECT: &[u8] = include_bytes!("../data/scale-gfx906.hsaco");

#[test]
fn each_kind_is_found_at_any_offset() {
    let compressed = FORMATS.map(|(version, method)| writer::compressed(version, method, PLAIN));
    for file in [OBJECT, PLAIN, COMPRESSED].into_iter().chain(compressed.iter().map(Vec::as_slice))
    {
        assert_eq!(find_embedded(&[b"odd", file].concat()).unwrap()[0], 3);
    }
}

#[test]
fn a_magic_number_alone_is_passed_over() {
    let constants =
        b"\x7fELFCCOB__CLANG_OFFLOAD_BUNDLE__it is an offload bundle, and some more text";
    let beside_numbers = [&b"CCOB\x01\0\0\0"[..], &[0; 64], b"__CLANG_OFFLOAD_BUNDLE__", &[0; 64]];
    let host_program = [&OBJECT[..18], &[62], &OBJECT[19..]].concat();
    for data in [&constants[..], &beside_numbers.concat(), &host_program] {
        assert_eq!(find_embedded(data).unwrap(), [0; 0]);
    }
}

#[test]
fn their_number_is_limited() {
    let headers = |count| OBJECT[..64].repeat(count);
    assert_eq!(find_embedded(&headers(1 << 16)).unwrap().len(), 1 << 16);
    let refusal = find_embedded(&headers((1 << 16) + 1)).unwrap_err();
    assert!(refusal.to_string().contains("limit of 65536"), "{refusal}");
}
