//! Moves tensors between servers. One asks with a random key that their client has given to both.

use std::collections::HashMap;
use std::io;
use std::net::TcpStream;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tungstenite::WebSocket;
use tungstenite::protocol::WebSocketConfig;

use super::exchange::Exchange;
use super::protocol::{self, Elements, Failed, LONGEST_ANSWER, Peer, Transfer};
use super::strangers::Stranger;
use crate::backend::{HipDevice, HipTensor, waiting};

/// With these, a machine that vanishes is noticed in half a minute.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(10))
    .with_interval(Duration::from_secs(5))
    .with_retries(4);

/// For every connection, a client's too.
pub fn tune(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    SockRef::from(stream).set_tcp_keepalive(&KEEPALIVE)
}

/// Answers another server, which is a stranger until it has shown one key.
pub fn hand_out(
    mut socket: WebSocket<TcpStream>,
    exchange: &Exchange,
    stranger: Stranger,
) -> Result<(), Failed> {
    let (mut stranger, stream) = (Some(stranger), socket.get_ref().try_clone()?);
    waiting::only_while(move || is_waiting(&stream).unwrap_or(false));
    while let Transfer::<()>::TensorRequest(key) =
        rmp_serde::from_slice(&protocol::receive(&mut socket)?)?
    {
        let read = exchange.take_for_another_server(key).ok_or("no tensor has that key")?;
        drop(stranger.take());
        let answer =
            read.map_or_else(|error| Transfer::Failure(error.reason().into()), Transfer::Tensor);
        protocol::send(&mut socket, &answer)?;
    }
    Ok(())
}

/// One that waits for an answer has neither hung up nor said more.
fn is_waiting(stream: &TcpStream) -> io::Result<bool> {
    stream.set_nonblocking(true)?;
    let is_silent =
        stream.peek(&mut [0]).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
    stream.set_nonblocking(false).map(|()| is_silent)
}

/// A session's connections to other servers, by their addresses.
#[derive(Default)]
pub struct Peers(HashMap<String, Result<WebSocket<TcpStream>, String>>);

impl Peers {
    /// A server that has failed once is not tried again, since each try could take minutes.
    pub fn fetch(&mut self, peer: &Peer, key: u64, device: &HipDevice) -> HipTensor {
        let Peer::WebSocket { scheme, host, port } = peer;
        let address = format!("{host}:{}", port.unwrap_or(80));
        let link = self.0.entry(address.clone());
        let link =
            link.or_insert_with(|| connect(scheme, &address).map_err(|error| error.to_string()));
        let asked = link.as_mut().map_err(|why| why.clone());
        asked
            .and_then(|socket| ask(socket, key, device).map_err(|error| error.to_string()))
            .unwrap_or_else(|why| {
                let failed = HipTensor::failed(
                    format_args!("cannot fetch a tensor from the server at {address}: {why}"),
                    device,
                );
                *link = Err(why);
                failed
            })
    }
}

fn connect(scheme: &str, address: &str) -> Result<WebSocket<TcpStream>, Failed> {
    let (stream, mut settings) = (TcpStream::connect(address)?, WebSocketConfig::default());
    tune(&stream)?;
    protocol::limit(&mut settings, LONGEST_ANSWER);
    let url = format!("{scheme}://{address}/data");
    Ok(tungstenite::client::client_with_config(url, stream, Some(settings))?.0)
}

fn ask(
    socket: &mut WebSocket<TcpStream>,
    key: u64,
    device: &HipDevice,
) -> Result<HipTensor, Failed> {
    protocol::send(socket, &Transfer::<()>::TensorRequest(key))?;
    match rmp_serde::from_slice(&protocol::receive(socket)?)? {
        Transfer::Tensor(Elements { bytes, shape, dtype }) => {
            Ok(HipTensor::from_bytes(bytes, &shape, dtype, device))
        }
        Transfer::Failure(why) => {
            Ok(HipTensor::failed(format_args!("on the server that it came from: {why}"), device))
        }
        Transfer::TensorRequest(_) => Err("it answered with a request".into()),
    }
}
