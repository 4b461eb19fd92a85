//! The file and device handling that the example programs share.

#![forbid(unsafe_code)]

mod array;
mod device;
pub mod mnist;
mod npy;
mod output;
mod paths;
mod picture;
mod progress;
mod state_dict;
mod terminal;

pub use array::{Array, ArrayOrPicture, Value};
pub use device::DeviceChoice;
pub use hip_sim::ChosenDevice;
pub use output::Output;
pub use paths::{Given, ensure_separate};
pub use picture::Picture;
pub use progress::with_progress;
pub use state_dict::ensure_all_layers_used;
pub use terminal::{exit_code, say, say_aside};
