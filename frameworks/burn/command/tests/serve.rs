//! `hip-burn serve` in processes of its own, on loopback.

#[path = "../../tests/regression.rs"]
mod regression;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use burn::prelude::*;
use burn::remote::{ConnectError, RemoteHost};
use burn::tensor::DType;
use burn::train::{ExecutionStrategy, MultiDeviceOptim};

fn serve(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hip-burn"));
    command.arg("serve").args(arguments);
    command
}

struct Served {
    process: Child,
    printed: Vec<String>,
}

impl Served {
    fn start(arguments: &[&str]) -> Self {
        let mut command = serve(&[&["--listen", "127.0.0.1:0"], arguments].concat());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut printed = Vec::<String>::new();
        while !printed.last().is_some_and(|line| line.starts_with("listening")) {
            printed.push(lines.next().unwrap().unwrap());
        }
        Self { process, printed }
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.printed.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    fn host(&self) -> RemoteHost {
        RemoteHost::websocket(self.value("listening").unwrap())
    }

    fn device(&self) -> Device {
        Device::remote_options(&self.host().with_credential(self.value("token").unwrap()))
            .init()
            .unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn two() -> [Served; 2] {
    ["sim:gfx803", "sim:gfx1030"].map(|gpu| Served::start(&["--device", gpu]))
}

/// `None` if `work` panics, as Burn's `into_data` does on an error.
fn without_hanging<R: Send + 'static>(work: impl FnOnce() -> R + Send + 'static) -> Option<R> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    match receiver.recv_timeout(Duration::from_secs(60)) {
        Err(mpsc::RecvTimeoutError::Timeout) => panic!("it hangs"),
        ended => ended.ok(),
    }
}

fn train(
    devices: [Device; 2],
    on_batch: impl Fn(&Device) + Send + Sync + 'static,
) -> Result<regression::Line, String> {
    let devices = devices.map(Device::autodiff).to_vec();
    let strategy = ExecutionStrategy::multi(devices.clone(), MultiDeviceOptim::OptimMainDevice);
    regression::train(&devices[0], strategy, on_batch)
}

#[test]
fn two_servers_train_one_model() {
    let servers = two();
    let (devices, used) =
        (servers.each_ref().map(Served::device), Arc::new(Mutex::new(Vec::new())));
    let noted = Arc::clone(&used);
    let line =
        train(devices.clone(), move |device| noted.lock().unwrap().push(device.clone().inner()));
    regression::assert_fitted(line.unwrap());
    let batches =
        devices.map(|device| used.lock().unwrap().iter().filter(|used| **used == device).count());
    assert_eq!(batches, [12, 12]);
}

#[test]
fn training_fails_and_does_not_hang_if_either_server_is_killed() {
    for killed in 0..2 {
        let servers = two();
        let devices = servers.each_ref().map(Served::device);
        let servers = Mutex::new(servers.map(Some));
        let batches = AtomicUsize::new(0);
        let kill = move |_: &Device| {
            if batches.fetch_add(1, SeqCst) == 6 {
                servers.lock().unwrap()[killed] = None;
            }
        };
        let trained = without_hanging(|| train(devices, kill).map(drop));
        assert!(matches!(trained, Some(Err(_))), "{trained:?}");
    }
}

#[test]
fn a_read_from_a_killed_server_is_an_error() {
    let [first, second] = two();
    let (x, there) = (Tensor::<1>::ones([2], &first.device()), second.device());
    assert!(x.clone().to_device(&there).try_into_data().is_ok());
    drop(first);
    let reads = without_hanging(move || {
        [x.clone(), x.to_device(&there)].map(|x| x.try_into_data().is_err())
    });
    assert_eq!(reads, Some([true; 2]));
}

#[test]
fn a_failure_travels_between_servers() {
    let servers = two();
    let [here, there] = servers.each_ref().map(Served::device);
    let ended = without_hanging(move || {
        let (good, failed) =
            (Tensor::<1>::ones([2], &here), Tensor::<1>::ones([2], (&here, DType::F64)));
        let moved = failed.clone().to_device(&there);
        let errors = [moved, failed].map(|x| x.try_into_data().unwrap_err().to_string());
        assert!(
            errors.iter().all(|error| error.contains("hip-burn has no tensors of f64")),
            "{errors:?}"
        );
        good.to_device(&there).sum().into_scalar::<f32>()
    });
    assert_eq!(ended, Some(2.0));
}

#[test]
fn a_token_from_a_file_is_required_and_not_printed() {
    const TOKEN: &str = "correct-horse-battery";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}{TOKEN}\r\n")).unwrap();
    let gpus = ["--device", "sim:gfx803", "--device", "sim:gfx906"];
    let server =
        Served::start(&[&gpus[..], &["--token-file", file.path().to_str().unwrap()]].concat());
    assert!(!server.printed.concat().contains(TOKEN));
    assert!(server.value("device 1").unwrap().contains("gfx906"));
    assert!(matches!(server.host().devices(), Err(ConnectError::Unauthorized)));
    assert_eq!(server.host().with_credential(TOKEN).devices().unwrap().len(), 2);
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    let help = String::from_utf8(serve(&["--help"]).output().unwrap().stdout).unwrap();
    assert!(help.contains("[default: 127.0.0.1:3000]"), "{help}");
}

#[test]
fn each_mistake_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, contents: &[u8]| {
        let path = folder.path().join(name);
        std::fs::write(&path, contents).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for (option, value, expected) in [
        ("--token-file", file("short", b"secret\n"), "16 to 1024 printable"),
        ("--token-file", file("long", &[b'a'; 5000]), "over 4096 bytes"),
        ("--token-file", file("wide", b"\xff\xfea\0"), "UTF-8"),
        (
            "--token-file",
            folder.path().join("missing").display().to_string(),
            "cannot take the token from",
        ),
        ("--listen", taken.local_addr().unwrap().to_string(), "cannot listen on 127.0.0.1"),
        ("--device", "sim:gfx1".into(), "gfx1"),
    ] {
        let output = serve(&["--device", "sim:gfx803", option, &value]).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(expected), "{error}");
    }
}
