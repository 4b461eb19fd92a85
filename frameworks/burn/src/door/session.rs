//! One client's work on one GPU, in the order that it was sent.

use std::collections::HashMap;
use std::net::{Shutdown, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;

use burn_backend::ops::FloatTensorOps;
use burn_backend::{Backend, DType, Device, ExecutionError, TensorData, read_sync};
use burn_ir::{
    BackendIr, BaseOperationIr, CustomOpIr, DistributedOperationIr, GraphId, HandleKind,
    OperationIr, TensorHandle, TensorId, TensorIr, TensorStatus,
};
use burn_router::{Graph, TensorInterpreter};
use tungstenite::protocol::Role;
use tungstenite::{Bytes, Message, WebSocket};

use super::exchange::{Exchange, Party};
use super::peers::Peers;
use super::protocol::{self, Answer, Elements, Failed, LONGEST_ANSWER, Request, RequestId, Task};
use crate::backend::{self, Hip, HipDevice, HipTensor, waiting};

/// MessagePack's longest string of bytes, and room for what comes with it.
const LONGEST_REQUEST: u64 = 5 << 30;
/// The next batch of data can arrive while the session waits for the GPU.
const MESSAGES_AHEAD: usize = 32;

struct Session<'a> {
    device: HipDevice,
    places: &'a [HipDevice],
    interpreter: TensorInterpreter<Hip>,
    /// Runs of operations that a client with Burn's feature `fusion` sends only once.
    graphs: HashMap<GraphId, Graph>,
    /// The tensors that the running operation makes or uses up.
    touched: Vec<(TensorId, TensorStatus)>,
    party: Party<'a>,
    peers: Peers,
}

pub fn run(
    mut incoming: WebSocket<TcpStream>,
    device: HipDevice,
    places: &[HipDevice],
    exchange: &Exchange,
) -> Result<(), Failed> {
    incoming
        .set_config(|own| protocol::limit(own, LONGEST_REQUEST.try_into().unwrap_or(usize::MAX)));
    let mut outgoing =
        WebSocket::from_raw_socket(incoming.get_ref().try_clone()?, Role::Server, None);
    // The reader cannot see a client leave while it is behind, but a write to one that has left soon fails.
    let mut pinged =
        WebSocket::from_raw_socket(incoming.get_ref().try_clone()?, Role::Server, None);
    waiting::only_while(move || pinged.send(Message::Ping(Bytes::new())).is_ok());
    let (sender, messages) = mpsc::sync_channel(MESSAGES_AHEAD);
    thread::Builder::new().name("hip-burn reader".into()).spawn(move || {
        while protocol::receive(&mut incoming).is_ok_and(|message| sender.send(message).is_ok()) {}
    })?;

    let mut session = Session {
        device,
        places,
        interpreter: TensorInterpreter::with_custom_ops(device, backend::extensions()),
        graphs: HashMap::new(),
        touched: Vec::new(),
        party: exchange.join(),
        peers: Peers::default(),
    };
    let mut serve = |message: &[u8]| -> Result<(), Failed> {
        for request in rmp_serde::from_slice::<Vec<Request>>(message)? {
            let Request::Task(task) = request else { return Err("the client has left".into()) };
            if let Some(answer) = session.perform(task) {
                protocol::send(&mut outgoing, &answer)?;
            }
        }
        Ok(())
    };
    // However it ends, the client must learn of that, and the GPU's memory must be given back.
    let _ =
        catch_unwind(AssertUnwindSafe(|| messages.iter().try_for_each(|message| serve(&message))));
    let _ = outgoing.get_ref().shutdown(Shutdown::Both);
    drop(session);
    Hip::memory_cleanup(&device);
    Ok(())
}

