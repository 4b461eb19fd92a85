//! The type in which the model computes.

use clap::ValueEnum;
use hip_nn::DataType;
use hip_nn::safetensors::Reader;
use hip_rs::Device;

#[derive(Clone, Copy, ValueEnum)]
pub enum Dtype {
    F32,
    F16,
    Bf16,
}

impl Dtype {
    /// f32 is the most exact, but would take twice the size of a 16-bit model from the memory that an
    /// integrated GPU shares with the host. There the type is that of the largest stored tensor.
    pub fn by_default(device: &Device, reader: &Reader) -> Self {
        let size = |name: &&str| {
            reader.shape(name)?.iter().try_fold(1usize, |all, &one| all.checked_mul(one))
        };
        let largest = reader.names().max_by_key(size);
        match largest.and_then(|name| reader.data_type(name)).filter(|_| device.is_integrated()) {
            Some(DataType::F16) => Self::F16,
            Some(DataType::Bf16) => Self::Bf16,
            _ => Self::F32,
        }
    }
}
