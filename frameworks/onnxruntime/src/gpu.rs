//! The GPUs on offer, and what a run needs on one.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};
use hip_nn::hip_rs::{self, Device, Graph, Runtime, Staging, Stream};
use hip_nn::{DataType, SharedTensor, Tensor, dispatch};

pub const DEVICE_VARIABLE: &str = "HIP_ORT_DEVICE";
/// Small buffers come from shared segments, which a tiny model would otherwise free after every run.
const SMALLEST_CACHE: usize = 8 << 20;
/// For all of a GPU's graphs. A run with more memory than this keeps the GPU busy without one.
const MOST_GRAPH_BYTES: usize = 256 << 20;

/// A panic fails one run, and leaves no lock's contents half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The machine's usable Radeons, with the best first.
pub fn radeons() -> Result<Vec<Device>> {
    let runtime = Runtime::system()?;
    let (best, mut all) = (runtime.best_device()?, runtime.devices()?);
    all.sort_by_key(|device| *device != best);
    Ok(all)
}

/// What one of the entries in [`DEVICE_VARIABLE`] names.
pub fn stand_in(name: &str) -> Result<Device> {
    match name.strip_prefix("sim:") {
        Some(target) => Ok(hip_sim::device(target)?),
        #[cfg(feature = "cuda")]
        None if name == "cuda" => Ok(hip_cuda::device()?),
        None => bail!("unset it to use your Radeons, or name a simulated one, such as sim:gfx803"),
    }
}

pub struct Gpu {
    pub device: Device,
    idle: Mutex<Vec<Worker>>,
    /// Apart, because a run finds its memory again only on the stream that it had before.
    idle_copiers: Mutex<Vec<Worker>>,
    weight_bytes: AtomicUsize,
    graph_bytes: AtomicUsize,
    cache_limit: AtomicUsize,
}

impl Gpu {
    pub fn new(device: Device) -> Self {
        Self {
            device,
            idle: Mutex::default(),
            idle_copiers: Mutex::default(),
            weight_bytes: 0.into(),
            graph_bytes: 0.into(),
            cache_limit: 0.into(),
        }
    }

    /// Lends a stream that no other thread is using, and waits for it afterwards, even after a panic.
    pub fn work<T>(&self, work: impl FnOnce(&Worker) -> Result<T>) -> Result<T> {
        self.lend(&self.idle, work)
    }

    /// As [`work`](Self::work), for copies that allocate nothing.
    pub fn copy(
        &self,
        copy: impl FnOnce(&Stream, &mut Staging) -> hip_rs::Result<()>,
    ) -> Result<()> {
        self.lend(&self.idle_copiers, |worker| {
            Ok(copy(&worker.stream, &mut worker.staging.borrow_mut())?)
        })
    }

    fn lend<T>(
        &self,
        idle: &Mutex<Vec<Worker>>,
        work: impl FnOnce(&Worker) -> Result<T>,
    ) -> Result<T> {
        let spare = locked(idle).pop();
        let worker = spare.map_or_else(|| Worker::new(&self.device), Ok)?;
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&worker)));
        let waited = worker.stream.synchronize();
        // A panic may have left a capture's.
        worker.uploads.take();
        locked(idle).push(worker);
        let result = outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        waited.map(|()| result).map_err(Into::into)
    }

    pub fn add_weights(&self, bytes: usize) {
        self.weight_bytes.fetch_add(bytes, Ordering::Relaxed);
    }

    /// Gives the memory of a session's weights, which have been dropped, back to other programs.
    pub fn release_weights(&self, bytes: usize) -> Result<()> {
        self.weight_bytes.fetch_sub(bytes, Ordering::Relaxed);
        Ok(self.device.trim()?)
    }

    pub fn graph_bytes(&self) -> usize {
        self.graph_bytes.load(Ordering::Relaxed)
    }

    /// The bytes that further graphs may hold.
    pub fn graph_room(&self) -> usize {
        self.most_graph_bytes().saturating_sub(self.graph_bytes())
    }

    pub fn reserve_for_graph(&'static self, bytes: usize) -> Option<GraphRoom> {
        let all = self.graph_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes;
        Some(GraphRoom { gpu: self, bytes }).filter(|_| all <= self.most_graph_bytes())
    }

    fn most_graph_bytes(&self) -> usize {
        MOST_GRAPH_BYTES.min(self.device.total_memory() / 32)
    }

    /// Keeps the weights, the graphs and the idle memory together within 1.5 times the most that has been in use.
    pub fn limit_cache(&self) -> Result<()> {
        let memory = self.device.memory_statistics();
        // What convolutions keep of their weights shows only in what is still in use.
        let counted = self.weight_bytes.load(Ordering::Relaxed) + self.graph_bytes();
        let spare = (memory.peak_in_use + memory.peak_in_use / 2)
            .saturating_sub(counted.max(memory.in_use));
        let limit = spare.max(SMALLEST_CACHE);
        if self.cache_limit.swap(limit, Ordering::Relaxed) != limit {
            self.device.set_cache_limit(limit)?;
        }
        Ok(())
    }
}

/// One graph's share of the memory that graphs may hold.
pub struct GraphRoom {
    gpu: &'static Gpu,
    bytes: usize,
}

impl Drop for GraphRoom {
    fn drop(&mut self) {
        self.gpu.graph_bytes.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

pub struct Worker {
    pub stream: Stream,
    staging: RefCell<Staging>,
    /// During a capture, a second handle on each upload. A replay needs it as it was, so no step may overwrite it.
    uploads: RefCell<Option<Vec<SharedTensor>>>,
}

impl Worker {
    fn new(device: &Device) -> Result<Self> {
        let stream = device.create_stream().context("cannot make a stream")?;
        Ok(Self { stream, staging: Staging::new(device).into(), uploads: None.into() })
    }

    pub fn capture<T>(&self, run: impl FnOnce() -> Result<T>) -> Result<(Graph, T)> {
        self.uploads.replace(Some(Vec::new()));
        let outcome = self.stream.capture(run);
        self.uploads.take();
        outcome
    }

    /// Queues a copy of elements in C order, and does not wait for the stream.
    pub fn upload(
        &self,
        data_type: DataType,
        shape: &[usize],
        bytes: &[u8],
    ) -> Result<SharedTensor> {
        let (stream, mut staging) = (&self.stream, self.staging.borrow_mut());
        let tensor: Result<SharedTensor> = dispatch!(data_type, T: Element => {
            let buffer = stream.outside_capture(|| staging.upload_bytes::<T>(stream, bytes))?;
            Ok(Tensor::from_buffer(buffer, shape)?.into())
        });
        tensor.inspect(|tensor| {
            self.uploads.borrow_mut().iter_mut().for_each(|all| all.push(tensor.clone()))
        })
    }
}
