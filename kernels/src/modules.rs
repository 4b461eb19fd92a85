//! The embedded code objects. Each is loaded on a device when first needed.

use hip_rs::{CodeObjects, Device, Module};

/// One source file, built for every shipped target.
#[derive(Clone, Copy)]
pub struct Shipped {
    name: &'static str,
    objects: &'static CodeObjects,
    images: &'static [&'static [u8]],
}

macro_rules! shipped {
    ($name:literal) => {
        shipped!($name, "gfx803", "gfx900", "gfx904", "gfx906", "gfx1010", "gfx1030", "gfx1100")
    };
    ($name:literal, $($target:literal),+) => {{
        static IMAGES: &[&[u8]] =
            &[$(include_bytes!(concat!("../hsaco/", $target, "/", $name, ".hsaco"))),+];
        static OBJECTS: CodeObjects = CodeObjects::from_static(IMAGES);
        Shipped { name: $name, objects: &OBJECTS, images: IMAGES }
    }};
}

pub(crate) static CONV_FORWARD_F32: Shipped = shipped!("conv_forward_f32");
pub(crate) static CONV_FORWARD_F16: Shipped = shipped!("conv_forward_f16");

/// Every shipped module.
pub fn modules() -> Vec<Shipped> {
    vec![CONV_FORWARD_F32, CONV_FORWARD_F16]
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

    pub(crate) fn load(self, device: &Device) -> hip_rs::Result<Module> {
        // SAFETY: these are our own objects, which have no initialiser kernels.
        unsafe { Module::load_once(device, self.objects) }
    }

    /// Other machine code in place of the shipped.
    #[cfg(test)]
    pub(crate) fn replaced_by(image: Vec<u8>) -> Self {
        let objects = Box::leak(Box::new(CodeObjects::from_owned([image])));
        Self { name: "replacement", objects, images: &[] }
    }
}
