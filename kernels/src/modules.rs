//! The embedded code objects. Each is loaded on a device when first needed, or compiled from
//! its source if none fits.

use std::fmt::Display;

use hip_rs::rtc::{Compiler, Program};
use hip_rs::{CodeObjects, Device, Function, Module, Stream};

use crate::Element;

/// The compiler, flags and sources of every object. It changes whenever one of them does.
pub const MANIFEST: &str = include_str!("../hsaco/manifest.txt");

/// One source file, built for every shipped target.
#[derive(Clone, Copy)]
pub struct Shipped {
    name: &'static str,
    objects: &'static CodeObjects,
    images: &'static [&'static [u8]],
    program: fn() -> Program,
}

macro_rules! shipped {
    ($name:literal) => {
        shipped!($name, "gfx803", "gfx900", "gfx904", "gfx906", "gfx1010", "gfx1030", "gfx1100")
    };
    ($name:literal, $($target:literal),+) => {{
        static IMAGES: &[&[u8]] =
            &[$(include_bytes!(concat!("../hsaco/", $target, "/", $name, ".hsaco"))),+];
        fn program() -> Program {
            let source = include_str!(concat!("device/", $name, ".hip"));
            crate::sources::program(concat!($name, ".hip"), source)
        }
        static OBJECTS: CodeObjects = CodeObjects::from_static(IMAGES).with_fallback(program);
        Shipped { name: $name, objects: &OBJECTS, images: IMAGES, program }
    }};
}

macro_rules! modules {
    ($($module:ident $name:literal),+ $(,)?) => {
        $(pub(crate) static $module: Shipped = shipped!($name);)+

        /// Every shipped module.
        pub fn modules() -> Vec<Shipped> {
            vec![$($module),+]
        }
    };
}

modules! {
    BATCH_NORM "batch_norm",
    BINARY "binary",
    CONV_FORWARD_F16 "conv_forward_f16",
    CONV_FORWARD_F32 "conv_forward_f32",
    CONV_WEIGHTS_F16 "conv_weights_f16",
    CONV_WEIGHTS_F32 "conv_weights_f32",
    COPY "copy",
    GEMM_F16 "gemm_f16",
    GEMM_F32 "gemm_f32",
    OPTIMIZER "optimizer",
    POOL "pool",
    RANDOM "random",
    REDUCE "reduce",
    SELECT "select",
    SOFTMAX "softmax",
    UNARY "unary",
}

/// The compiler that builds our kernels for `device`. `None` if it gets prebuilt ones, or none.
pub fn compiler_for(device: &Device) -> Option<Compiler> {
    // All modules are built for the same targets, and this one is the quickest to read.
    RANDOM.objects.compiler_for(device)
}

impl Shipped {
    /// The name of its source file, without the extension.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its builds, as `hsaco::choose` takes them.
    pub fn images(self) -> &'static [&'static [u8]] {
        self.images
    }

    /// Its source, as hipRTC gets it.
    pub fn program(self) -> Program {
        (self.program)()
    }

    pub(crate) fn load(self, device: &Device) -> hip_rs::Result<Module> {
        // SAFETY: these are our own objects and sources, which have no initialiser kernels.
        unsafe { Module::load_once(device, self.objects) }
    }

    /// The kernel whose name is `stem` and the type's.
    pub(crate) fn kernel<T: Element>(
        self,
        stream: &Stream,
        stem: impl Display,
    ) -> hip_rs::Result<Function> {
        self.named(stream, &format!("{stem}_{}", T::KERNEL_SUFFIX))
    }

    pub(crate) fn named(self, stream: &Stream, name: &str) -> hip_rs::Result<Function> {
        self.load(stream.device())?.function(name)
    }

    /// Other machine code in place of the shipped.
    #[cfg(test)]
    pub(crate) fn replaced_by(image: Vec<u8>) -> Self {
        let objects = Box::leak(Box::new(CodeObjects::from_owned([image])));
        Self { name: "replacement", objects, images: &[], ..RANDOM }
    }
}
