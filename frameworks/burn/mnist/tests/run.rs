//! The example, on a few made-up images.

use std::path::Path;
use std::process::Command;

/// Images of two classes: bright above, or bright below.
fn write_split(folder: &Path, split: &str, count: u32) {
    let header = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    let labels = Vec::from_iter((0..count).map(|at| at as u8 % 2));
    let image = |&label: &u8| {
        (0..28 * 28).map(move |at| if u8::from(at < 14 * 28) == label { 255 } else { 0 })
    };
    let images =
        [header(&[0x803, count, 28, 28]), labels.iter().flat_map(image).collect()].concat();
    std::fs::write(folder.join(format!("{split}-images-idx3-ubyte")), images).unwrap();
    std::fs::write(
        folder.join(format!("{split}-labels-idx1-ubyte")),
        [header(&[0x801, count]), labels].concat(),
    )
    .unwrap();
}

#[test]
fn it_trains_resumes_and_keeps_an_earlier_run() {
    let folder = tempfile::tempdir().unwrap();
    write_split(folder.path(), "train", 4);
    write_split(folder.path(), "t10k", 2);
    let run = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_burn-mnist"));
        command.current_dir(&folder).args([
            "--data",
            ".",
            "--output",
            "run",
            "--device",
            "sim:gfx803",
        ]);
        let output = command.args(arguments).output().unwrap();
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(printed) } else { Err(printed) }
    };
    let saved = |name: &str| std::fs::read(folder.path().join("run").join(name));

    run(&["--epochs", "1"]).unwrap();
    let first = saved("model.bpk").unwrap();
    assert!(run(&["--epochs", "1"]).unwrap_err().contains("run is not empty"));
    assert!(run(&["--resume", "2"]).unwrap_err().contains("no checkpoint of epoch 2"));
    assert_eq!(saved("model.bpk").unwrap(), first);

    let printed = run(&["--resume", "1", "--epochs", "3"]).unwrap();
    assert!(printed.contains("Test accuracy: 100.00%"), "{printed}");
    assert!(saved("checkpoint/optim-3.bpk").is_ok() && saved("valid/epoch-3/Accuracy.log").is_ok());
}
