//! The mnist example, run as a user runs it, on a few made-up images.

use std::fs;
use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use hip_nn::safetensors::{Reader, Writer};

use crate::support::Folder;

const TRAIN_IMAGES: &str = "train-images-idx3-ubyte";
const TRAIN_LABELS: &str = "train-labels-idx1-ubyte";
const TEST_IMAGES: &str = "t10k-images-idx3-ubyte";
const TEST_LABELS: &str = "t10k-labels-idx1-ubyte";

/// What `--epochs 2 --checkpoint FILE` left in a [`folder`], in version 1. Never write it anew.
pub const VERSION_1: &[u8] = include_bytes!("../samples/mnist-v1.safetensors");

fn idx(shape: &[u32], elements: &[u8]) -> Vec<u8> {
    let lengths: Vec<_> = shape.iter().flat_map(|length| length.to_be_bytes()).collect();
    [&[0, 0, 8, shape.len() as u8], &lengths[..], elements].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A noisy image with a bright band, whose height tells the label.
fn image(label: u8, random: &mut fastrand::Rng) -> Vec<u8> {
    let is_bright = |at: usize| at / 28 / 7 == usize::from(label);
    (0..28 * 28).map(|at| random.u8(..64) + if is_bright(at) { 190 } else { 0 }).collect()
}

/// With data in it. Neither set is a whole number of batches.
pub fn folder() -> Folder {
    let folder = Folder::new("mnist --device sim:gfx803 --batch-size 4");
    let mut random = fastrand::Rng::with_seed(1);
    for (images, labels, count) in [(TRAIN_IMAGES, TRAIN_LABELS, 17), (TEST_IMAGES, TEST_LABELS, 6)]
    {
        let classes: Vec<_> = (0..count).map(|index| index as u8 % 4).collect();
        let pixels: Vec<_> = classes.iter().flat_map(|&label| image(label, &mut random)).collect();
        folder.write(images, idx(&[count, 28, 28], &pixels));
        folder.write(labels, idx(&[count], &classes));
    }
    folder
}

fn train(folder: &Folder, arguments: &str) -> String {
    folder.run(&format!("--data . {arguments}")).assert_succeeded().stdout
}

#[track_caller]
fn refuses(folder: &Folder, arguments: &str, phrases: &[&str]) {
    folder.run(&format!("--data . {arguments}")).assert_refused(phrases);
}

#[test]
fn it_learns_in_flat_memory_and_draws_the_result() {
    let folder = folder();
    assert!(!train(&folder, "--epochs 1 --train-images 1").contains("test accuracy 100.0%"));
    let output = train(&folder, "--epochs 2 --plot plot.png --checkpoint saved");
    let lines: Vec<_> = output.lines().collect();
    assert!(lines.contains(&"test accuracy 100.0%"), "{output}");
    assert!(lines[0].contains("simulated gfx803") && lines.last() == lines.first(), "{output}");

    let memory = lines.iter().find(|line| line.starts_with("device memory")).unwrap();
    let bytes: Vec<usize> = memory.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(bytes[..], [first, last] if first > 0 && first == last), "{memory}");

    let picture = image::open(folder.path("plot.png")).unwrap().into_rgb8();
    let curve = picture.pixels().filter(|pixel| pixel[2].saturating_sub(pixel[0]) > 100);
    assert!(curve.count() >= 800);
}

#[test]
fn resuming_gives_the_bits_of_an_uninterrupted_run() {
    let folder = folder();
    train(&folder, "--train-images 8 --epochs 2 --seed 7 --checkpoint whole");
    train(&folder, "--train-images 8 --epochs 1 --seed 7 --checkpoint halves");
    assert!(folder.read("whole") != folder.read("halves"));
    let output = train(&folder, "--train-images 8 --epochs 2 --checkpoint halves");
    assert!(output.contains("epoch 2/2") && !output.contains("epoch 1/2"), "{output}");
    assert!(folder.read("whole") == folder.read("halves"));
}

