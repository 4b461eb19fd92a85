//! A full disk, a closed pipe or a kill in mid-write loses nothing.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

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
        (
            training(),
            "--data . --test-images 1 --epochs 0 --checkpoint saved --plot plot.png",
            "plot.png",
        ),
        (training(), RESUME, "saved"),
    ] {
        folder.write(name, VERSION_1);
        let names = folder.names();
        run_limited(folder.command(arguments), 40, Then::Error)
            .assert_refused(&[&format!("cannot write {name}: File too large (os error 27)\n")]);
        assert_eq!(folder.names(), names);
        assert_eq!(run_limited(folder.command(arguments), 40, Then::Kill).code, None);
        assert!(folder.read(name) == VERSION_1, "{name}");

        // The next run is not kept out by what the killed one left, and removes it.
        assert_ne!(folder.names(), names);
        folder.run(arguments).assert_succeeded();
        assert_eq!(folder.names(), names);
    }
}

#[test]
fn training_goes_on_when_the_disk_fills() {
    // The checkpoint fits as it is, and not with another step's loss.
    let folder = training();
    let run = run_limited(folder.command(RESUME), VERSION_1.len(), Then::Error);
    run.assert_refused(&["epoch 3 is not saved", "lacks the last epoch"]);
    assert!(run.stdout.contains("test accuracy 100.0%"), "{}", run.stdout);
    assert_eq!(saved_epochs(&folder), "2");
}

#[test]
fn a_run_has_its_checkpoint_to_itself_and_replaces_no_other() {
    let folder = mnist::folder();
    let mut command = folder.command("--data . --train-images 4 --epochs 1000 --checkpoint saved");
    let (output, input) = io::pipe().unwrap();
    let mut run = command
        .stdout(input.try_clone().unwrap())
        .stderr(input)
        .stdin(Stdio::null())
        .spawn()
        .unwrap();
    drop(command);
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("epoch 2/")));
    // SAFETY: it takes no pointer.
    let signal = |signal| assert_eq!(unsafe { libc::kill(run.id().cast_signed(), signal) }, 0);
    signal(libc::SIGSTOP);

    std::os::unix::fs::symlink("saved", folder.path("link")).unwrap();
    let rival = folder.run("--data . --epochs 2000 --checkpoint link");
    let tester = folder.run("--data . --epochs 0 --checkpoint link");
    signal(libc::SIGCONT);
    // A copy that lands within a save is lost, so it is made until the run has seen one.
    let has_noticed = lines.any(|line| {
        hip_files::replace(&folder.path("saved"), |file| file.write_all(VERSION_1)).unwrap();
        line.contains("something else has replaced saved")
    });
    let has_gone_on = lines.nth(3).is_some();
    run.kill().unwrap();
    run.wait().unwrap();

    rival.assert_refused(&["link", "another run"]);
    tester.assert_succeeded();
    assert!(has_noticed && has_gone_on && folder.read("saved") == VERSION_1);
}

#[test]
fn an_output_is_refused_if_it_is_an_input_or_another_output() {
    let resnet = Folder::new("resnet18 --device sim:gfx803 --input x.npy --weights w");
    ["x.npy", "w", "names"].into_iter().for_each(|name| resnet.write(name, name));
    for (folder, arguments, target, options) in [
        (&convolution(), "--output", "x.npy", ["--output", "--input"]),
        (&convolution(), "--output", "w.npy", ["--output", "--weights"]),
        (&training(), "--data . --checkpoint saved --plot", "saved", ["--plot", "--checkpoint"]),
        (
            &training(),
            "--data . --checkpoint new.png --plot",
            "new.png",
            ["--plot", "--checkpoint"],
        ),
        (&training(), "--data . --plot", "t10k-labels-idx1-ubyte", ["--plot", "--data"]),
        (&resnet, "--output", "x.npy", ["--output", "--input"]),
        (&resnet, "--output", "w", ["--output", "--weights"]),
        (&resnet, "--labels names --output", "names", ["--output", "--labels"]),
    ] {
        let (link, before) =
            (format!("{target}.link.npy"), std::fs::read(folder.path(target)).ok());
        std::os::unix::fs::symlink(target, folder.path(&link)).unwrap();
        for spelling in [target, &format!("./{target}"), &link] {
            folder.run(&format!("{arguments} {spelling}")).assert_refused(&options);
        }
        assert!(std::fs::read(folder.path(target)).ok() == before, "{target}");
    }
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
