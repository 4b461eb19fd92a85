//! The conv2d example, run as a user runs it.

use std::fs;
use std::path::Path;

use hip_examples::Array;

use crate::support::{Folder, Run};

/// Where the kernel for a small convolution came from, and what was logged.
fn choice(folder: &Folder, variables: &[(&str, &str)], arguments: &str) -> (String, String) {
    folder.floats("x.npy", "1, 3, 4, 4", &[1.0; 48]);
    let mut command = folder.command(&format!("--input x.npy --device {arguments}"));
    let run = Run::of(command.envs(variables.iter().copied())).assert_succeeded();
    let origin = run.stdout.lines().find_map(|line| line.strip_prefix("chosen by"));
    (origin.unwrap().trim().into(), run.stderr)
}

fn result(folder: &Folder, arguments: &str) -> Array<f32> {
    folder.run(&format!("--device sim:gfx803 --output y.npy {arguments}")).assert_succeeded();
    Array::read_npy(&folder.path("y.npy")).unwrap()
}

#[test]
fn with_no_arguments_and_no_gpu_it_says_that_it_simulates() {
    if Path::new("/sys/module/amdgpu").exists() {
        return test_support::skip("this machine has an AMD GPU");
    }
    let run = Folder::new("conv2d").run("").assert_succeeded();
    let lines: Vec<&str> = run.stdout.lines().collect();
    for line in [lines[0], lines[lines.len() - 1]] {
        assert!(line.contains("simulated gfx803"), "{line}");
    }
    for label in ["device", "code object", "kernel", "largest error"] {
        assert!(lines.iter().any(|line| line.starts_with(label)), "{label}: {}", run.stdout);
    }
}

#[test]
fn an_identity_filter_copies_the_neighbours_of_an_extreme_value() {
    let folder = Folder::new("conv2d");
    let (mut image, mut identity) = (vec![1.0; 32 * 16 * 16], vec![0.0; 32 * 32 * 9]);
    image[17] = 1e8;
    identity.iter_mut().skip(4).step_by(33 * 9).for_each(|centre| *centre = 1.0);
    folder.floats("x.npy", "1, 32, 16, 16", &image);
    folder.floats("w.npy", "32, 32, 3, 3", &identity);
    assert_eq!(result(&folder, "--input x.npy --weight w.npy --padding 1").data, image);
}

#[test]
fn same_padding_and_four_sides_may_be_uneven() {
    let folder = Folder::new("conv2d --input x.npy --weights w.npy");
    folder.floats("x.npy", "1, 1, 1, 3", &[1.0, 2.0, 4.0]);
    folder.floats("w.npy", "1, 1, 1, 2", &[1.0, 10.0]);
    assert_eq!(result(&folder, "--padding same").data, [21.0, 42.0, 4.0]);
    assert_eq!(result(&folder, "--padding 0,0,1,0").data, [10.0, 21.0, 42.0]);
}

#[test]
fn every_option_acts_as_in_pytorch_on_every_target() {
    let folder = Folder::new("conv2d");
    folder.floats("x.npy", "1, 2, 3, 4", &(0..24u8).map(f32::from).collect::<Vec<_>>());
    folder.floats("w.npy", "2, 1, 2, 2", &(1..9u8).map(f32::from).collect::<Vec<_>>());
    folder.floats("b.npy", "2,", &[0.5, -1.0]);
    let families = [
        ("gfx803", "gfx803"),
        ("gfx900", "gfx900 gfx902 gfx909 gfx90c"),
        ("gfx904", "gfx904"),
        ("gfx906", "gfx906"),
        ("gfx908", "gfx908"),
        ("gfx90a", "gfx90a"),
        ("gfx942", "gfx942"),
        ("gfx1010", "gfx1010 gfx1011 gfx1012 gfx1013"),
        ("gfx1030", "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"),
        ("gfx1100", "gfx1100 gfx1101 gfx1102 gfx1103"),
        ("gfx1150", "gfx1150 gfx1151 gfx1152 gfx1153"),
        ("gfx1200", "gfx1200 gfx1201"),
    ];
    let cards = families.map(|(build, cards)| cards.split(' ').map(move |card| (build, card)));
    for (build, target) in cards.into_iter().flatten() {
        for (dtype, descr) in [("f32", "'<f4'"), ("f16", "'<f2'")] {
            let run = folder.run(&format!(
                "--device sim:{target} --dtype {dtype} --input x.npy --weight w.npy --bias b.npy \
                 --stride 2,1 --padding 1,0 --dilation 1,2 --groups 2 --output y.npy"
            ));
            assert!(run.stdout.contains(&format!("{build}, prebuilt")), "{}", run.stderr);
            let result = Array::<f32>::read_npy(&folder.path("y.npy")).unwrap();
            assert_eq!(result.shape, [1, 2, 2, 2]);
            assert_eq!(result.data, [8.5, 15.5, 80.5, 90.5, 195.0, 210.0, 503.0, 529.0]);
            let file = String::from_utf8_lossy(&folder.read("y.npy")).into_owned();
            assert!(file.contains(descr) && file.contains("'fortran_order': False"), "{file}");
        }
    }
}