#[test]
fn a_version_1_checkpoint_is_tested_and_resumed() {
    let folder = folder();
    folder.write("saved", VERSION_1);
    assert!(train(&folder, "--epochs 0 --checkpoint saved").contains("test accuracy 100.0%"));
    assert!(folder.read("saved") == VERSION_1);

    // Two of the six labels become wrong, one of them in the batch that is not full.
    folder.write(TEST_LABELS, idx(&[6], &[9, 1, 2, 3, 0, 9]));
    let output = train(&folder, "--epochs 3 --train-images 4 --checkpoint saved");
    assert!(output.contains("test accuracy 66.6%"), "{output}");
    assert_eq!(Reader::open(folder.path("saved")).unwrap().metadata("steps"), Some("9"));
}

/// The sample, with other metadata and with tensors added or filled anew.
fn altered_sample(
    folder: &Folder,
    metadata: &[(&str, &str)],
    tensors: &[(&str, &[f32])],
) -> Vec<u8> {
    folder.write("sample", VERSION_1);
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let (reader, mut writer) = (Reader::open(folder.path("sample")).unwrap(), Writer::new());
    for key in ["hip_nn_mnist_version", "seed", "epochs", "steps"] {
        let new = metadata.iter().find(|(name, _)| *name == key).map(|&(_, value)| value);
        writer.add_metadata(key, new.or(reader.metadata(key)).unwrap());
    }
    for name in reader.names().filter(|name| tensors.iter().all(|(other, _)| other != name)) {
        let tensor = reader.tensor::<f32>(&stream, name, reader.shape(name).unwrap()).unwrap();
        writer.add_tensor(&stream, name, &tensor).unwrap();
    }
    for (name, values) in tensors {
        writer.add_slice(name, values, &[values.len()]).unwrap();
    }
    writer.save(folder.path("sample")).unwrap();
    folder.read("sample")
}

#[test]
fn untrained_weights_are_never_tested() {
    let folder = folder();
    refuses(&folder, "--epochs 0", &["no --checkpoint", "untrained"]);
    refuses(&folder, "--epochs 0 --checkpoint typo", &["no checkpoint typo", "untrained"]);
    // What a run leaves that is killed in its first epoch.
    let early = altered_sample(&folder, &[("epochs", "0"), ("steps", "0")], &[("losses", &[])]);
    folder.write("early", early);
    refuses(&folder, "--epochs 0 --checkpoint early", &["early was saved before", "untrained"]);
}

#[test]
fn entries_that_are_no_layer_change_nothing() {
    let folder = folder();
    let extras = ["bn1.num_batches_tracked", "adam.fc.bias.step", "best_accuracy"];
    folder.write("saved", altered_sample(&folder, &[], &extras.map(|name| (name, &[8.0][..]))));
    assert!(train(&folder, "--epochs 0 --checkpoint saved").contains("test accuracy 100.0%"));
}

#[test]
fn a_checkpoint_that_cannot_be_resumed_is_left_alone() {
    let folder = folder();
    let made_with = |key: &str, value: &str| {
        let mut writer = Writer::new();
        writer.add_metadata(key, value);
        writer.save(folder.path("other")).unwrap();
        folder.read("other")
    };
    let mut renamed = VERSION_1.to_vec();
    let at = renamed.windows(9).position(|window| window == b"\"fc.bias\"").unwrap();
    renamed[at + 1] = b'x';
    for (bytes, cause) in [
        (made_with("hip_nn_mnist_version", "2"), "version 2"),
        (made_with("format", "pt"), "not a checkpoint of this example"),
        (b"somebody's notes".to_vec(), "not a safetensors file"),
        (VERSION_1[..VERSION_1.len() / 2].to_vec(), "truncated"),
        (renamed, "`fc.bias`"),
        (altered_sample(&folder, &[], &[("conv1.bias", &[1.0; 16])]), "conv1.bias"),
        (altered_sample(&folder, &[], &[("fc2.weight", &[1.0])]), "fc2.weight"),
        (altered_sample(&folder, &[], &[("fc.bias", &[f32::NAN; 10])]), "infinite or NaN"),
    ] {
        folder.write("precious", &bytes);
        refuses(&folder, "--checkpoint precious", &["precious", cause]);
        assert!(folder.read("precious") == bytes);
    }
    folder.write("precious", VERSION_1);
    refuses(&folder, "--checkpoint precious --seed 5", &["precious", "--seed 0"]);
    refuses(&folder, "--checkpoint absent/saved", &["cannot write absent/saved"]);
}

