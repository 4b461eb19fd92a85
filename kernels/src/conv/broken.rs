//! The shipped machine code, broken on purpose: the simulator must say what is wrong with it.

use std::process::Command;

use super::{Epilogue, Forward, Problem, Settings, candidates};
use crate::modules::{CONV_FORWARD, Shipped};

const KERNEL: &str = "conv_f32_gather_64x64x8";
const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];
const S_NOP: u32 = 0xbf80_0000;

/// One target's code object, and the kernel's instructions with their places in the file.
struct Build {
    target: &'static str,
    image: Vec<u8>,
    instructions: Vec<(usize, String)>,
}

impl Build {
    fn all() -> Vec<Self> {
        let Some(objdump) = test_support::tool("llvm-objdump-22") else { return Vec::new() };
        let objects = CONV_FORWARD.of::<f32>().unpacked().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let builds = TARGETS.map(|target| {
            let object = objects.iter().find(|each| each.target().processor() == target).unwrap();
            let (path, image) = (folder.path().join(target), object.bytes().to_vec());
            std::fs::write(&path, &image).unwrap();
            let code = object.segments().iter().find(|each| each.is_executable()).unwrap();
            let code_offset = code.bytes().as_ptr().addr() - object.bytes().as_ptr().addr();
            let only = format!("--disassemble-symbols={KERNEL}");
            let listing = Command::new(&objdump).arg(only).arg(path).output().unwrap().stdout;
            let instructions = std::str::from_utf8(&listing).unwrap().lines().filter_map(|line| {
                let (text, comment) = line.split_once("// ")?;
                let address = u64::from_str_radix(comment.split_once(':')?.0, 16).ok()?;
                Some((code_offset + (address - code.address()) as usize, text.trim().to_owned()))
            });
            Self { target, instructions: instructions.collect(), image }
        });
        builds.into()
    }

    /// The outcome of each way to change one instruction that starts with `prefix`.
    fn outcomes(&self, prefix: &str, change: fn(u32) -> u32) -> Vec<(&str, Result<(), String>)> {
        let chosen = self.instructions.iter().filter(|(_, text)| text.starts_with(prefix));
        let outcomes = chosen.map(|(offset, text)| {
            let mut image = self.image.clone();
            let word = image[*offset..].first_chunk_mut().unwrap();
            *word = change(u32::from_le_bytes(*word)).to_le_bytes();
            (text.as_str(), convolve(self.target, image).map_err(|error| error.to_string()))
        });
        outcomes.collect()
    }
}

/// Between them, the runs take every path: wide and narrow stores, with a residual and without, and
/// the mending of a gradient's borders.
fn convolve(target: &str, image: Vec<u8>) -> Result<(), crate::Error> {
    let stream = hip_sim::device(target).unwrap().create_stream()?;
    let code = Shipped::replaced_by(image);
    let plain = [(9, true), (10, true), (9, false), (10, false)].map(|run| (run, false));
    for ((size, has_residual), is_reversed) in plain.into_iter().chain([((1, false), true)]) {
        let (padding, weight) = if is_reversed { (1, f32::INFINITY) } else { (0, 0.0) };
        let settings =
            Settings { stride: [1, 1], padding: [[padding; 2]; 2], dilation: [1, 1], groups: 1 };
        let problem = Problem::new::<f32>([1, 10, size, size], [64, 10, 2, 2], &settings)?;
        let problem = Problem { is_reversed, ..problem };
        let mut all = candidates(&problem, stream.device()).into_iter();
        let candidate = all.find(|candidate| KERNEL.ends_with(&candidate.to_string())).unwrap();
        let forward = Forward::<f32>::with_code(&stream, candidate, code)?;
        let (input, weights) = (stream.zeros(10 * size * size)?, stream.upload(&[weight; 2560])?);
        let length = problem.output_shape().iter().product();
        let (bias, residual) = (stream.zeros(64)?, stream.zeros(length)?);
        let residual = has_residual.then(|| (&residual).into());
        let epilogue = Epilogue { bias: Some((&bias).into()), residual, relu: true };
        // SAFETY: the simulator reports a read of what the kernel leaves unwritten.
        let mut output = unsafe { stream.uninit(length) }?;
        forward.run(&stream, [&input, &weights], epilogue, &mut output)?;
        stream.read(&output, &mut vec![0.0; output.len()])?;
    }
    Ok(())
}

/// Each change must be reported, with one of `causes`.
fn assert_each_is_caught(prefix: &str, change: fn(u32) -> u32, causes: &[&str]) {
    for build in Build::all() {
        let outcomes = build.outcomes(prefix, change);
        assert!(outcomes.len() >= 2, "{} has no {prefix}", build.target);
        for (instruction, outcome) in outcomes {
            let message = outcome.expect_err(&format!("{}: {instruction}", build.target));
            assert!(causes.iter().any(|cause| message.contains(cause)), "{message}");
        }
    }
}

/// The low bits of a buffer instruction are its constant offset in bytes.
fn one_element_on(word: u32) -> u32 {
    word + 4
}

#[test]
fn the_unchanged_kernel_runs() {
    for build in Build::all() {
        convolve(build.target, build.image).unwrap();
    }
}

#[test]
fn each_removed_wait_is_caught() {
    assert_each_is_caught("s_waitcnt ", |_| S_NOP, &["s_waitcnt vmcnt", "s_waitcnt lgkmcnt"]);
}

#[test]
fn each_removed_barrier_is_caught() {
    let causes = ["with no barrier between", "before the last barrier"];
    assert_each_is_caught("s_barrier", |_| S_NOP, &causes);
}

#[test]
fn each_store_that_is_off_by_one_is_caught() {
    let causes = ["past its end", "has never been written"];
    assert_each_is_caught("buffer_store", one_element_on, &causes);
}

/// A load that stays inside its tensor gives wrong sums instead, which other tests would see.
#[test]
fn a_load_that_is_off_by_one_is_caught_at_the_end_of_its_tensor() {
    for build in Build::all() {
        let outcomes = build.outcomes("buffer_load", one_element_on);
        let message = outcomes.into_iter().find_map(|(_, outcome)| outcome.err()).unwrap();
        for part in [KERNEL, "past its end", "`buffer_load_", ", lane "] {
            assert!(message.contains(part), "{message}");
        }
    }
}
