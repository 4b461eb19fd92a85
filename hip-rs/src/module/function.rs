use std::ffi::{CString, c_void};
use std::sync::Arc;
use std::{fmt, ptr};

use bytemuck::{Pod, Zeroable};
use hip_sys::{hipFunction_t, ihipModuleSymbol_t};
use hsaco::{Access, Argument, Kernel, ValueKind};

use crate::context::{Handle, call, call_with_room};
use crate::{Device, Error, ErrorKind, LaunchConfig, Module, Result, lock};

/// How many names an error lists. A library's module can have thousands.
const MAX_NAMES_LISTED: usize = 12;

/// A kernel, ready for [`Stream::launch`](crate::Stream::launch). It keeps its [`Module`] loaded.
#[derive(Clone)]
pub struct Function {
    resolved: Arc<Resolved>,
    module: Module,
}

/// It holds no [`Module`]: the module holds it.
pub(super) struct Resolved {
    handle: Handle<ihipModuleSymbol_t>,
    kernel: Kernel,
    parameters: Box<[Parameter]>,
    slots: usize,
}

/// The unit in which a launch stores its arguments, aligned for any load that HIP makes.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Slot([u8; 16]);

// SAFETY: it is sixteen bytes of any value, and its alignment adds no padding.
unsafe impl Zeroable for Slot {}
// SAFETY: as above.
unsafe impl Pod for Slot {}

/// An argument that the caller passes, worked out once so that a launch only compares.
pub(crate) struct Parameter {
    pub(crate) kind: ParameterKind,
    pub(crate) first_slot: usize,
    pub(crate) name: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ParameterKind {
    Value { bytes: usize },
    Pointer { is_written: bool },
}

impl fmt::Display for ParameterKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value { bytes } => write!(f, "a value of {bytes} bytes"),
            Self::Pointer { is_written: true } => f.write_str("a pointer that it writes to"),
            Self::Pointer { is_written: false } => f.write_str("a pointer"),
        }
    }
}

impl Function {
    /// The kernel's name.
    pub fn name(&self) -> &str {
        self.resolved.kernel.name()
    }

    /// The most threads that a block may have in a launch of this kernel.
    pub fn max_block_threads(&self) -> u32 {
        self.metadata().max_workgroup_size().min(self.device().max_block_threads())
    }

