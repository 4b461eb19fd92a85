//! Handles whose argument types are stated once.

use crate::module::ParameterKind;
use crate::{Error, ErrorKind, Function, Module, Result};

/// Declares handles for kernels, with the types of their arguments.
///
/// `new(&module, name)` checks the types against the code object, and the compiler checks each call
/// of `launch(&stream, config, arguments...)` against the types. `function()` gives the [`Function`].
///
/// | Declared | The kernel's parameter | `launch` takes |
/// |---|---|---|
/// | `&[T]` | `const T*` | `&DeviceBuffer<T>` or `DeviceSlice<T>` |
/// | `&mut [T]` | `T*` | `&mut DeviceBuffer<T>` or `DeviceSliceMut<T>` |
/// | `Option<&[T]>`, `Option<&mut [T]>` | the same, or null | an `Option` of the slice |
/// | any other [`Pod`](bytemuck::Pod) type | a value of its size | that type |
///
/// ```
/// # use hip_rs::{CodeObjects, LaunchConfig, Module};
/// // axpy(const float* x, const float* extra, float* y, Line line, unsigned length)
/// hip_rs::kernel! {
///     /// `y = line[0] * x + line[1] + extra`.
///     pub struct Axpy(x: &[f32], extra: Option<&[f32]>, y: &mut [f32], line: [f32; 2], length: u32);
/// }
///
/// # let device = hip_sim::device("gfx803")?;
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernels/hsaco/gfx803/axpy.hsaco");
/// # let module = unsafe { Module::load(&device, &CodeObjects::from_files([path])?) }?;
/// let axpy = Axpy::new(&module, "axpy")?;
/// let stream = device.create_stream()?;
/// let (x, mut y) = (stream.upload(&[1.0, 2.0, 3.0])?, stream.zeros(3)?);
/// let config = LaunchConfig::new([1, 1, 1], [64, 1, 1]);
/// // SAFETY: the kernel touches the first `length` elements.
/// unsafe { axpy.launch(&stream, config, &x, None, &mut y, [2.0, 0.5], 3) }?;
/// assert_eq!(stream.download(&y)?, [2.5, 4.5, 6.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// One handle can serve each instance of a template: `struct Scale<T>(values: &mut [T], factor: T);`.
///
/// # Errors
/// `new` fails with [`InvalidLaunch`](ErrorKind::InvalidLaunch), and names the argument, if the count
/// or a size differs, if a pointer and a value are confused, or if the compiler proved that the kernel
/// writes through a `&[T]`. Clang records that only for `__restrict__` pointers.
///
/// # Safety
/// `launch` is `unsafe` for the reasons that [`Launch::enqueue`](crate::Launch::enqueue) gives: a code
/// object tells neither `i32` from `f32` nor how much of a buffer the kernel touches.
#[macro_export]
macro_rules! kernel {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $handle:ident $(<$($generic:ident),+>)? ($($parameters:tt)*);
    )+) => {$(
        $crate::__kernel_handle! {
            [$(#[$attribute])* $visibility $handle [$($($generic)+)?]] [] $($parameters)*
        }
    )+};
}

/// Turns each parameter into `[name (type taken) (value passed) (declaration)]`, then writes the handle.
#[doc(hidden)]
#[macro_export]
macro_rules! __kernel_handle {
    ($head:tt [$($done:tt)*] $name:ident: &[$element:ty] $(, $($rest:tt)*)?) => {
        $crate::__kernel_handle! { $head [$($done)* [
            $name (impl ::core::convert::Into<$crate::DeviceSlice<'launch, $element>>)
            (::core::convert::Into::<$crate::DeviceSlice<'launch, $element>>::into($name))
            (shared_pointer)
        ]] $($($rest)*)? }
    };
    ($head:tt [$($done:tt)*] $name:ident: &mut [$element:ty] $(, $($rest:tt)*)?) => {
        $crate::__kernel_handle! { $head [$($done)* [
            $name (impl ::core::convert::Into<$crate::DeviceSliceMut<'launch, $element>>)
            (::core::convert::Into::<$crate::DeviceSliceMut<'launch, $element>>::into($name))
            (mutable_pointer)
        ]] $($($rest)*)? }
    };
    ($head:tt [$($done:tt)*] $name:ident: Option<&[$element:ty]> $(, $($rest:tt)*)?) => {
        $crate::__kernel_handle! { $head [$($done)* [
            $name (::core::option::Option<$crate::DeviceSlice<'launch, $element>>) ($name)
            (shared_pointer)
        ]] $($($rest)*)? }
    };
    ($head:tt [$($done:tt)*] $name:ident: Option<&mut [$element:ty]> $(, $($rest:tt)*)?) => {
        $crate::__kernel_handle! { $head [$($done)* [
            $name (::core::option::Option<$crate::DeviceSliceMut<'launch, $element>>) ($name)
            (mutable_pointer)
        ]] $($($rest)*)? }
    };
    ($head:tt [$($done:tt)*] $name:ident: $value:ty $(, $($rest:tt)*)?) => {
        $crate::__kernel_handle! {
            $head [$($done)* [$name ($value) ($name) (value::<$value>)]] $($($rest)*)?
        }
    };
    (
        [$(#[$attribute:meta])* $visibility:vis $handle:ident [$($generic:ident)*]]
        [$([$name:ident ($($taken:tt)+) ($argument:expr) ($($declare:tt)+)])*]
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        $visibility struct $handle<$($generic),*> {
            function: $crate::Function,
            types: ::core::marker::PhantomData<fn($($generic),*)>,
        }

        #[allow(dead_code)]
        impl<$($generic: $crate::bytemuck::Pod),*> $handle<$($generic),*> {
            /// Finds the kernel called `name`, and checks that it takes the declared arguments.
            $visibility fn new(module: &$crate::Module, name: &str) -> $crate::Result<Self> {
                let declared = [$($crate::__Declared::$($declare)+(::core::stringify!($name))),*];
                let function = $crate::__Declared::find(module, name, &declared)?;
                ::core::result::Result::Ok(Self { function, types: ::core::marker::PhantomData })
            }

            /// The kernel, for its limits and metadata.
            $visibility fn function(&self) -> &$crate::Function {
                &self.function
            }

            /// Queues the kernel.
            ///
            /// # Safety
            /// As for `hip_rs::Launch::enqueue`. Above all, the kernel must stay within each slice.
            #[allow(clippy::too_many_arguments)]
            $visibility unsafe fn launch<'launch>(
                &'launch self,
                stream: &'launch $crate::Stream,
                config: $crate::LaunchConfig,
                $($name: $($taken)+),*
            ) -> $crate::Result<()> {
                let launch = stream.launch(&self.function, config)$(.arg($argument))*;
                // SAFETY: the caller's promise.
                unsafe { launch.enqueue() }
            }
        }
    };
}

/// One parameter of a [`kernel!`] handle. Only that macro uses it.
#[doc(hidden)]
pub struct Declared {
    name: &'static str,
    kind: ParameterKind,
    type_name: &'static str,
}

impl Declared {
    pub fn value<T: bytemuck::Pod>(name: &'static str) -> Self {
        let kind = ParameterKind::Value { bytes: size_of::<T>() };
        Self { name, kind, type_name: std::any::type_name::<T>() }
    }

    pub fn shared_pointer(name: &'static str) -> Self {
        Self { name, kind: ParameterKind::Pointer { is_written: false }, type_name: "&[T]" }
    }

    pub fn mutable_pointer(name: &'static str) -> Self {
        Self { name, kind: ParameterKind::Pointer { is_written: true }, type_name: "&mut [T]" }
    }

    pub fn find(module: &Module, name: &str, declared: &[Self]) -> Result<Function> {
        let function = module.function(name)?;
        let (given, count) = (declared.len(), function.parameters().len());
        let wanted = |index: usize| function.parameters().get(index).map(|each| each.kind);
        let describe = |index| match (declared.get(index), wanted(index)) {
            (Some(ours), Some(kind)) if ours.suits(kind) => None,
            (Some(ours), Some(kind)) => Some(format!(
                "argument {}, `{}`, is declared as {}, but the kernel takes {kind}",
                index + 1,
                ours.name,
                ours.description()
            )),
            (Some(ours), None) => {
                Some(format!("argument {}, `{}`, is one too many", index + 1, ours.name))
            }
            (None, kind) => Some(format!("argument {}, {}, is not declared", index + 1, kind?)),
        };
        let Some(mismatch) = (0..given.max(count)).find_map(describe) else { return Ok(function) };
        // A missing argument shifts the later ones.
        let counts = (given != count).then(|| format!("; it takes {count} arguments, not {given}"));
        let counts = counts.unwrap_or_default();
        let message = format_args!("kernel {name} does not match its handle: {mismatch}{counts}");
        Err(Error::new(ErrorKind::InvalidLaunch, message))
    }

    /// A write that the compiler did not prove may still happen, so a mutable slice suits any pointer.
    fn suits(&self, wanted: ParameterKind) -> bool {
        let is_mutable = self.kind == ParameterKind::Pointer { is_written: true };
        self.kind == wanted || (is_mutable && matches!(wanted, ParameterKind::Pointer { .. }))
    }

    fn description(&self) -> String {
        match self.kind {
            ParameterKind::Value { bytes } => format!("`{}` ({bytes} bytes)", self.type_name),
            ParameterKind::Pointer { .. } => format!("`{}`", self.type_name),
        }
    }
}
