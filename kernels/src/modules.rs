//! The embedded modules. Each is loaded on a device when first needed: from its bundle of prebuilt
//! code objects, or compiled from its source by hipRTC if none of those fits.
//!
//! Every `.hip` file in `device/` is a module, and a `static` here with its name in capitals. A file
//! in `device/each_float/` is a module for each float type, which it knows as `ELEMENT`.
//! hipRTC gets a module without its folder, so a module names its headers from `device/`.

use std::fmt::Display;

use hip_rs::hsaco::{Bundle, CodeObject};
use hip_rs::rtc::{Compiler, Program};
use hip_rs::{CodeObjects, Device, Function, Module, Stream};

use crate::{Element, ElementType, Float};

/// The compiler, flags and sources of every object. It changes whenever one of them does.
pub const MANIFEST: &str = include_str!("../bundles/manifest.txt");

/// Those of the manifest's flags that shape the code, and that hipRTC does not set itself.
const OPTIONS: [&str; 2] = ["-std=c++20", "-fno-slp-vectorize"];

/// One module, built for every shipped target.
#[derive(Clone, Copy)]
pub struct Shipped {
    name: &'static str,
    file: &'static str,
    /// Empty unless the file is built for each float.
    element: &'static str,
    objects: &'static CodeObjects,
    images: &'static [&'static [u8]],
    text: &'static str,
    program: fn() -> Program,
}

/// The modules that one file makes, in the order of [`ElementType::FLOATS`].
pub(crate) struct EachFloat([Shipped; ElementType::FLOATS.len()]);

impl EachFloat {
    pub(crate) fn of<T: Float>(&self) -> Shipped {
        self.0[T::KERNEL_TYPE as usize]
    }
}

macro_rules! source {
    ($file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/device/", $file))
    };
}

macro_rules! shipped {
    ($name:literal, $file:literal, $element:literal, [$($bundle:literal)?]) => {{
        static IMAGES: &[&[u8]] = &[$({
            const BYTES: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), $bundle));
            // A constant could be emitted once for each use.
            static BUNDLE: [u8; BYTES.len()] = *BYTES.first_chunk().unwrap();
            &BUNDLE
        })?];
        fn program() -> Program {
            with_headers(Program::new(concat!($name, ".hip"), source!($file)), $element)
        }
        static OBJECTS: CodeObjects = CodeObjects::from_static(IMAGES).with_fallback(program);
        Shipped { name: $name, file: $file, element: $element, objects: &OBJECTS, images: IMAGES, text: source!($file), program }
    }};
}

include!(concat!(env!("OUT_DIR"), "/modules.rs"));

fn with_headers(program: Program, element: &str) -> Program {
    let program = OPTIONS.into_iter().fold(program, Program::option);
    let program = definition(element).into_iter().fold(program, Program::option);
    HEADERS.iter().fold(program, |program, &(name, text)| program.header(name, text))
}

fn definition(element: &str) -> Option<String> {
    (!element.is_empty()).then(|| format!("-DELEMENT={element}"))
}

/// Every shipped module.
pub fn modules() -> Vec<Shipped> {
    all()
}

/// The length of the sources that a program carries for hipRTC.
pub fn source_bytes() -> usize {
    let texts = all().into_iter().map(|module| module.text);
    texts.chain(HEADERS.iter().map(|header| header.1)).map(str::len).sum()
}

/// The module that is quickest to unpack. All are built for the same targets, so it can stand for them.
pub fn smallest_module() -> Shipped {
    RANDOM
}

/// The compiler that builds our kernels for `device`. `None` if it gets prebuilt ones, or none.
pub fn compiler_for(device: &Device) -> Option<Compiler> {
    smallest_module().objects.compiler_for(device)
}

impl Shipped {
    /// The module's name, which is also that of its bundle.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The path of its source from `src/device`, and the option that the source needs, if any.
    pub fn source(self) -> (&'static str, Option<String>) {
        (self.file, definition(self.element))
    }

    /// Its builds, as `hsaco::choose` takes them: one compressed bundle.
    pub fn images(self) -> &'static [&'static [u8]] {
        self.images
    }

    /// Its code objects, one for each shipped target.
    pub fn unpacked(self) -> Result<Vec<CodeObject>, hip_rs::hsaco::Error> {
        let bundles: Vec<_> =
            self.images.iter().copied().map(Bundle::parse).collect::<Result<_, _>>()?;
        bundles.iter().flat_map(Bundle::images).map(CodeObject::parse).collect()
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
        self.named(stream, &format!("{stem}_{}", T::KERNEL_TYPE))
    }

    /// The kernel whose name is `stem` and the type's width. It moves elements and computes nothing.
    pub(crate) fn mover<T: Element>(self, stream: &Stream, stem: &str) -> hip_rs::Result<Function> {
        self.mover_of_size(stream, stem, size_of::<T>())
    }

    pub(crate) fn mover_of_size(
        self,
        stream: &Stream,
        stem: &str,
        bytes: usize,
    ) -> hip_rs::Result<Function> {
        self.named(stream, &format!("{stem}_b{}", 8 * bytes))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_is_built_for_every_shipped_target() {
        let mut shipped = Vec::from_iter(crate::targets::shipped_targets());
        shipped.sort_unstable();
        for module in modules() {
            let objects = module.unpacked().unwrap();
            let mut built =
                Vec::from_iter(objects.iter().map(|object| object.target().processor()));
            built.sort_unstable();
            assert_eq!(built, shipped, "{}: run `cargo xtask kernels`", module.name());
        }
    }

    #[test]
    fn the_prebuilt_objects_have_the_same_options() {
        for option in OPTIONS {
            assert!(MANIFEST.split_whitespace().any(|word| word == option), "{option}");
        }
    }
}
