//! The in-process server admits only this process, and leaves the process as it found it.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use burn::prelude::*;
use burn::remote::{ConnectError, RemoteHost};
use hip_burn::{Server, Token, hip_rs};
use rmpv::Value;
use tungstenite::WebSocket;

use crate::{simulated, values};

/// Where this process's own server listens.
fn address_of(device: &Device) -> SocketAddr {
    let described = format!("{device:?}");
    let port = described.split_once("port: Some(").unwrap().1.split_once(')').unwrap().0;
    format!("127.0.0.1:{port}").parse().unwrap()
}

fn connect(address: SocketAddr, route: &str) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    tungstenite::client(format!("ws://{address}/{route}"), stream).unwrap().0
}

fn send(socket: &mut WebSocket<TcpStream>, message: &Value) {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, message).unwrap();
    socket.send(bytes.into()).unwrap();
}

fn tagged(variant: &str, contents: impl Into<Value>) -> Value {
    Value::Map(vec![(variant.into(), contents.into())])
}

#[test]
fn it_listens_on_loopback_only() {
    let port = format!(":{:04X}", address_of(&simulated().1).port());
    let tables = ["tcp", "tcp6"]
        .map(|name| std::fs::read_to_string(format!("/proc/net/{name}")).unwrap_or_default());
    let rows = tables
        .iter()
        .flat_map(|table| table.lines())
        .map(|row| Vec::from_iter(row.split_whitespace()));
    let listening = rows.filter(|row| row[3] == "0A" && row[1].ends_with(&port));
    assert_eq!(Vec::from_iter(listening.map(|row| row[1])), [format!("0100007F{port}")]);
}

#[test]
fn a_session_needs_the_token() {
    let (_, device) = simulated();
    let host = RemoteHost::websocket(&format!("ws://{}", address_of(&device)));
    for host in [host.clone(), host.with_credential(Token::random().unwrap().as_str())] {
        assert!(matches!(Device::remote_options(&host).init(), Err(ConnectError::Unauthorized)));
    }
    // Work that comes with no greeting is refused too.
    let mut socket = connect(address_of(&device), "session");
    send(
        &mut socket,
        &vec![tagged(
            "Task",
            tagged("SyncBackend", vec![Value::from(1), vec![Value::from(0)].into()]),
        )]
        .into(),
    );
    let answer = socket.read().unwrap().into_data();
    crate::assert_holds(&String::from_utf8_lossy(&answer), "InitRefused");
    assert!(socket.read().unwrap().is_close());
}

