//! The resnet18 example, run as a user runs it.

use hip_examples::Array;
use hip_rs::bytemuck;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use crate::resnet18_reference::{StateDict, seeded_network};
use crate::support::Folder;

const VALUES: usize = 3 * 224 * 224;
/// ImageNet's mean and deviation for each colour.
const STATISTICS: [(f64, f64); 3] = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];

/// With an input that is fine, and the first and last tensors of a network of two classes.
fn folder() -> Folder {
    let folder = Folder::new("resnet18 --device sim:gfx803 --weights w.safetensors");
    folder.floats("x.npy", "1, 3, 224, 224", &vec![0.0; VALUES]);
    zero_weights(&folder, &[("conv1.weight", &[64, 3, 7, 7]), ("fc.weight", &[2, 512])]);
    folder
}

fn zero_weights(folder: &Folder, shapes: &[(&str, &[usize])]) {
    let state = shapes.iter().map(|&(name, shape)| (name.into(), zeros(shape))).collect();
    write_weights(folder, "", &state);
}

fn write_weights(folder: &Folder, prefix: &str, state: &StateDict) {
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
    folder.write("w.safetensors", bytes);
}

fn zeros(shape: &[usize]) -> Array<f32> {
    Array { shape: shape.into(), data: vec![0.0; shape.iter().product()] }
}

fn assert_logits(folder: &Folder, expected: &[f64]) {
    let logits = Array::<f32>::read_npy(&folder.path("y.npy")).unwrap();
    assert_eq!(logits.shape, [1, expected.len()]);
    for (&found, &expected) in logits.data.iter().zip(expected) {
        assert!((f64::from(found) - expected).abs() < 1e-4, "{found} is not {expected}");
    }
}

#[test]
fn a_photo_gets_the_logits_and_names_of_an_f64_network() {
    const CLASSES: usize = 8;
    let (folder, mut random) = (folder(), fastrand::Rng::with_seed(1));
    // torchvision makes this 301x256, and rounds the crop's left edge from 38.5 to 38.
    let photo = RgbImage::from_fn(452, 384, |x, y| Rgb([x as u8, y as u8, random.u8(..)]));
    photo.save(folder.path("photo.png")).unwrap();
    let photo = imageops::resize(&photo, 301, 384, FilterType::Triangle);
    let photo = imageops::resize(&photo, 301, 256, FilterType::Triangle);
    let plane = |(colour, (mean, deviation)): (usize, (f64, f64))| {
        let levels = (0..224 * 224).map(|at| photo.get_pixel(38 + at % 224, 16 + at / 224)[colour]);
        levels.map(|level| (f64::from(level) / 255.0 - mean) / deviation).collect()
    };
    let planes = STATISTICS.into_iter().enumerate().map(plane).collect();
    let (mut state, expected) = seeded_network(planes, CLASSES);
    let copy = ["ema.layer1.0.conv1.weight", "ema.fc.weight"];
    for extra in ["bn1.num_batches_tracked", "epoch", "optimizer.0.exp_avg"].iter().chain(&copy) {
        state.insert(extra.to_string(), zeros(&[]));
    }
    write_weights(&folder, "module.", &state);

    let order: String = (0..CLASSES).map(|class| format!("n{}\r\n", class * 2)).collect();
    let lemmas: String = (0..CLASSES * 2).map(|id| format!("n{id}\tthing {id}\n")).collect();
    folder.write("imagenet_synsets.txt", format!("\u{feff}{order}"));
    folder.write("imagenet_synset_to_lemma.txt", lemmas);

    let report = folder.run("--input photo.png --output y.npy --labels imagenet_synsets.txt");
    let report = report.assert_succeeded().stdout;
    assert_logits(&folder, &expected);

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
    let folder = folder();
    write_weights(&folder, "", &seeded_network(vec![vec![0.0; 224 * 224]; 3], 2).0);
    let mut input = vec![0.0; VALUES];
    input[1000] = f32::NAN;
    folder.floats("nan.npy", "3, 224, 224", &input);
    folder.run("--input nan.npy").assert_refused(&["infinite or NaN", "nan.npy"]);
}

#[test]
fn a_bad_weight_is_named_with_its_file() {
    let folder = folder();
    let refuses = |parts: &[&str]| {
        folder.run("--input x.npy").assert_refused(&[parts, &["w.safetensors"]].concat());
    };
    refuses(&["bn1.running_var"]);
    zero_weights(&folder, &[("conv1.weight", &[64, 3, 3, 3]), ("fc.weight", &[2, 512])]);
    refuses(&["conv1.weight", "[64, 3, 3, 3]", "[64, 3, 7, 7]"]);
    zero_weights(&folder, &[("fc.weight", &[2, 2048])]);
    refuses(&["fc.weight", "[2, 2048]", "[classes, 512]"]);
    zero_weights(&folder, &[("head.weight", &[2, 512])]);
    refuses(&["no tensor fc.weight"]);
}

