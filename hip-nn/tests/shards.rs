//! Models in several safetensors files, parts of tensors, and mapped files.

use std::fs;
use std::path::Path;

use hip_nn::half::bf16;
use hip_nn::safetensors::{Reader, Writer};
use hip_nn::{ErrorKind, Result};
use hip_rs::Stream;
use tempfile::TempDir;

const INDEX: &str = "model.safetensors.index.json";

fn save(path: &Path, name: &str, values: &[f32], shape: &[usize]) {
    let mut writer = Writer::new();
    writer.add_slice(name, values, shape).unwrap();
    writer.add_metadata(name, "is here");
    writer.save(path).unwrap();
}

/// The folder `model`, with two shards. The second is a link to a file beside the folder.
fn setting() -> (Stream, TempDir) {
    let outer = tempfile::tempdir().unwrap();
    let model = outer.path().join("model");
    fs::create_dir(&model).unwrap();
    save(&model.join("1.safetensors"), "a", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &[3, 2]);
    save(&outer.path().join("blob"), "b", &[7.0], &[]);
    std::os::unix::fs::symlink("../blob", model.join("2.safetensors")).unwrap();
    let index = r#"{"metadata": {}, "weight_map": {"b": "2.safetensors", "a": "1.safetensors"}}"#;
    fs::write(model.join(INDEX), index).unwrap();
    (hip_sim::device("gfx803").unwrap().create_stream().unwrap(), outer)
}

fn plain_and_mapped(path: &Path) -> Result<[Reader; 2]> {
    // SAFETY: no test changes the files of a mapped reader.
    Ok([Reader::open(path)?, unsafe { Reader::open(path)?.mapped() }?])
}

#[test]
fn shards_read_as_one_file() -> Result<()> {
    let (s, outer) = &setting();
    let model = outer.path().join("model");
    for reader in
        plain_and_mapped(&model.join(INDEX))?.into_iter().chain([Reader::open_folder(&model)?])
    {
        assert!(reader.names().eq(["a", "b"]));
        assert_eq!([reader.metadata("a"), reader.metadata("b")], [Some("is here"); 2]);
        assert_eq!(reader.tensor::<bf16>(s, "b", &[])?.item(s)?, bf16::from_f32(7.0));
        assert_eq!(reader.rows::<f32>(s, "a", &[3, 2], 1..3)?.to_vec(s)?, [3.0, 4.0, 5.0, 6.0]);
        assert_eq!(reader.rows::<f32>(s, "a", &[3, 2], 3..3)?.shape(), [0, 2]);
        for (name, shape, start, end) in
            [("a", &[3, 2][..], 2, 4), ("a", &[3, 2], 2, 1), ("b", &[], 0, 0)]
        {
            let error = reader.rows::<f32>(s, name, shape, start..end).unwrap_err();
            assert!(error.to_string().contains("lacks the rows"), "{error}");
        }
    }
    save(&model.join("model.safetensors"), "whole", &[0.0], &[1]);
    assert!(Reader::open_folder(&model)?.names().eq(["whole"]));
    Ok(())
}

#[test]
fn a_tensor_of_several_pieces_arrives_whole() -> Result<()> {
    let (s, outer) = &setting();
    let (path, length) = (outer.path().join("long"), (1 << 20) + 3);
    let values = Vec::from_iter((0..length).map(|at| at as f32));
    save(&path, "long", &values, &[length]);
    for reader in plain_and_mapped(&path)? {
        assert!(reader.rows::<f32>(s, "long", &[length], 1..length)?.to_vec(s)? == values[1..]);
    }
    Ok(())
}

#[test]
fn a_shard_that_is_cut_while_open_is_an_error() -> Result<()> {
    let (s, outer) = &setting();
    let reader = Reader::open_folder(outer.path().join("model"))?;
    fs::write(outer.path().join("blob"), "").unwrap();
    let error = reader.tensor::<f32>(s, "b", &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().contains("2.safetensors: the file was truncated"), "{error}");
    Ok(())
}

#[test]
fn a_bad_index_is_refused_with_its_cause() {
    let (_, outer) = setting();
    let (model, blob) = (outer.path().join("model"), outer.path().join("blob"));
    let homes = |file: &str| format!(r#"{{"weight_map": {{"b": {file}}}}}"#);
    let refusal = |index: String| {
        fs::write(model.join(INDEX), index).unwrap();
        Reader::open_folder(&model).unwrap_err()
    };
    let files = [
        r#""../blob""#,
        &format!("{blob:?}"),
        r#""""#,
        "2",
        r#""3.safetensors""#,
        r#""1.safetensors""#,
    ];
    let indexes = ["", "{", "[]", r#"{"weight_map": []}"#]
        .map(String::from)
        .into_iter()
        .chain(files.map(homes));
    let mut errors = Vec::from_iter(indexes.map(refusal));
    fs::File::create(model.join(INDEX)).unwrap().set_len(1 << 40).unwrap();
    errors.extend([&model, outer.path()].map(|folder| Reader::open_folder(folder).unwrap_err()));
    let lines = Vec::from_iter(errors.iter().map(|error| format!("{error:?}")));
    insta::assert_snapshot!(lines.join("\n").replace(outer.path().to_str().unwrap(), "DIR"));
}
