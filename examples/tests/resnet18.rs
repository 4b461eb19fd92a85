//! The resnet18 example, run as a user runs it.

mod resnet18_reference;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use hip_examples::{Array, Output};
use hip_rs::bytemuck;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use tempfile::TempDir;

use crate::resnet18_reference::{StateDict, seeded_network};

/// A working folder for the example.
struct Folder(TempDir);

impl Folder {
    /// With an input that is fine, and the first and last tensors of a network of two classes.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.npy("x.npy", &[1, 3, 224, 224]);
        folder.zero_weights(&[("conv1.weight", &[64, 3, 7, 7]), ("fc.weight", &[2, 512])]);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn npy(&self, name: &str, shape: &[usize]) {
        Output::new(&self.path(name)).unwrap().write(&zeros(shape)).unwrap();
    }

    fn zero_weights(&self, shapes: &[(&str, &[usize])]) {
        self.weights(
            "",
            &shapes.iter().map(|&(name, shape)| (name.into(), zeros(shape))).collect(),
        );
    }

    fn weights(&self, prefix: &str, state: &StateDict) {
        let (mut entries, mut body) = (Vec::new(), Vec::<u8>::new());
        for (name, Array { shape, data }) in state {
            let start = body.len();
            body.extend_from_slice(bytemuck::cast_slice(data));
            let offsets = [start, body.len()];
            entries.push(format!(
                r#""{prefix}{name}":{{"dtype":"F32","shape":{shape:?},"data_offsets":{offsets:?}}}"#
            ));
        }
        let header = format!("{{{}}}", entries.join(","));
        let bytes = [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &body].concat();
        fs::write(self.path("w.safetensors"), bytes).unwrap();
    }

    /// The standard output if it succeeds, and the error output if not.
    fn run(&self, arguments: &str) -> Result<String, String> {
        // `cargo test` builds the examples into the folder beside the tests' own.
        let test = std::env::current_exe().unwrap();
        let output = Command::new(test.ancestors().nth(2).unwrap().join("examples/resnet18"))
            .args(["--device", "sim:gfx803", "--weights", "w.safetensors"])
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .output()
            .expect("the example is not built: run all of this package's tests");
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        if output.status.success() { Ok(stdout) } else { Err(stderr) }
    }

    fn refuses(&self, arguments: &str, parts: &[&str]) {
        let message = self.run(arguments).unwrap_err();
        assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} in {message}");
    }
}

fn zeros(shape: &[usize]) -> Array<f32> {
    Array { shape: shape.into(), data: vec![0.0; shape.iter().product()] }
}

#[test]
fn a_photo_gets_the_logits_and_names_of_an_f64_network() {
    const CLASSES: usize = 8;
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    // torchvision makes this 301x256, and rounds the crop's left edge from 38.5 to 38.
    let photo = RgbImage::from_fn(452, 384, |x, y| Rgb([x as u8, y as u8, random.u8(..)]));
    photo.save(folder.path("photo.png")).unwrap();
    let photo = imageops::resize(&photo, 301, 384, FilterType::Triangle);
    let photo = imageops::resize(&photo, 301, 256, FilterType::Triangle);
    let plane = |(colour, (mean, deviation)): (usize, (f64, f64))| {
        let levels = (0..224 * 224).map(|at| photo.get_pixel(38 + at % 224, 16 + at / 224)[colour]);
        levels.map(|level| (f64::from(level) / 255.0 - mean) / deviation).collect()
    };
    let statistics = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];
    let planes = statistics.into_iter().enumerate().map(plane).collect();
    let (mut state, expected) = seeded_network(planes, CLASSES);
    state.insert("bn1.num_batches_tracked".into(), zeros(&[]));
    folder.weights("module.", &state);

    let order: String = (0..CLASSES).map(|class| format!("n{}\r\n", class * 2)).collect();
    let lemmas: String = (0..CLASSES * 2).map(|id| format!("n{id}\tthing {id}\n")).collect();
    fs::write(folder.path("imagenet_synsets.txt"), format!("\u{feff}{order}")).unwrap();
    fs::write(folder.path("imagenet_synset_to_lemma.txt"), lemmas).unwrap();

    let report = folder.run("--input photo.png --output y.npy --labels imagenet_synsets.txt");
    let report = report.unwrap();
    let logits = Array::<f32>::read_npy(&folder.path("y.npy")).unwrap();
    assert_eq!(logits.shape, [1, CLASSES]);
    for (&found, &expected) in logits.data.iter().zip(&expected) {
        assert!((f64::from(found) - expected).abs() < 1e-4, "{found} is not {expected}");
    }

    let mut ranking: Vec<usize> = (0..CLASSES).collect();
    ranking.sort_by(|&a, &b| expected[b].total_cmp(&expected[a]));
    let total: f64 = expected.iter().map(|logit| logit.exp()).sum();
    let line = |&class: &usize| {
        let percent = expected[class].exp() / total * 100.0;
        format!("{percent:5.1}%  class {class:3}  thing {}", class * 2)
    };
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(lines[2..7], ranking[..5].iter().map(line).collect::<Vec<_>>());
    assert_eq!([lines[0], lines[8]], ["Not a real GPU: this runs on a simulated gfx803."; 2]);
}

