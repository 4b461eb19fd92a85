//! Safetensors files. The safetensors crate writes what we read, and reads what we write.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use hip_nn::half::{bf16, f16};
use hip_nn::safetensors::{Reader, Writer};
use hip_nn::{Element, ErrorKind, Tensor};
use hip_rs::Stream;
use hip_rs::bytemuck::cast_slice;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use tempfile::TempDir;

fn setting() -> (Stream, TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("modèle 1.safetensors");
    (hip_sim::device("gfx803").unwrap().create_stream().unwrap(), folder, path)
}

/// Two elements in each of several types.
fn sample() -> Vec<u8> {
    let values = [1.5f32, -0.25];
    let (halves, brains, doubles) =
        (values.map(f16::from_f32), values.map(bf16::from_f32), values.map(f64::from));
    let entries: [(_, _, &[u8]); 7] = [
        ("f16", Dtype::F16, cast_slice(&halves)),
        ("bf16", Dtype::BF16, cast_slice(&brains)),
        ("f32", Dtype::F32, cast_slice(&values)),
        ("f64", Dtype::F64, cast_slice(&doubles)),
        ("counts", Dtype::I64, cast_slice(&[7i64, 256])),
        ("signed", Dtype::I8, cast_slice(&[1i8, -1])),
        ("mask", Dtype::BOOL, &[1, 0]),
    ];
    let views =
        entries.map(|(name, dtype, bytes)| (name, TensorView::new(dtype, vec![2], bytes).unwrap()));
    safetensors::serialize(views, Some([("format".into(), "pt".into())].into())).unwrap()
}

fn pair<T: Element>(reader: &Reader, stream: &Stream, name: &str) -> hip_nn::Result<Vec<T>> {
    reader.tensor::<T>(stream, name, &[2])?.to_vec(stream)
}

#[test]
fn stored_types_convert() {
    let (stream, _folder, path) = setting();
    fs::write(&path, sample()).unwrap();
    let reader = Reader::open(&path).unwrap();
    for name in ["f16", "bf16", "f32", "f64"] {
        assert_eq!(pair::<f32>(&reader, &stream, name).unwrap(), [1.5, -0.25]);
        assert_eq!(pair::<f16>(&reader, &stream, name).unwrap(), [1.5, -0.25].map(f16::from_f32));
    }
    assert_eq!(pair::<u32>(&reader, &stream, "counts").unwrap(), [7, 256]);
    assert_eq!(pair::<u8>(&reader, &stream, "mask").unwrap(), [1, 0]);
    assert!(reader.names().eq(["bf16", "counts", "f16", "f32", "f64", "mask", "signed"]));
    assert_eq!([reader.metadata("format"), reader.metadata("other")], [Some("pt"), None]);
    assert_eq!([reader.shape("mask"), reader.shape("other")], [Some(&[2][..]), None]);
}

#[test]
fn a_wrong_entry_names_the_tensor_and_the_file() {
    let (stream, _folder, path) = setting();
    fs::write(&path, sample()).unwrap();
    let reader = Reader::open(&path).unwrap();
    let mut errors = vec![
        pair::<f32>(&reader, &stream, "absent").unwrap_err(),
        reader.tensor::<f32>(&stream, "f32", &[1, 2]).unwrap_err(),
        pair::<f32>(&reader, &stream, "counts").unwrap_err(),
        pair::<u32>(&reader, &stream, "f32").unwrap_err(),
        pair::<u8>(&reader, &stream, "counts").unwrap_err(),
        pair::<u32>(&reader, &stream, "signed").unwrap_err(),
    ];
    fs::write(&path, "").unwrap();
    errors.push(pair::<f32>(&reader, &stream, "f32").unwrap_err());
    let lines: Vec<_> = errors.iter().map(|error| format!("{error:?}")).collect();
    insta::assert_snapshot!(lines.join("\n").replace(path.to_str().unwrap(), "FILE"));
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let (_, _folder, path) = setting();
    assert_eq!(Reader::open(&path).unwrap_err().kind(), ErrorKind::Io);
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let error = Reader::open(&path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidFile);
        error.to_string().replace(path.to_str().unwrap(), "FILE")
    };
    let whole = sample();
    assert!((0..whole.len()).all(|length| refusal(&whole[..length]).contains("FILE")));
    let files: [&[u8]; 8] = [
        b"",
        &whole[..20],
        &whole[..whole.len() - 1],
        &[&whole[..], b"more"].concat(),
        b"\xff\xff\xff\xff\xff\xff\xff\xff{}",
        b"\x02\0\0\0\0\0\0\0{]",
        b"PK\x03\x04 and so on",
        b"version https:",
    ];
    insta::assert_snapshot!(files.map(refusal).join("\n"));
}

#[test]
fn what_is_written_is_standard_aligned_and_repeatable() {
    let (stream, _folder, path) = setting();
    let save = || {
        let mut writer = Writer::new();
        let misshapen = writer.add_slice("a", &[9u8; 3], &[2, 2]).unwrap_err();
        assert_eq!(misshapen.kind(), ErrorKind::InvalidShape);
        writer.add_slice("a", &[9u8; 3], &[3]).unwrap();
        writer.add_tensor(&stream, "b", &Tensor::full(&stream, &[], 0.5f32).unwrap()).unwrap();
        let empty = Tensor::<f16>::zeros(&stream, &[0, 2]).unwrap();
        writer.add_tensor(&stream, "c", &empty).unwrap();
        for taken in ["c", "__metadata__"] {
            let error = writer.add_tensor(&stream, taken, &empty).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        }
        (0..10).for_each(|key| writer.add_metadata(key.to_string(), "\"é\""));
        writer.save(&path).unwrap();
        fs::read(&path).unwrap()
    };
    let bytes = save();
    assert_eq!(bytes, save());
    // Sorted, whichever features serde_json has.
    assert!(String::from_utf8_lossy(&bytes).contains(r#"]},"b":{"data_offsets":[0,4],"dtype""#));
    let file = SafeTensors::deserialize(&bytes).unwrap();
    let [a, b, c] = ["a", "b", "c"].map(|name| file.tensor(name).unwrap());
    assert_eq!((a.dtype(), a.shape(), a.data()), (Dtype::U8, &[3][..], &[9; 3][..]));
    assert_eq!((b.dtype(), b.data()), (Dtype::F32, &0.5f32.to_le_bytes()[..]));
    assert_eq!((b.data().as_ptr().addr() - bytes.as_ptr().addr()) % 4, 0);
    assert_eq!((c.dtype(), c.shape()), (Dtype::F16, &[0, 2][..]));

    let reader = Reader::open(&path).unwrap();
    assert_eq!(reader.metadata("7"), Some("\"é\""));
    assert!(reader.tensor::<f32>(&stream, "c", &[0, 2]).unwrap().is_empty());
}

#[test]
fn saving_respects_links_and_permissions() {
    let (_, folder, path) = setting();
    let link = folder.path().join("latest");
    symlink(path.file_name().unwrap(), &link).unwrap();
    Writer::new().save(&link).unwrap();
    assert!(link.is_symlink() && Reader::open(&path).unwrap().names().next().is_none());

    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    Writer::new().save(&path).unwrap();
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    for refused in [&path, folder.path(), &folder.path().join("absent/file")] {
        assert_eq!(Writer::new().save(refused).unwrap_err().kind(), ErrorKind::Io);
    }
}
