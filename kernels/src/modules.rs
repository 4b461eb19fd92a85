//! The embedded code objects. Each is loaded on a device when first needed, and stays.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use hip_rs::{CodeObjects, Device, Module};

/// One source file, built for every shipped target.
#[derive(Clone, Copy)]
pub struct Shipped {
    name: &'static str,
    images: &'static [&'static [u8]],
}

macro_rules! shipped {
    ($name:literal) => {
        shipped!($name, "gfx803", "gfx906", "gfx1030", "gfx1100")
    };
    ($name:literal, $($target:literal),+) => {{
        static IMAGES: &[&[u8]] =
            &[$(include_bytes!(concat!("../hsaco/", $target, "/", $name, ".hsaco"))),+];
        Shipped { name: $name, images: IMAGES }
    }};
}

pub(crate) const CONV_FORWARD_F32: Shipped = shipped!("conv_forward_f32");
pub(crate) const CONV_FORWARD_F16: Shipped = shipped!("conv_forward_f16");

impl Shipped {
    pub(crate) fn load(self, device: &Device) -> hip_rs::Result<Module> {
        type Loaded = HashMap<(Device, &'static str), Module>;
        static LOADED: LazyLock<Mutex<Loaded>> = LazyLock::new(Mutex::default);
        let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);

        let key = (device.clone(), self.name);
        if let Some(module) = loaded().get(&key) {
            return Ok(module.clone());
        }
        // Not under the lock: loading is slow, and two threads that race only waste one load.
        // SAFETY: these are our own objects, which have no initialiser kernels.
        let module = unsafe { Module::load(device, &CodeObjects::from_static(self.images)) }?;
        Ok(loaded().entry(key).or_insert(module).clone())
    }

    #[cfg(test)]
    pub(crate) fn images(self) -> &'static [&'static [u8]] {
        self.images
    }
}
