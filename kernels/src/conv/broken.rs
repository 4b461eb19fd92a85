//! The shipped machine code, broken on purpose: the simulator must say what is wrong with it.

use std::path::Path;
use std::process::Command;

use half::f16;
use hip_nn_reference::Number;

use super::choice::tiled;
use super::{Epilogue, Forward, Problem, Settings};
use crate::cost::Gpu;
use crate::modules::{CONV_FORWARD, Shipped};
use crate::targets::Family;
use crate::{Error, Float};

const TILE: &str = "gather_64x64x8";
const S_NOP: u32 = 0xbf80_0000;

/// One target's code object, and the kernel's instructions with their places in the file.
struct Build {
    target: &'static str,
    image: Vec<u8>,
    instructions: Vec<(usize, String)>,
    convolve: fn(&str, Vec<u8>) -> Result<(), Error>,
}

impl Build {
    /// The first four have the plain tile, and the others the matrix tile.
    fn all() -> Vec<Self> {
        let Some(objdump) = test_support::tool("llvm-objdump-22") else { return Vec::new() };
        let of_f32 = ["gfx803", "gfx906", "gfx1030", "gfx1100", "gfx908", "gfx942"];
        let mut builds = Self::of::<f32>(&objdump, &of_f32);
        builds.extend(Self::of::<f16>(&objdump, &["gfx90a", "gfx1151", "gfx1201"]));
        builds
    }

