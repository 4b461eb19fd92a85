//! A full disk, a closed pipe or a kill in mid-write loses nothing.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use hip_examples::Array;
use hip_nn::safetensors::Reader;

use crate::mnist::{self, VERSION_1};
use crate::support::{Folder, Run};

/// One more step, after the sample's two epochs.
const RESUME: &str = "--data . --train-images 4 --test-images 1 --epochs 3 --checkpoint saved";

/// What happens to a process that writes past its limit.
#[derive(Clone, Copy)]
enum Then {
    /// As on a full disk.
    Error,
    Kill,
}

fn run_limited(mut command: Command, file_bytes: usize, then: Then) -> Run {
    let action = if let Then::Error = then { libc::SIG_IGN } else { libc::SIG_DFL };
    let limit = |bytes| libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
    // SAFETY: between fork and exec it makes only system calls, with pointers to live values.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGXFSZ, action);
            libc::setrlimit(libc::RLIMIT_CORE, &limit(0));
            libc::setrlimit(libc::RLIMIT_FSIZE, &limit(file_bytes as libc::rlim_t));
            Ok(())
        });
    }
    Run::of(&mut command)
}

fn convolution() -> Folder {
    let folder = Folder::new("conv2d --device sim:gfx803 --input x.npy --weights w.npy");
    folder.floats("x.npy", "1, 2", &[1e6, 1.0]);
    folder.floats("w.npy", "1, 1, 1, 1", &[2.0]);
    folder
}

fn training() -> Folder {
    let folder = mnist::folder();
    folder.write("saved", VERSION_1);
    folder
}

fn saved_epochs(folder: &Folder) -> String {
    Reader::open(folder.path("saved")).unwrap().metadata("epochs").unwrap().into()
}

#[test]
fn a_write_that_is_cut_short_keeps_the_earlier_file() {
    for (folder, arguments, name) in [
        (convolution(), "--output y.npy", "y.npy"),
        (convolution(), "--output y.png", "y.png"),
        (training(), "--data . --test-images 1 --epochs 0 --plot plot.png", "plot.png"),
        (training(), RESUME, "saved"),
    ] {
        folder.write(name, VERSION_1);
        let names = folder.names();
        run_limited(folder.command(arguments), 40, Then::Error)
            .assert_refused(&[&format!("cannot write {name}: File too large (os error 27)\n")]);
        assert_eq!(folder.names(), names);
        assert_eq!(run_limited(folder.command(arguments), 40, Then::Kill).code, None);
        assert!(folder.read(name) == VERSION_1, "{name}");
    }
}

#[test]
fn training_goes_on_when_the_disk_fills() {
    // The checkpoint fits as it is, and not with another step's loss.
    let folder = training();
    let run = run_limited(folder.command(RESUME), VERSION_1.len(), Then::Error);
    run.assert_refused(&["epoch 3 is not saved", "that of an earlier epoch"]);
    assert!(run.stdout.contains("test accuracy 100.0%"), "{}", run.stdout);
    assert_eq!(saved_epochs(&folder), "2");
}

#[test]
fn closed_pipes_are_no_error() {
    let run = |command: &mut Command| {
        let (_, closed) = io::pipe().unwrap();
        Run::of(command.stdout(closed.try_clone().unwrap()).stderr(closed)).code
    };
    // Tuning logs, and the overflow is warned of.
    let folder = convolution();
    assert_eq!(run(&mut folder.command("--tune --dtype f16 --output y.npy")), Some(0));
    assert_eq!(Array::<f32>::read_npy(&folder.path("y.npy")).unwrap().data, [f32::INFINITY, 2.0]);
    assert_eq!(run(&mut folder.command("--bias absent.npy")), Some(1));

    let folder = training();
    assert_eq!(run(&mut folder.command(RESUME)), Some(0));
    assert_eq!(saved_epochs(&folder), "3");
}

#[test]
fn a_full_standard_output_is_reported_after_the_work_is_saved() {
    let (folder, full) = (training(), File::options().write(true).open("/dev/full").unwrap());
    Run::of(folder.command(RESUME).stdout(full)).assert_refused(&["standard output", "No space"]);
    assert_eq!(saved_epochs(&folder), "3");
}