impl Session<'_> {
    fn perform(&mut self, task: Task) -> Option<(Answer, RequestId)> {
        match task {
            Task::RegisterOperation(_, operation) => self.apply(operation),
            Task::RegisterAndExecuteGraph(unused, name, operations, bindings) => {
                self.graphs.insert(name, Graph::new(operations));
                return self.perform(Task::ExecuteGraph(unused, name, bindings));
            }
            Task::ExecuteGraph(_, name, bindings) => {
                let operations = self.graphs[&name].bind(bindings).operations;
                operations.into_iter().for_each(|operation| self.apply(operation));
            }
            Task::RegisterTensor(_, name, Elements { bytes, shape, dtype }) => {
                self.keep(name, HipTensor::from_bytes(bytes, &shape, dtype, &self.device));
            }
            Task::RegisterAlias(_, new, old) => self.interpreter.register_alias(new, old),
            Task::Seed(seed) => self.interpreter.seed(seed),

            Task::ExposeTensorLocal(_, tensor, number) => {
                let tensor = self.take(&tensor);
                self.party.offer_here(number, tensor);
            }
            Task::RegisterTensorLocal(_, number, name) => {
                let taken = self.party.take_here(number);
                self.keep(name, taken.unwrap_or_else(|why| HipTensor::failed(why, &self.device)));
            }
            Task::ExposeTensorRemote(_, tensor, _, capability, _) => {
                let read = self.read(tensor);
                self.party.offer_abroad(capability.key(), read);
            }
            Task::RegisterTensorRemote(_, (capability, peer), name) => {
                let fetched = self.peers.fetch(&peer, capability.key(), &self.device);
                self.keep(name, fetched);
            }

            Task::ReadTensor(id, _, tensor) => {
                return Some((Answer::ReadTensor(self.read(tensor)), id));
            }
            Task::SyncBackend(id, _) => {
                let checked = self.party.check().map_err(ExecutionError::with_context);
                return Some((
                    Answer::SyncBackend(checked.and_then(|()| self.interpreter.sync())),
                    id,
                ));
            }
            Task::DTypeUsage(id, dtype) => {
                return Some((Answer::DTypeUsage(self.interpreter.dtype_usage(dtype)), id));
            }
            // With no window to close, the client times between two syncs.
            Task::ProfileStart(id, _) => return Some((Answer::ProfileStart(Ok(None)), id)),
        }
        None
    }

    /// Burn's interpreter panics on what it lacks, such as an extension's operation. That fails only the results.
    fn apply(&mut self, operation: OperationIr) {
        self.touched.clear();
        self.touched.extend(operation.inputs().map(|input| (input.id, input.status)));
        self.touched.extend(operation.outputs().map(|result| (result.id, TensorStatus::NotInit)));
        let run = || self.interpreter.register_op(for_the_backend(operation, self.places));
        let Err(panic) = catch_unwind(AssertUnwindSafe(run)) else { return };
        let failed = HipTensor::failed(backend::panic_message(&*panic), &self.device);
        for (name, status) in std::mem::take(&mut self.touched) {
            match status {
                TensorStatus::NotInit => self.keep(name, failed.clone()),
                TensorStatus::ReadWrite => {
                    self.interpreter.register_op(OperationIr::Drop(TensorIr::uninit(
                        name,
                        [0].into(),
                        DType::F32,
                    )));
                }
                TensorStatus::ReadOnly => {}
            }
        }
    }

    fn take(&mut self, tensor: &TensorIr) -> HipTensor {
        let handle = catch_unwind(AssertUnwindSafe(|| self.interpreter.get_tensor_handle(tensor)))
            .unwrap_or_else(|panic| {
                HipTensor::failed(backend::panic_message(&*panic), &self.device)
            });
        Hip::float_tensor(TensorHandle { handle, shape: tensor.shape.clone() })
    }

    fn keep(&mut self, name: TensorId, tensor: HipTensor) {
        // Every kind has the same handle.
        self.interpreter.register_tensor_to_device(name, HandleKind::Float(tensor));
    }

    fn read(&mut self, tensor: TensorIr) -> Result<TensorData, ExecutionError> {
        let taken = self.take(&tensor);
        self.party.check().map_err(ExecutionError::with_context)?;
        let bytes = tensor.shape.iter().copied().fold(tensor.dtype.size(), usize::saturating_mul);
        if bytes > LONGEST_ANSWER - 4096 {
            return Err(ExecutionError::with_context(format!(
                "Burn moves under 1 GiB of a tensor at a time, and this has {bytes} bytes: take it in slices"
            )));
        }
        read_sync(Hip::float_into_data(taken))
    }
}

fn for_the_backend(mut operation: OperationIr, places: &[HipDevice]) -> OperationIr {
    match &mut operation {
        // burn-router 0.22.1 sends this, but its interpreter takes it for unreachable.
        OperationIr::BaseInt(BaseOperationIr::Cast(cast)) => {
            let [input, result] = [&cast.input, &cast.out].map(std::slice::from_ref);
            return OperationIr::Custom(CustomOpIr::new(backend::INTEGER_CAST, input, result));
        }
        // A client names GPUs by their positions on the server.
        OperationIr::Distributed(DistributedOperationIr::AllReduce(sum)) => {
            for gpu in &mut sum.device_ids {
                *gpu = places[usize::from(gpu.index_id)].to_id().into();
            }
        }
        _ => {}
    }
    operation
}
