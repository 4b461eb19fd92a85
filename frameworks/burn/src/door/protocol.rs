//! The messages of Burn's remote protocol over WebSocket, which burn-remote keeps private.
//!
//! They are MessagePack. A variant goes by its name and a field by its position, so only the fields are named here
//! for what they mean to us.

use std::io::{Read, Write};

use burn_backend::{
    DType, DTypeUsageSet, DeviceSettings, ExecutionError, ProfileToken, TensorData,
};
use burn_ir::{GraphBindings, GraphId, OperationIr, TensorId, TensorIr};
use serde::de::IgnoredAny as Unused;
use serde::{Deserialize, Serialize};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Bytes, Message, WebSocket};

/// Burn raises it whenever a message changes.
pub const VERSION: u16 = 2;
/// Burn's client drops a connection that sends it more.
pub const LONGEST_ANSWER: usize = 1 << 30;

pub type Failed = Box<dyn std::error::Error + Send + Sync>;
pub type RequestId = u64;

/// A client sends lists of these to `/session`.
#[derive(Deserialize)]
#[expect(clippy::large_enum_variant, reason = "nearly all are tasks")]
pub enum Request<'a> {
    #[serde(borrow)]
    Init(Greeting<'a>),
    Task(Task<'a>),
    Close(Unused),
}

#[derive(Deserialize)]
pub struct Greeting<'a> {
    pub version: u16,
    _session: Unused,
    pub device: u32,
    pub token: &'a [u8],
}

/// Most start with the client's thread, which does not matter since a session's work runs in order.
#[derive(Deserialize)]
#[expect(clippy::large_enum_variant, reason = "nearly all are operations")]
pub enum Task<'a> {
    Seed(u64),
    RegisterOperation(Unused, OperationIr),
    RegisterAndExecuteGraph(Unused, GraphId, Vec<OperationIr>, GraphBindings),
    ExecuteGraph(Unused, GraphId, GraphBindings),
    RegisterTensor(Unused, TensorId, #[serde(borrow)] Elements<'a>),
    /// The new name, and then the old.
    RegisterAlias(Unused, TensorId, TensorId),
    RegisterTensorRemote(Unused, (Capability, Peer), TensorId),
    ExposeTensorRemote(Unused, TensorIr, Unused, Capability, Unused),
    ExposeTensorLocal(Unused, TensorIr, u64),
    RegisterTensorLocal(Unused, u64, TensorId),
    ReadTensor(RequestId, Unused, TensorIr),
    SyncBackend(RequestId, Unused),
    DTypeUsage(RequestId, DType),
    ProfileStart(RequestId, Unused),
}

/// A `TensorData` that still lies in the message.
#[derive(Deserialize)]
pub struct Elements<'a> {
    pub bytes: &'a [u8],
    pub shape: Vec<usize>,
    pub dtype: DType,
}

/// Random bytes that a client gives to two servers, for one to fetch a tensor from the other.
#[derive(Deserialize)]
pub struct Capability([u8; 32]);

impl Capability {
    /// As much of it as servers send each other.
    pub fn key(&self) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[0])
    }
}

#[derive(Deserialize)]
pub enum Peer {
    WebSocket { scheme: String, host: String, port: Option<u16> },
}

/// It is sent with the number of its request after it.
#[derive(Serialize)]
pub enum Answer {
    Init { version: u16, settings: DeviceSettings, devices: u32, identity: () },
    InitRefused(Refusal),
    ReadTensor(Result<TensorData, ExecutionError>),
    SyncBackend(Result<(), ExecutionError>),
    DTypeUsage(DTypeUsageSet),
    ProfileStart(Result<Option<ProfileToken>, ExecutionError>),
}

#[derive(Serialize)]
pub enum Refusal {
    Unauthorized,
    NoSuchDevice { devices: u32 },
    IncompatibleProtocol { version: u16 },
}

/// What servers say to each other on `/data`.
#[derive(Serialize, Deserialize)]
pub enum Transfer<Tensor> {
    TensorRequest(u64),
    Tensor(Tensor),
    /// This one is ours. Burn's own server fails on it, where with no answer it would wait for ever.
    Failure(String),
}

/// Lets messages have up to `longest` bytes.
pub fn limit(settings: &mut WebSocketConfig, longest: usize) {
    (settings.max_message_size, settings.max_frame_size) = (Some(longest), Some(longest));
}

pub fn send(
    socket: &mut WebSocket<impl Read + Write>,
    message: &impl Serialize,
) -> Result<(), Failed> {
    Ok(socket.send(Message::binary(rmp_serde::to_vec(message)?))?)
}

/// Fails once the other side has gone.
pub fn receive(socket: &mut WebSocket<impl Read + Write>) -> Result<Bytes, Failed> {
    loop {
        if let Message::Binary(message) = socket.read()? {
            return Ok(message);
        }
    }
}
