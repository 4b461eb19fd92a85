//! Tensors to and from other libraries' forms, each behind a feature.

#[cfg(feature = "ndarray")]
mod ndarray;
#[cfg(feature = "safetensors")]
pub mod safetensors;