#[test]
fn every_form_of_the_files_gives_the_same_result() {
    let (plain, varied) = (folder(), folder());
    for (name, new_name, is_gzipped) in [
        (TRAIN_IMAGES, "train-images-idx3-ubyte.gz", true),
        (TRAIN_LABELS, "train-labels.idx1-ubyte.gz", false),
        (TEST_IMAGES, "t10k-images.idx3-ubyte", false),
        (TEST_LABELS, TEST_LABELS, true),
    ] {
        let bytes = varied.read(name);
        fs::remove_file(varied.path(name)).unwrap();
        varied.write(new_name, if is_gzipped { gzip(&bytes) } else { bytes });
    }
    let arguments = "--train-images 3 --epochs 1 --checkpoint saved";
    assert_eq!(train(&plain, arguments), train(&varied, arguments));
    assert!(plain.read("saved") == varied.read("saved"));
}

#[test]
fn bad_data_names_the_file_and_the_cause() {
    let images = folder().read(TRAIN_IMAGES);
    let zipped = gzip(&images);
    let mut wrong_checksum = zipped.clone();
    wrong_checksum[zipped.len() - 8] ^= 1;
    for (name, bytes, cause) in [
        (TRAIN_IMAGES, images[..images.len() - 1].to_vec(), "truncated"),
        (TRAIN_IMAGES, images[..10].to_vec(), "truncated"),
        (TRAIN_IMAGES, zipped[..zipped.len() / 2].to_vec(), "truncated"),
        (TRAIN_IMAGES, wrong_checksum, "checksum"),
        (TRAIN_IMAGES, [&images[..], &[0]].concat(), "goes on after"),
        (TRAIN_IMAGES, b"<html>Not found".to_vec(), "not an IDX file"),
        (TRAIN_IMAGES, vec![0, 0, 0x0d, 3], "not unsigned bytes"),
        (TRAIN_IMAGES, idx(&[1], &[0]), "rank is 1"),
        (TEST_IMAGES, idx(&[1, 32, 32], &[0; 1024]), "must be [28, 28]"),
        (TEST_IMAGES, gzip(&idx(&[1_000_001, 28, 28], &[])), "the limit is 1000000"),
        (TEST_LABELS, idx(&[5], &[0; 5]), "has 5 labels"),
        (TEST_LABELS, idx(&[6], &[0, 0, 10, 0, 0, 0]), "label 2 in"),
    ] {
        let folder = folder();
        folder.write(name, &bytes);
        refuses(&folder, "", &[name, cause]);
    }
    let folder = folder();
    refuses(&folder, "--train-images 18", &[TRAIN_IMAGES, "has 17"]);
    folder.write(TEST_IMAGES, idx(&[0, 28, 28], &[]));
    folder.write(TEST_LABELS, idx(&[0], &[]));
    refuses(&folder, "", &[TEST_IMAGES, "no images"]);
}

#[test]
fn without_data_it_says_where_to_get_some() {
    let folder = folder();
    folder.run("").assert_refused(&["dataset-fashion-mnist"]);
    fs::remove_file(folder.path(TEST_LABELS)).unwrap();
    refuses(&folder, "", &["there is no t10k-labels-idx1-ubyte", "dataset-fashion-mnist"]);
}
