//! Accepts connections, and admits those that know a secret.

use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Once};
use std::thread;
use std::time::Duration;

use burn_backend::DeviceOps;
use tungstenite::WebSocket;
use tungstenite::handshake::server::{Request as Upgrade, Response};
use tungstenite::protocol::WebSocketConfig;

use super::exchange::Exchange;
use super::protocol::{self, Answer, Failed, Refusal, Request, VERSION};
use super::strangers::{Stranger, Strangers};
use super::{Token, peers, session};
use crate::backend::{self, HipDevice};
use crate::error::Cause;
use crate::{Error, Result, hip_rs};

/// The most that a connection can send at once, until it has shown a secret.
const LONGEST_GREETING: usize = 8 << 10;

/// Offers GPUs to Burn programs in other processes, as `hip-burn serve` does.
///
/// It speaks Burn's WebSocket protocol, which is not encrypted. It installs no logger and no signal handler.
///
/// ```
/// use burn::{remote::RemoteHost, tensor::Device};
///
/// let token = hip_burn::Token::random()?;
/// let server = hip_burn::Server::bind("127.0.0.1:0".parse()?, &[hip_sim::device("gfx803")?], &token)?;
/// let host = RemoteHost::websocket(&server.url()).with_credential(token.as_str());
/// std::thread::spawn(move || server.run());
/// Device::remote_options(&host).init()?.sync()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    shared: Arc<Shared>,
}

struct Shared {
    places: Vec<HipDevice>,
    token: Token,
    exchange: Exchange,
}

impl Server {
    /// Listens on `address` for clients that present `token`. A client picks a GPU by its position in `gpus`.
    ///
    /// # Errors
    /// If `gpus` is empty or has a GPU twice, or the address is taken or is not this machine's.
    pub fn bind(address: SocketAddr, gpus: &[hip_rs::Device], token: &Token) -> Result<Self> {
        let places = gpus.iter().map(HipDevice::new).collect::<Result<Vec<_>>>()?;
        if places.is_empty() || (1..places.len()).any(|at| places[..at].contains(&places[at])) {
            let rule = "a server needs at least one GPU, and takes each only once";
            return Err(Error::of(Cause::Invalid(rule.into())));
        }
        stop_work_at_exit();
        Self::of_places(address, places, token)
    }

    pub(super) fn of_places(
        address: SocketAddr,
        places: Vec<HipDevice>,
        token: &Token,
    ) -> Result<Self> {
        let (address, listener) = TcpListener::bind(address)
            .and_then(|listener| Ok((listener.local_addr()?, listener)))
            .map_err(|error| Error::of(Cause::Listen(address, error)))?;
        let shared = Shared { places, token: token.clone(), exchange: Exchange::default() };
        Ok(Self { listener, address, shared: Arc::new(shared) })
    }

    /// The address that it listens on, as `RemoteHost::websocket` takes it.
    pub fn url(&self) -> String {
        format!("ws://{}", self.address)
    }

    /// Serves for as long as the process lives. Each connection gets a thread.
    pub fn run(self) -> ! {
        let mut strangers = Strangers::default();
        loop {
            let mut accept = || -> io::Result<()> {
                let (stream, _) = self.listener.accept()?;
                let (shared, stranger) = (Arc::clone(&self.shared), strangers.add(&stream)?);
                let thread = thread::Builder::new().name("hip-burn client".into());
                thread.spawn(move || shared.answer(stream, stranger)).map(drop)
            };
            // The process is short of files or threads, which may pass.
            if accept().is_err() {
                thread::sleep(Duration::from_millis(100));
            }
        }
    }
}

impl Shared {
    /// A failure only ends the connection.
    fn answer(&self, stream: TcpStream, stranger: Stranger) -> Result<(), Failed> {
        peers::tune(&stream)?;
        let (mut route, mut settings) = (String::new(), WebSocketConfig::default());
        protocol::limit(&mut settings, LONGEST_GREETING);
        let note_route = |upgrade: &Upgrade, response: Response| {
            route = upgrade.uri().path().into();
            Ok(response)
        };
        let socket = tungstenite::accept_hdr_with_config(stream, note_route, Some(settings));
        let mut socket = socket.map_err(|error| error.to_string())?;
        match route.as_str() {
            "/session" => {
                let device = self.greet(&mut socket)?;
                drop(stranger);
                session::run(socket, device, &self.places, &self.exchange)
            }
            "/data" => peers::hand_out(socket, &self.exchange, stranger),
            _ => Ok(()),
        }
    }

    fn greet(&self, socket: &mut WebSocket<TcpStream>) -> Result<HipDevice, Failed> {
        let devices = u32::try_from(self.places.len())?;
        let admitted = match rmp_serde::from_slice::<[Request; 1]>(&protocol::receive(socket)?) {
            Ok([Request::Init(greeting)]) if greeting.version == VERSION => {
                let place = self.places.get(greeting.device as usize).copied();
                match self.token.is(greeting.token) {
                    true => place.ok_or(Refusal::NoSuchDevice { devices }),
                    false => Err(Refusal::Unauthorized),
                }
            }
            _ => Err(Refusal::IncompatibleProtocol { version: VERSION }),
        };
        match admitted {
            Ok(device) => {
                let settings = device.defaults();
                let welcome = Answer::Init { version: VERSION, settings, devices, identity: () };
                protocol::send(socket, &(welcome, 0)).map(|()| device)
            }
            Err(refusal) => {
                protocol::send(socket, &(Answer::InitRefused(refusal), 0))?;
                socket.close(None)?;
                Err("the client is refused".into())
            }
        }
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Server").field(&self.address).finish()
    }
}

/// The server's threads outlive `main`, and must not be inside HIP while that takes itself apart. Handlers run
/// last first, so this is called once a GPU is open, when HIP has registered its own.
#[expect(unsafe_code, reason = "Rust has no other hook at exit")]
pub(super) fn stop_work_at_exit() {
    static REGISTERED: Once = Once::new();

    extern "C" fn stop() {
        backend::gate::close();
    }
    // SAFETY: `stop` takes no arguments, and does not unwind.
    REGISTERED.call_once(|| _ = unsafe { libc::atexit(stop) });
}