#[test]
fn weights_with_layers_that_a_resnet_18_lacks_are_refused() {
    let (folder, (mut state, _)) = (folder(), seeded_network(vec![vec![0.0; 224 * 224]; 3], 2));
    // Of a ResNet-34, an SE-ResNet, and a network that scales each block's result.
    let extras = ["layer1.2.conv1.weight", "layer2.0.se.fc1.weight", "layer4.1.gamma"];
    state.extend(extras.map(|name| (name.into(), zeros(&[1]))));
    write_weights(&folder, "module.", &state);
    folder.run("--input x.npy").assert_refused(&[&extras[..], &["w.safetensors"]].concat());
}

#[test]
fn a_learned_pooling_or_a_layer_after_the_network_is_refused() {
    let (folder, (state, _)) = (folder(), seeded_network(vec![vec![0.0; 224 * 224]; 3], 2));
    for extra in ["backbone.global_pool.p", "fc.weight"] {
        let inner =
            state.clone().into_iter().map(|(name, each)| (format!("backbone.{name}"), each));
        write_weights(&folder, "", &inner.chain([(extra.into(), zeros(&[1]))]).collect());
        let name = extra.trim_start_matches("backbone.");
        folder.run("--input x.npy").assert_refused(&["no place for", name]);
    }
}

#[test]
fn raw_pixels_get_the_logits_of_the_normalised_image() {
    let (folder, mut random) = (folder(), fastrand::Rng::with_seed(2));
    let pixels = Vec::from_iter((0..VALUES).map(|_| random.u8(..)));
    let planes = pixels.chunks(224 * 224).zip(STATISTICS).map(|(levels, (mean, deviation))| {
        levels.iter().map(|&level| (f64::from(level) / 255.0 - mean) / deviation).collect()
    });
    let (state, expected) = seeded_network(planes.collect(), 2);
    write_weights(&folder, "", &state);
    folder.npy("bytes.npy", "|u1", false, "3, 224, 224", &pixels);
    folder.run("--input bytes.npy --output y.npy").assert_succeeded();
    assert_logits(&folder, &expected);
}

#[test]
fn an_array_whose_scale_is_in_doubt_is_refused() {
    let folder = folder();
    folder.floats("fractions.npy", "3, 224, 224", &[0.0, 1.0].repeat(VALUES / 2));
    folder.run("--input fractions.npy").assert_refused(&["fractions.npy", "--scale 0-1"]);
    // With the option it gets as far as the weights.
    folder.run("--input fractions.npy --scale 0-1").assert_refused(&["bn1.running_var"]);
    folder.npy("signed.npy", "|i1", false, "3, 224, 224", &[0xfe, 2].repeat(VALUES / 2));
    folder.run("--input signed.npy").assert_refused(&["signed.npy", "from -2 to 2"]);
    RgbImage::new(8, 8).save(folder.path("photo.png")).unwrap();
    folder.run("--input photo.png --scale 0-1").assert_refused(&["--scale is for arrays"]);
}

#[test]
fn the_network_is_found_under_any_prefix_unless_there_are_several() {
    let folder = folder();
    let refuses = |prefixes: &[&str], cause| {
        let names = prefixes.iter().map(|prefix| format!("{prefix}layer1.0.conv1.weight"));
        write_weights(&folder, "", &names.map(|name| (name, zeros(&[1]))).collect());
        folder.run("--input x.npy").assert_refused(&[cause]);
    };
    refuses(&["_orig_mod.module."], "no tensor _orig_mod.module.fc.weight");
    refuses(&["ema.", "module."], "no tensor module.fc.weight");
    refuses(&["ema.", ""], "no tensor fc.weight");
    refuses(&["ema.", "model."], r#"several networks, under ["ema.", "model."]"#);
}

#[test]
fn a_bad_input_or_output_is_named() {
    let folder = folder();
    folder.floats("last.npy", "1, 224, 224, 3", &vec![0.0; VALUES]);
    folder.run("--input last.npy").assert_refused(&[
        "last.npy",
        "[1, 224, 224, 3]",
        "[1, 3, 224, 224]",
        "its channels come last",
    ]);
    RgbImage::new(101, 1).save(folder.path("sliver.png")).unwrap();
    folder.run("--input sliver.png").assert_refused(&["sliver.png", "101x1"]);
    folder.run("--input absent.jpg").assert_refused(&["cannot read absent.jpg"]);
    folder.run("--input x.npy --output y.png").assert_refused(&["y.png", "must end in .npy"]);
}

#[test]
fn labels_must_name_every_class() {
    let folder = folder();
    folder.write("names.txt", "cat\ndog\nfox\n\n");
    folder
        .run("--input x.npy --labels names.txt")
        .assert_refused(&["names.txt has 3 names", "2 classes"]);

    let timms = "--input x.npy --labels imagenet_synset_to_lemma.txt";
    folder.write("imagenet_synset_to_lemma.txt", "n1\tcat\n");
    folder.run(timms).assert_refused(&["cannot read imagenet_synsets.txt"]);
    folder.write("imagenet_synsets.txt", "n1\nn2\n");
    folder.run(timms).assert_refused(&["has no name for n2"]);
}
