//! Inputs in the forms that users have. Pillow 13 and NumPy 2.4 wrote `samples/everyday`.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use hip_examples::Array;

use crate::support::{Folder, Run};

/// Each picture is two rows of three flat squares, of these levels out of 255.
const COLOURS: [[f32; 3]; 6] = [
    [255.0, 0.0, 0.0],
    [0.0, 204.0, 0.0],
    [0.0, 0.0, 153.0],
    [255.0, 255.0, 51.0],
    [102.0, 51.0, 204.0],
    [0.0, 0.0, 0.0],
];
const GREYS: [[f32; 1]; 6] = [[0.0], [51.0], [102.0], [153.0], [204.0], [255.0]];
const SIDE: usize = 8;
/// In levels. JPEG rounds on its way to YCbCr, and back.
const JPEG_ERROR: f32 = 1.01;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/everyday").join(name)
}

fn assert_shows<const CHANNELS: usize>(
    path: &Path,
    squares: [[f32; CHANNELS]; 6],
    across: usize,
    error: f32,
) {
    let picture = Array::<f32>::read_npy_or_picture(path, true).unwrap();
    let (height, width) = (6 / across * SIDE, across * SIDE);
    assert_eq!(picture.shape, [1, CHANNELS, height, width], "{path:?}");
    for (at, value) in picture.data.into_iter().enumerate() {
        let (channel, y, x) = (at / (height * width), at / width % height, at % width);
        let level = squares[y / SIDE * across + x / SIDE][channel];
        assert!((value - level / 255.0).abs() <= error / 255.0, "{path:?}: {value} is not {level}");
    }
}

#[test]
fn every_kind_of_picture_gives_its_levels() {
    assert_shows(&sample("alpha.png"), COLOURS, 3, 0.0);
    assert_shows(&sample("palette.PNG"), COLOURS, 3, 0.0);
    assert_shows(&sample("progressive.JPG"), COLOURS, 3, JPEG_ERROR);
    assert_shows(&sample("cmyk.jpeg"), COLOURS, 3, JPEG_ERROR);
    for name in ["grey-palette.png", "grey-alpha.png", "grey.jpg"] {
        assert_shows(&sample(name), GREYS, 3, 0.0);
    }
    // Eight bits cannot hold these.
    let fine = GREYS.map(|[level]| [(level * 256.0 + 1.0) / 257.0]);
    assert_shows(&sample("grey-16.png"), fine, 3, 1e-4);
}

#[test]
fn a_photo_is_turned_as_its_exif_data_says() {
    const ORIENTATION_ENTRY: &[u8] = b"\x01\x12\0\x03\0\0\0\x01\0";
    let mut bytes = fs::read(sample("progressive.JPG")).unwrap();
    let mut windows = bytes.windows(ORIENTATION_ENTRY.len());
    let at =
        windows.position(|found| found == ORIENTATION_ENTRY).unwrap() + ORIENTATION_ENTRY.len();
    let folder = Folder::new("conv2d");
    for (orientation, across, order) in [
        (1, 3, [0, 1, 2, 3, 4, 5]),
        (2, 3, [2, 1, 0, 5, 4, 3]),
        (3, 3, [5, 4, 3, 2, 1, 0]),
        (4, 3, [3, 4, 5, 0, 1, 2]),
        (5, 2, [0, 3, 1, 4, 2, 5]),
        (6, 2, [3, 0, 4, 1, 5, 2]),
        (7, 2, [5, 2, 4, 1, 3, 0]),
        (8, 2, [2, 5, 1, 4, 0, 3]),
    ] {
        let name = format!("{orientation}.jpg");
        bytes[at] = orientation;
        folder.write(&name, &bytes);
        assert_shows(&folder.path(name), order.map(|square| COLOURS[square]), across, JPEG_ERROR);
    }
}

#[test]
fn every_version_of_npy_gives_its_values() {
    let read = |name| Array::<f32>::read_npy(&sample(name)).unwrap();
    let array =
        |value: fn(i8) -> f32| Array { shape: vec![2, 3, 4], data: (-12..12).map(value).collect() };
    for name in ["v1-i2-big.npy", "v2-f2-big-fortran.npy", "v3-f8-fortran.npy"] {
        assert_eq!(read(name), array(f32::from), "{name}");
    }
    assert_eq!(read("bool.npy"), array(|value| f32::from(value > 0)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_may_hold_any_bytes() {
    let [input, output] = [&b"an \xe9t\xe9.npy"[..], b"\xff \xc3\xa9.NPY"].map(OsStr::from_bytes);
    let run = |folder: &Folder, arguments| {
        fs::copy(sample("bool.npy"), folder.path(input)).unwrap();
        Run::of(folder.command(arguments).arg("--input").arg(input).arg("--output").arg(output))
    };
    let folder = Folder::new("conv2d");
    folder.floats("w.npy", "1, 2, 3, 4", &[1.0; 24]);
    run(&folder, "--device sim:gfx803 --weights w.npy").assert_succeeded();
    assert_eq!(Array::<f32>::read_npy(&folder.path(output)).unwrap().data, [11.0]);
    run(&Folder::new("resnet18"), "--weights w").assert_refused(&["its shape is [2, 3, 4]"]);
}

/// The message with which a file of these bytes is refused, if it is.
fn refusal(bytes: &[u8]) -> Option<String> {
    let folder = Folder::new("conv2d");
    folder.write("input", bytes);
    let outcome = Array::<f32>::read_npy_or_picture(&folder.path("input"), true);
    outcome.err().map(|error| format!("{error:#}"))
}

/// Where the JPEG marker with this code first stands.
fn marker(bytes: &[u8], code: u8) -> usize {
    bytes.windows(2).position(|pair| pair == [0xff, code]).unwrap()
}

const START_OF_FRAME: u8 = 0xc0;
const START_OF_SCAN: u8 = 0xda;

#[test]
fn a_jpeg_that_is_cut_anywhere_is_refused() {
    for name in ["grey.jpg", "progressive.JPG", "cmyk.jpeg"] {
        let bytes = fs::read(sample(name)).unwrap();
        // The first three bytes tell the format, and the last two only mark the end.
        for length in 3..bytes.len() - 2 {
            let message = refusal(&bytes[..length]).unwrap_or_default();
            assert!(message.contains("ends before its picture"), "{name}, {length}: {message}");
        }
    }
}

#[test]
fn a_jpeg_with_damaged_pixels_or_a_vast_size_is_refused() {
    let whole = fs::read(sample("grey.jpg")).unwrap();
    for (at, damage, cause) in [
        // No Huffman code is all ones.
        (marker(&whole, START_OF_SCAN) + 10, &[0xff, 0, 0xff, 0][..], "is damaged"),
        (marker(&whole, START_OF_FRAME) + 5, &[0xf0, 0, 0xf0, 0], "too large"),
    ] {
        let mut bytes = whole.clone();
        bytes[at..][..damage.len()].copy_from_slice(damage);
        let message = refusal(&bytes).unwrap_or_default();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn bytes_between_a_jpegs_headers_or_after_its_end_change_nothing() {
    let bytes = fs::read(sample("grey.jpg")).unwrap();
    let (head, tail) = bytes.split_at(marker(&bytes, START_OF_FRAME));
    let folder = Folder::new("conv2d");
    folder.write("padded.jpg", [head, b"padding", tail, b"a phone's video"].concat());
    assert_shows(&folder.path("padded.jpg"), GREYS, 3, 0.0);
}