    /// HIP's estimate of how many blocks of `config` fit on one multiprocessor at a time.
    ///
    /// ```
    /// # use hip_rs::{CodeObjects, LaunchConfig, Module};
    /// # let device = hip_sim::device("gfx803")?;
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernels/hsaco/gfx803/axpy.hsaco");
    /// # let module = unsafe { Module::load(&device, &CodeObjects::from_files([path])?) }?;
    /// let axpy = module.function("axpy")?;
    /// let config = LaunchConfig::new([1, 1, 1], [axpy.max_block_threads(), 1, 1]);
    /// assert_eq!(axpy.occupancy(config.shared_memory(32 << 10))?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`InvalidLaunch`](crate::ErrorKind::InvalidLaunch) if the kernel could not be launched with
    /// `config`.
    #[doc(alias = "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor")]
    pub fn occupancy(&self, config: LaunchConfig) -> Result<u32> {
        let during =
            |error: Error| error.during(format_args!("find the occupancy of {}", self.name()));
        config.check(self).map_err(during)?;
        let context = self.device().context();
        let _entered = context.enter()?;
        let threads = config.block.iter().product::<u32>().cast_signed();
        let (mut blocks, bytes) = (0, config.shared_memory);
        // SAFETY: the function is alive, the shape is valid, and `blocks` outlives the call.
        unsafe {
            call!(
                context,
                hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
                    &mut blocks,
                    self.as_raw(),
                    threads,
                    bytes
                )
            )
        }
        .map_err(during)?;
        Ok(u32::try_from(blocks).unwrap_or(0))
    }

    pub(super) fn new(module: &Module, name: &str) -> Result<Function> {
        let known = lock(&module.loaded.functions).get(name).cloned();
        let resolved = match known {
            Some(resolved) => resolved,
            None => {
                let resolved = Arc::new(Self::resolve(module, name)?);
                lock(&module.loaded.functions).insert(name.into(), Arc::clone(&resolved));
                resolved
            }
        };
        Ok(Function { resolved, module: module.clone() })
    }

    fn resolve(module: &Module, name: &str) -> Result<Resolved> {
        let (Some(kernel), Ok(c_name)) = (module.object().kernel(name), CString::new(name)) else {
            return Err(no_function(module, name));
        };
        let launchable = kernel.check_launchable(module.device().runtime().version());
        launchable.map_err(|cause| Error::new(ErrorKind::NoCodeObject, cause))?;
        let mut parameters = Vec::new();
        let mut slots = 0;
        for argument in kernel.arguments().iter().filter(|argument| !argument.is_hidden()) {
            let kind = parameter_kind(name, argument)?;
            let name = argument.name().map(str::to_owned);
            parameters.push(Parameter { kind, first_slot: slots, name });
            slots += argument.size().div_ceil(size_of::<Slot>());
        }

        let context = module.device().context();
        let _entered = context.enter()?;
        let mut handle = ptr::null_mut();
        // SAFETY: the module is loaded, and `handle` and the name outlive the call.
        unsafe {
            call_with_room!(
                context,
                hipModuleGetFunction(&mut handle, module.as_raw(), c_name.as_ptr())
            )
        }
        .map_err(|error| error.during(format_args!("find kernel {name}")))?;
        Ok(Resolved {
            handle: Handle(handle),
            kernel: kernel.clone(),
            parameters: parameters.into(),
            slots,
        })
    }

    /// HIP's handle of this kernel, which is valid while this function lives.
    #[inline]
    pub fn as_raw(&self) -> hipFunction_t {
        self.resolved.handle.0
    }

    /// What the compiler recorded of the kernel: its arguments, and its use of registers, shared
    /// memory (LDS) and private memory (scratch).
    #[doc(alias = "hipFuncGetAttribute")]
    #[inline]
    pub fn metadata(&self) -> &Kernel {
        &self.resolved.kernel
    }

    #[inline]
    pub(crate) fn parameters(&self) -> &[Parameter] {
        &self.resolved.parameters
    }

    /// HIP's `kernelParams`, for arguments whose slots start at `values`.
    #[inline]
    pub(crate) fn argument_addresses(
        &self,
        values: *mut Slot,
    ) -> impl Iterator<Item = *mut c_void> {
        self.parameters().iter().map(move |each| values.wrapping_add(each.first_slot).cast())
    }

    /// How many [`Slot`]s all its arguments take.
    #[inline]
    pub(crate) fn slots(&self) -> usize {
        self.resolved.slots
    }

    /// The device that the kernel is loaded on.
    #[inline]
    pub fn device(&self) -> &Device {
        self.module.device()
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Function({} on {})", self.name(), self.device())
    }
}

fn parameter_kind(kernel: &str, argument: &Argument) -> Result<ParameterKind> {
    match argument.kind() {
        ValueKind::ByValue => Ok(ParameterKind::Value { bytes: argument.size() }),
        ValueKind::GlobalBuffer => {
            let access = argument.actual_access();
            let is_written = matches!(access, Some(Access::WriteOnly | Access::ReadWrite));
            Ok(ParameterKind::Pointer { is_written })
        }
        _ => Err(Error::new(
            ErrorKind::InvalidLaunch,
            format_args!(
                "kernel {kernel} takes an argument of kind {}, and only values and pointers to \
                 device memory can be passed",
                argument.kind_name()
            ),
        )),
    }
}

fn no_function(module: &Module, name: &str) -> Error {
    let mut names: Vec<_> = module.object().kernels().iter().map(Kernel::name).collect();
    // Names that contain the wanted one come first: they are most likely its mangled form.
    names.sort_by_key(|other| (!other.contains(name), *other));
    let listed = match names.len() {
        0 => "none".to_owned(),
        1..=MAX_NAMES_LISTED => names.join(", "),
        count => {
            format!(
                "{} and {} more",
                names[..MAX_NAMES_LISTED].join(", "),
                count - MAX_NAMES_LISTED
            )
        }
    };
    let message = format_args!("the module has no kernel {name:?}. It has: {listed}");
    Error::new(ErrorKind::NoFunction, message)
}