#[test]
fn a_nan_in_the_input_is_not_classified() {
    let folder = Folder::new();
    folder.weights("", &seeded_network(vec![vec![0.0; 224 * 224]; 3], 2).0);
    let mut input = zeros(&[3, 224, 224]);
    input.data[1000] = f32::NAN;
    Output::new(&folder.path("nan.npy")).unwrap().write(&input).unwrap();
    folder.refuses("--input nan.npy", &["infinite or NaN", "nan.npy"]);
}

#[test]
fn a_bad_weight_is_named_with_its_file() {
    let folder = Folder::new();
    let refuses = |parts: &[&str]| {
        folder.refuses("--input x.npy", &[parts, &["w.safetensors"]].concat());
    };
    refuses(&["bn1.running_var"]);
    folder.zero_weights(&[("conv1.weight", &[64, 3, 3, 3]), ("fc.weight", &[2, 512])]);
    refuses(&["conv1.weight", "[64, 3, 3, 3]", "[64, 3, 7, 7]"]);
    folder.zero_weights(&[("fc.weight", &[2, 2048])]);
    refuses(&["fc.weight", "[2, 2048]", "[classes, 512]"]);
    folder.zero_weights(&[("fc.weight", &[2, 512]), ("layer1.2.conv1.weight", &[1])]);
    refuses(&["a deeper network"]);
    folder.zero_weights(&[("head.weight", &[2, 512])]);
    refuses(&["no tensor fc.weight"]);
}

#[test]
fn a_bad_input_or_output_is_named() {
    let folder = Folder::new();
    folder.npy("last.npy", &[1, 224, 224, 3]);
    folder.refuses("--input last.npy", &["last.npy", "[1, 224, 224, 3]", "[1, 3, 224, 224]"]);
    RgbImage::new(101, 1).save(folder.path("sliver.png")).unwrap();
    folder.refuses("--input sliver.png", &["sliver.png", "101x1"]);
    folder.refuses("--input absent.jpg", &["cannot read absent.jpg"]);
    folder.refuses("--input x.npy --output y.png", &["y.png", "must end in .npy"]);
}

#[test]
fn labels_must_name_every_class() {
    let folder = Folder::new();
    fs::write(folder.path("names.txt"), "cat\ndog\nfox\n\n").unwrap();
    folder.refuses("--input x.npy --labels names.txt", &["names.txt has 3 names", "2 classes"]);

    let timms = "--input x.npy --labels imagenet_synset_to_lemma.txt";
    fs::write(folder.path("imagenet_synset_to_lemma.txt"), "n1\tcat\n").unwrap();
    folder.refuses(timms, &["cannot read imagenet_synsets.txt"]);
    fs::write(folder.path("imagenet_synsets.txt"), "n1\nn2\n").unwrap();
    folder.refuses(timms, &["has no name for n2"]);
}
