//! The file and device handling that the example programs share.

#![forbid(unsafe_code)]

mod array;
mod device;
mod npy;
mod output;
mod picture;
mod progress;

pub use array::{Array, ArrayOrPicture, Value};
pub use device::{ChosenDevice, DeviceChoice};
pub use output::{Output, exit_code, say};
pub use progress::with_progress;
