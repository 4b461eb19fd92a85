//! Compiles HIP C++ at run time with hipRTC, and keeps the results on disk.
//!
//! ```no_run
//! use hip_rs::rtc::Program;
//!
//! let device = hip_rs::Runtime::system()?.best_device()?;
//! let source = "template <class T> __global__ void scale(T* x) { x[threadIdx.x] *= FACTOR; }";
//! let program =
//!     Program::new("scale.hip", source).option("-DFACTOR=3").name_expression("scale<float>");
//! // SAFETY: the source is our own.
//! let compiled = unsafe { program.compile(&device) }?;
//! // SAFETY: the source has no initialisers.
//! let module = unsafe { compiled.load(&device) }?;
//! let scale = module.function(compiled.lowered_name("scale<float>")?)?;
//! # Ok::<(), hip_rs::Error>(())
//! ```
//!
//! [The guide](crate::guide::hiprtc) describes the cache, and which input is refused.

mod cache;
mod compiled;
mod compiler;
mod includes;
mod invocation;
mod options;
mod program;
mod targets;

pub use compiled::Compiled;
pub use compiler::Compiler;
pub use program::Program;
