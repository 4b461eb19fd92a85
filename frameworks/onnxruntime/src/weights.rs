//! A session's large constants, on the GPU.

use std::collections::HashMap;

use anyhow::{Context, Result};
use hip_nn::hip_rs::bytemuck;
use hip_nn::{DataType, SharedTensor, dispatch};

use crate::gpu::{Gpu, Worker};

/// Subgraphs share one copy, as the two branches of a merged decoder do.
pub struct Weights {
    gpu: &'static Gpu,
    by_name: HashMap<String, SharedTensor>,
    bytes: usize,
}

impl Weights {
    pub fn new(gpu: &'static Gpu) -> Self {
        Self { gpu, by_name: HashMap::new(), bytes: 0 }
    }

    pub fn upload(
        &mut self,
        worker: &Worker,
        name: &str,
        data_type: DataType,
        shape: &[usize],
        bytes: &[u8],
    ) -> Result<SharedTensor> {
        // Branches may each have a constant of their own under one name.
        let earlier = self
            .by_name
            .get(name)
            .filter(|earlier| (earlier.data_type(), earlier.shape()) == (data_type, shape));
        if let Some(earlier) = earlier
            && holds(worker, earlier, bytes)?
        {
            return Ok(earlier.clone());
        }
        let tensor = worker
            .upload(data_type, shape, bytes)
            .with_context(|| format!("cannot load the weights {name:?}"))?
            .into_constant();
        self.by_name.insert(name.into(), tensor.clone());
        self.bytes += bytes.len();
        self.gpu.add_weights(bytes.len());
        Ok(tensor)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

fn holds(worker: &Worker, tensor: &SharedTensor, bytes: &[u8]) -> Result<bool> {
    dispatch!(tensor.data_type(), T: Element => {
        Ok(bytemuck::cast_slice::<T, u8>(&tensor.get::<T>()?.to_vec(&worker.stream)?) == bytes)
    })
}

impl Drop for Weights {
    fn drop(&mut self) {
        self.by_name.clear();
        // If the device is lost, its next use says so.
        let _ = self.gpu.release_weights(self.bytes);
    }
}