#[test]
fn other_types_byte_orders_and_layouts_read_the_same() {
    let folder = Folder::new("conv2d");
    folder.floats("one.npy", "1, 1, 1, 1", &[1.0]);
    let big_endian = [1.0f64, 2.0, 3.0, 4.0, 5.0, 6.0].map(f64::to_be_bytes).concat();
    folder.npy("big.npy", ">f8", false, "1, 2, 3", &big_endian);
    folder.npy("fortran.npy", "|u1", true, "1, 2, 3", &[1, 4, 2, 5, 3, 6]);
    folder.npy(
        "flat.npy",
        "<i8",
        false,
        "2, 3",
        &[1i64, 2, 3, 4, 5, 6].map(i64::to_le_bytes).concat(),
    );
    let expected = Array { shape: vec![1, 2, 3], data: vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0] };
    for name in ["big", "fortran", "flat"] {
        assert_eq!(
            result(&folder, &format!("--input {name}.npy --weights one.npy")),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_picture_is_read_as_rgb_from_0_to_1_and_drawn_back() {
    let folder = Folder::new("conv2d");
    let picture = image::RgbImage::from_raw(2, 1, vec![255, 0, 51, 102, 204, 0]).unwrap();
    picture.save(folder.path("in.png")).unwrap();
    folder.floats("identity.npy", "3, 1, 1, 1", &[1.0; 3]);
    let arguments = "--input in.png --weights identity.npy --groups 3";
    let expected = Array { shape: vec![1, 3, 1, 2], data: vec![1.0, 0.4, 0.0, 0.8, 0.2, 0.0] };
    assert_eq!(result(&folder, arguments), expected);

    folder.run(&format!("--device sim:gfx803 {arguments} --output out.PNG")).assert_succeeded();
    assert_eq!(image::open(folder.path("out.PNG")).unwrap().into_rgb8(), picture);
}

#[test]
fn other_channel_counts_are_drawn_as_grey_tiles_with_zero_in_the_middle() {
    let folder = Folder::new("conv2d");
    image::GrayImage::from_raw(2, 1, vec![0, 255]).unwrap().save(folder.path("grey.png")).unwrap();
    folder.floats("signs.npy", "2, 1, 1, 1", &[2.0, -3.0]);
    folder
        .run("--device sim:gfx803 --input grey.png --weights signs.npy --output y.png")
        .assert_succeeded();
    let drawn = image::open(folder.path("y.png")).unwrap().into_luma8();
    assert_eq!((drawn.width(), drawn.into_raw()), (4, vec![0, 255, 128, 0]));
}

#[test]
fn an_empty_batch_gives_an_empty_result() {
    let folder = Folder::new("conv2d");
    folder.floats("x.npy", "0, 3, 8, 8", &[]);
    assert_eq!(result(&folder, "--input x.npy"), Array { shape: vec![0, 3, 6, 6], data: vec![] });
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_output_whole() {
    let folder = Folder::new("conv2d");
    folder.floats("x.npy", "1, 4, 2, 2", &[0.0; 16]);
    folder.floats("w.npy", "2, 3, 1, 1", &[0.0; 6]);
    folder.floats("b.npy", "2,", &[0.0; 2]);
    folder.floats("empty.npy", "0, 3, 8, 8", &[]);
    folder.floats("short.npy", "1, 3, 9999, 9999", &[0.0; 5]);
    folder.floats("vast.npy", "4294967296, 4294967296, 4294967296, 4", &[0.0]);
    folder.npy("complex.npy", "<c8", false, "1,", &[0; 8]);
    folder.write("text.npy", "hello");
    folder.write("several.npz", b"PK\x03\x04");
    folder.write("cut.png", b"\x89PNG\r\n\x1a\n\0\0");
    let kept = ["y.npy", "y.png"].map(|name| folder.path(name));
    kept.iter().for_each(|path| fs::write(path, "precious").unwrap());
    let files_before = folder.names();

    for (arguments, cause) in [
        ("--input x.npy --weights w.npy", "channels do not match"),
        ("--groups 2", "do not divide into 2 groups"),
        ("--groups 0", "number of groups is 0"),
        ("--groups 99999999999 --weights w.npy", "no default for"),
        ("--input x.npy", "filter is larger than the padded input"),
        ("--stride 0", "stride in height is 0"),
        ("--stride -1", "not a whole number"),
        ("--padding 1,2,3", "give one number"),
        ("--padding 100000", "index range"),
        ("--bias b.npy", "bias in the shape [3]"),
        ("--input b.npy", "must be NCHW"),
        ("--weights b.npy", "weights in 4 dimensions"),
        ("--input missing.npy", "cannot read missing.npy"),
        ("--input text.npy", "not a .npy array, a PNG or a JPEG"),
        ("--input several.npz", "numpy.savez"),
        ("--input short.npy", "cut short"),
        ("--input vast.npy", "cut short"),
        ("--input complex.npy", "its type is <c8"),
        ("--input cut.png", "cannot read cut.png"),
        ("--device sim:gfx9999", "gfx803"),
        ("--device gpu", "use auto"),
        ("--input empty.npy --output y.png", "result is empty"),
        ("--output y.txt", "must end in .npy or .png"),
        ("--output nowhere/y.npy", "no folder nowhere"),
    ] {
        let mut line = arguments.to_owned();
        for default in ["--device sim:gfx803", "--output y.npy"] {
            if !arguments.contains(&default[..8]) {
                line = format!("{line} {default}");
            }
        }
        folder.run(&line).assert_refused(&[cause]);
    }
    assert!(kept.iter().all(|path| fs::read(path).unwrap() == b"precious"));
    assert_eq!(folder.names(), files_before);
}

#[test]
fn a_truncated_photo_is_refused() {
    let folder = Folder::new("conv2d");
    let noise = |x: u32, y: u32| image::Rgb([(x * y * 37) as u8, (x * 91) as u8, (y * 53) as u8]);
    image::RgbImage::from_fn(64, 64, noise).save(folder.path("whole.jpg")).unwrap();
    assert_eq!(result(&folder, "--input whole.jpg").shape, [1, 3, 62, 62]);

    let bytes = folder.read("whole.jpg");
    for length in [bytes.len() * 2 / 3, 100] {
        folder.write("cut.jpg", &bytes[..length]);
        folder
            .run("--device sim:gfx803 --input cut.jpg")
            .assert_refused(&["ends before its picture"]);
    }
}

#[test]
fn an_array_that_looks_like_a_picture_with_its_channels_last_is_refused() {
    let folder = Folder::new("conv2d");
    for (shape, is_doubtful) in [("6, 5, 3", true), ("3, 6, 5", false), ("1, 6, 5, 3", false)] {
        folder.floats("x.npy", shape, &[0.0; 90]);
        let run = folder.run("--device sim:gfx803 --input x.npy");
        if is_doubtful {
            run.assert_refused(&["[6, 5, 3]", "channels last"])
        } else {
            drop(run.assert_succeeded())
        }
    }
}

#[test]
fn overflowing_f16_is_pointed_out() {
    let folder = Folder::new("conv2d");
    folder.floats("x.npy", "1, 2", &[1e6, 1.0]);
    folder.floats("w.npy", "1, 1, 1, 1", &[2.0]);
    let arguments = "--device sim:gfx803 --input x.npy --weights w.npy";
    assert_eq!(folder.run(arguments).stderr, "");
    assert_eq!(
        folder.run(&format!("{arguments} --dtype f16")).stderr,
        "warning: 1 results and 1 operands are infinite or NaN; f16 ends at 65504\n"
    );
}

#[test]
fn the_output_goes_through_a_link_to_a_file_that_is_not_there_yet() {
    let folder = Folder::new("conv2d");
    std::os::unix::fs::symlink("target.npy", folder.path("y.npy")).unwrap();
    result(&folder, "");
    assert!(folder.path("y.npy").is_symlink() && folder.path("target.npy").is_file());
}

#[test]
fn it_takes_our_kernels_by_default_and_never_falls_back_when_asked_for_miopen() {
    let folder = Folder::new("conv2d");
    let run = folder.run("--device sim:gfx803").assert_succeeded();
    let reason = "provider       builtin (it is the default, and MIOpen competes only in tuning)";
    assert!(run.stdout.contains(reason), "{}", run.stdout);
    folder.run("--device sim:gfx803 --provider miopen").assert_refused(&["MIOpen works only with"]);
}

const CACHE: (&str, &str) = ("HIP_RS_CACHE", "cache");

#[test]
fn later_runs_on_the_same_card_use_what_was_tuned() {
    let folder = Folder::new("conv2d");
    assert_eq!(choice(&folder, &[CACHE], "sim:gfx803"), ("the heuristic".into(), String::new()));
    assert!(!folder.path("cache").exists());
    let (origin, log) = choice(&folder, &[CACHE], "sim:gfx803 --tune");
    assert!(origin == "tuning" && log.starts_with("tuning f32 conv2d forward"), "{origin}: {log}");
    for (variables, arguments, expected) in [
        (&[CACHE][..], "sim:gfx803", "the tuning cache"),
        (&[CACHE], "sim:gfx803 --tune", "the tuning cache"),
        (&[CACHE, ("HIP_NN_TUNING", "off")], "sim:gfx803", "the heuristic"),
        (&[("HIP_RS_CACHE", "off")], "sim:gfx803", "the heuristic"),
        (&[CACHE], "sim:gfx803 --dtype f16", "the heuristic"),
        (&[CACHE], "sim:gfx803 --padding 1", "the heuristic"),
        (&[CACHE], "sim:gfx906", "the heuristic"),
        (&[CACHE, ("HIP_NN_TUNING", "on")], "sim:gfx906", "tuning"),
    ] {
        assert_eq!(choice(&folder, variables, arguments).0, expected, "{variables:?} {arguments}");
    }
    Run::of(folder.command("--device sim:gfx803").env("HIP_NN_TUNING", "maybe"))
        .assert_refused(&["must be off, cached or on"]);
}

#[test]
fn a_simulators_winners_stay_out_of_the_home() {
    let folder = Folder::new("conv2d");
    assert_eq!(choice(&folder, &[], "sim:gfx803 --tune").0, "tuning");
    assert!(!folder.path(".cache").exists());
}

#[test]
fn a_cache_that_is_damaged_or_cannot_be_written_costs_only_a_warning() {
    let folder = Folder::new("conv2d");
    let (origin, log) = choice(&folder, &[("HIP_RS_CACHE", "x.npy/cache")], "sim:gfx803 --tune");
    assert!(origin == "tuning" && log.contains("cannot keep the winner"), "{origin}: {log}");

    choice(&folder, &[CACHE], "sim:gfx803 --tune");
    let entry = folder.path("cache/tuning").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(&entry, &fs::read(&entry).unwrap()[..100]).unwrap();
    let (origin, log) = choice(&folder, &[CACHE], "sim:gfx803");
    assert!(origin == "the heuristic" && log.contains("it is damaged"), "{origin}: {log}");
    assert_eq!(choice(&folder, &[CACHE], "sim:gfx803 --tune").0, "tuning");
    assert_eq!(choice(&folder, &[CACHE], "sim:gfx803"), ("the tuning cache".into(), String::new()));
}