    fn of<T: Float + Number>(objdump: &Path, targets: &[&'static str]) -> Vec<Self> {
        let objects = CONV_FORWARD.of::<T>().unpacked().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let builds = targets.iter().map(|&target| {
            let built_for = Family::of(target).unwrap().processors[0];
            let object = objects.iter().find(|it| it.target().processor() == built_for).unwrap();
            let (path, image) = (folder.path().join(target), object.bytes().to_vec());
            std::fs::write(&path, &image).unwrap();
            let code = object.segments().iter().find(|each| each.is_executable()).unwrap();
            let code_offset = code.bytes().as_ptr().addr() - object.bytes().as_ptr().addr();
            let only = format!("--disassemble-symbols=conv_{}_{TILE}", T::KERNEL_TYPE);
            let listing = Command::new(objdump).arg(only).arg(path).output().unwrap().stdout;
            let instructions = std::str::from_utf8(&listing).unwrap().lines().filter_map(|line| {
                let (text, comment) = line.split_once("// ")?;
                let address = u64::from_str_radix(comment.split_once(':')?.0, 16).ok()?;
                Some((code_offset + (address - code.address()) as usize, text.trim().to_owned()))
            });
            Self { target, instructions: instructions.collect(), image, convolve: convolve::<T> }
        });
        builds.collect()
    }

    /// The outcome of each way to change one instruction that starts with one of `prefixes`.
    fn outcomes(
        &self,
        prefixes: &[&str],
        change: Change,
    ) -> impl Iterator<Item = (&str, Result<(), String>)> {
        let is_chosen = |text: &str| prefixes.iter().any(|prefix| text.starts_with(prefix));
        self.instructions.iter().filter(move |(_, text)| is_chosen(text)).map(move |(at, text)| {
            let mut image = self.image.clone();
            change(self.target, image[*at..].as_chunks_mut().0);
            let outcome = (self.convolve)(self.target, image);
            (text.as_str(), outcome.map_err(|error| error.to_string()))
        })
    }
}

/// Takes a target, and the words of its code from an instruction on.
type Change = fn(&str, &mut [[u8; 4]]);

fn remove(_: &str, words: &mut [[u8; 4]]) {
    words[0] = S_NOP.to_le_bytes();
}

/// Adds to a buffer instruction's constant offset in bytes.
fn move_one_word_on(target: &str, words: &mut [[u8; 4]]) {
    let (word, first_bit) = if target.starts_with("gfx12") { (2, 8) } else { (0, 0) };
    words[word] = (u32::from_le_bytes(words[word]) + (4 << first_bit)).to_le_bytes();
}

/// Between them, the runs take every path: wide and narrow stores, with a residual and without, of
/// results and of partial sums, and the mending of a gradient's borders.
fn convolve<T: Float + Number>(target: &str, image: Vec<u8>) -> Result<(), Error> {
    let stream = hip_sim::device(target).unwrap().create_stream()?;
    stream.device().set_cache_limit(0)?;
    let code = Shipped::replaced_by(image);
    let whole = [(9, true), (10, true), (9, false), (10, false), (1, false)].map(|run| (run, 1));
    // Partial sums of f32 are stored by the same code as its results.
    let split =
        [9, 10, 1].map(|size| ((size, false), 2)).into_iter().filter(|_| size_of::<T>() < 4);
    // Where steps are long, some of five parts are empty.
    for ((size, has_residual), parts) in whole.into_iter().chain(split).chain([((9, false), 5)]) {
        let is_reversed = size == 1;
        let (padding, weight) = if is_reversed { (1, f64::INFINITY) } else { (0, 0.0) };
        let settings =
            Settings { stride: [1, 1], padding: [[padding; 2]; 2], dilation: [1, 1], groups: 1 };
        let problem = Problem::new::<T>([1, 10, size, size], [64, 10, 2, 2], &settings)?;
        let problem = Problem { is_reversed, ..problem.with_workspace_limit(usize::MAX) };
        let mut all = tiled(&problem, Gpu::for_elements(stream.device(), T::KERNEL_TYPE));
        let candidate = all.find(|it| it.variant.to_string() == TILE && it.parts() == parts);
        let forward = Forward::<T>::with_code(&stream, candidate.unwrap(), code)?;
        let input = stream.zeros(10 * size * size)?;
        let weights = stream.upload(&[T::nearest(weight); 2560])?;
        let length = problem.output_shape().iter().product();
        let (bias, residual) = (stream.zeros(64)?, stream.zeros(length)?);
        let residual = has_residual.then(|| (&residual).into());
        let epilogue = Epilogue { bias: Some((&bias).into()), residual, relu: true };
        // SAFETY: the simulator reports a read of what the kernel leaves unwritten.
        let mut output = unsafe { stream.uninit(length) }?;
        forward.run(&stream, [&input, &weights], epilogue, &mut output)?;
        stream.download(&output)?;
    }
    Ok(())
}

/// Each change must be reported, with one of `causes`.
fn assert_each_is_caught(prefixes: &[&str], change: Change, causes: &[&str]) {
    for build in Build::all() {
        let outcomes = Vec::from_iter(build.outcomes(prefixes, change));
        assert!(outcomes.len() >= 2, "{} has no {prefixes:?}", build.target);
        for (instruction, outcome) in outcomes {
            let message = outcome.expect_err(&format!("{}: {instruction}", build.target));
            assert!(causes.iter().any(|cause| message.contains(cause)), "{message}");
        }
    }
}

#[test]
fn the_unchanged_kernel_runs() {
    for build in Build::all() {
        (build.convolve)(build.target, build.image).unwrap();
    }
}

#[test]
fn each_removed_wait_is_caught() {
    let waits = ["s_waitcnt ", "s_wait_loadcnt", "s_wait_dscnt", "s_wait_kmcnt"];
    let causes = ["s_waitcnt vmcnt", "s_waitcnt lgkmcnt", waits[1], waits[2], waits[3]];
    assert_each_is_caught(&waits, remove, &causes);
}

#[test]
fn each_removed_barrier_is_caught() {
    // On gfx12 a barrier is two instructions.
    let halves = ["that it has not signalled", "before it has waited at the barrier"];
    let causes = ["with no barrier between", "before the last barrier", halves[0], halves[1]];
    assert_each_is_caught(&["s_barrier"], remove, &causes);
}

#[test]
fn each_store_that_is_off_by_one_is_caught() {
    let causes = ["past its end", "has never been written"];
    assert_each_is_caught(&["buffer_store"], move_one_word_on, &causes);
}

/// A load that stays inside its tensor gives wrong sums instead, which other tests would see.
#[test]
fn a_load_that_is_off_by_one_is_caught_at_the_end_of_its_tensor() {
    for build in Build::all() {
        let mut outcomes = build.outcomes(&["buffer_load"], move_one_word_on);
        let message = outcomes.find_map(|(_, outcome)| outcome.err()).unwrap();
        for part in [TILE, "past its end", "`buffer_load_", ", lane "] {
            assert!(message.contains(part), "{message}");
        }
    }
}