/// A second server that is told to fetch a tensor and never does, so that the tensor stays on offer. It gives
/// the key that it was to ask with.
fn idle_server() -> (Device, mpsc::Receiver<u64>) {
    let token = Token::random().unwrap();
    let real = Server::bind("127.0.0.1:0".parse().unwrap(), &[simulated().0], &token).unwrap();
    let (real_address, listener) =
        (real.url()["ws://".len()..].parse().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let host = RemoteHost::websocket(&format!("ws://{}", listener.local_addr().unwrap()));
    let (keys, key) = mpsc::channel();
    std::thread::spawn(move || real.run());
    std::thread::spawn(move || {
        let mut client = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        let mut greeter = connect(real_address, "session");
        greeter.send(client.read().unwrap()).unwrap();
        client.send(greeter.read().unwrap()).unwrap();
        let tasks = rmpv::decode::read_value(&mut &client.read().unwrap().into_data()[..]).unwrap();
        let capability = &tasks[0]["Task"]["RegisterTensorRemote"][1][0];
        let bytes = std::array::from_fn(|at| capability[at].as_u64().unwrap() as u8);
        keys.send(u64::from_le_bytes(bytes)).unwrap();
    });
    (Device::remote_options(&host.with_credential(token.as_str())).init().unwrap(), key)
}

#[test]
fn the_route_between_servers_gives_a_tensor_only_for_its_random_key() {
    let (_, device) = simulated();
    let (address, (other, key)) = (address_of(&device), idle_server());
    let secret = Tensor::<1>::from_floats([1234.5], &device);
    let _moved = secret.clone().to_device(&other);
    let key = key.recv().unwrap();
    let ask = |key: u64| {
        let mut socket = connect(address, "data");
        send(&mut socket, &tagged("TensorRequest", key));
        socket
    };
    let mut guesses = Vec::from_iter((0..64).chain([key ^ 1, u64::MAX]).map(ask));
    let mut nonsense = connect(address, "data");
    send(&mut nonsense, &"not a request".into());
    assert!(!nonsense.read().is_ok_and(|answer| answer.is_binary()));

    let answer = ask(key).read().unwrap().into_data();
    assert!(answer.windows(4).any(|bytes| bytes == 1234.5f32.to_le_bytes()));
    // A key works once.
    guesses.push(ask(key));
    assert_eq!(values(secret), [1234.5]);
    for guess in &mut guesses {
        guess.get_ref().set_nonblocking(true).unwrap();
        assert!(
            matches!(guess.read(), Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock)
        );
    }
}

#[test]
fn a_stranger_cannot_send_much() {
    let (_, device) = simulated();
    for route in ["session", "data"] {
        let mut socket = connect(address_of(&device), route);
        // It may hang up before all of this has gone.
        let _ = socket.send(vec![0; 1 << 20].into());
        assert!(socket.read().is_err(), "{route}");
    }
    device.sync().unwrap();
}

#[test]
fn strangers_cannot_shut_a_client_out() {
    let token = Token::random().unwrap();
    let server = Server::bind("127.0.0.1:0".parse().unwrap(), &[simulated().0], &token).unwrap();
    let url = server.url();
    std::thread::spawn(move || server.run());
    let mut silent =
        Vec::from_iter((0..150).map(|_| connect(url["ws://".len()..].parse().unwrap(), "session")));
    let host = RemoteHost::websocket(&url).with_credential(token.as_str());
    Device::remote_options(&host).init().unwrap().sync().unwrap();
    assert!(matches!(silent[0].read(), Err(tungstenite::Error::Protocol(_))));
}

#[test]
fn a_session_that_waits_for_a_tensor_ends_with_its_client() {
    let (gpu, token) = (simulated().0, Token::random().unwrap());
    let server =
        Server::bind("127.0.0.1:0".parse().unwrap(), std::slice::from_ref(&gpu), &token).unwrap();
    let address = server.url()["ws://".len()..].parse().unwrap();
    std::thread::spawn(move || server.run());
    let (mut socket, none) = (connect(address, "session"), || Value::from(0));
    let greeting = vec![2.into(), none(), none(), token.as_str().as_bytes().into()];
    send(&mut socket, &vec![tagged("Init", greeting)].into());
    let name = |number: u64| Value::from(vec![Value::from(number)]);
    let bytes = vec![vec![0u8; 4].into(), name(1), "F32".into()];
    let tasks = [
        tagged("RegisterTensor", vec![none(), name(1), Value::Array(bytes)]),
        tagged("RegisterTensorLocal", vec![none(), none(), name(2)]),
    ];
    send(&mut socket, &Vec::from_iter(tasks.map(|task| tagged("Task", task))).into());
    let holds_memory = || gpu.memory_statistics().in_use > 0;
    let soon = |holds| {
        (0..3000).any(|_| {
            holds_memory() == holds || {
                std::thread::sleep(Duration::from_millis(10));
                false
            }
        })
    };
    assert!(soon(true));
    drop(socket);
    assert!(soon(false));
}

#[test]
fn a_token_is_long_and_is_never_shown() {
    let [a, b] = [(); 2].map(|()| Token::random().unwrap());
    assert!(a.as_str().len() == 64 && a.as_str() != b.as_str());
    assert_eq!(format!("{a:?}"), "Token(..)");
    assert_eq!(" 0123456789abcdef\r\n".parse::<Token>().unwrap().as_str(), "0123456789abcdef");
    for bad in ["", "0123456789abcde", "01234567 89abcdef", "0123456789abcdef\nmore"] {
        assert_eq!(bad.parse::<Token>().unwrap_err().kind(), hip_burn::ErrorKind::InvalidArgument);
    }
}

#[test]
fn the_process_keeps_its_logger_and_signals_and_exits_with_work_queued() {
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output =
        child.args(["--ignored", "--exact", "--nocapture", "door::as_a_child"]).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    crate::assert_holds(&printed, "the GPU is left alone");
}

#[test]
#[ignore = "another test runs it in a process of its own"]
fn as_a_child() {
    static GPU: OnceLock<hip_rs::Device> = OnceLock::new();

    /// It stands for HIP's own handler, which takes the runtime apart.
    extern "C" fn after_exit() {
        let before = GPU.get().unwrap().memory_statistics();
        std::thread::sleep(Duration::from_millis(300));
        if GPU.get().unwrap().memory_statistics() == before {
            println!("the GPU is left alone");
        }
    }
    let caught_signals = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        status.lines().find(|line| line.starts_with("SigCgt")).unwrap().to_owned()
    };
    let before = caught_signals();
    let gpu = GPU.get_or_init(|| hip_sim::device("gfx803").unwrap());
    // SAFETY: the handler takes no arguments.
    unsafe { libc::atexit(after_exit) };
    let device = hip_burn::device(gpu).unwrap();
    let mut x = Tensor::<1>::ones([16], &device);
    values(x.clone().cumsum(0));
    assert_eq!(caught_signals(), before);
    assert_eq!(log::max_level(), log::LevelFilter::Off);
    for _ in 0..2000 {
        x = x.cumsum(0);
    }
    device.flush().unwrap();
    std::mem::forget(x);
}
