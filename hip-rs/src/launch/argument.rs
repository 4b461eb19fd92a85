use bytemuck::Pod;

use crate::memory::Mode;
use crate::{DeviceBuffer, DeviceSlice, DeviceSliceMut, Launch};
pub(super) use sealed::Key;
use sealed::{Direct, Nullable, Sealed};

/// What [`Launch::arg`] takes.
///
/// | Rust | The kernel's parameter |
/// |---|---|
/// | any [`Pod`] value, structs included | a value of the same size |
/// | `&DeviceBuffer<T>`, `DeviceSlice<T>` | a pointer that it only reads through |
/// | `&mut DeviceBuffer<T>`, `DeviceSliceMut<T>` | a pointer that it may write through |
/// | an `Option` of one of those four | the same, or null for `None` |
///
/// `Kind` is always inferred. It keeps our `Option`s apart from those that are `Pod`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed to a kernel",
    note = "pass a `bytemuck::Pod` value, `&buffer`, `&mut buffer` or a device slice"
)]
pub trait KernelArg<Kind = Direct>: Sealed<Kind> {}

mod sealed {
    pub struct Direct;
    pub struct Nullable;
    /// A bound brings the method into scope, but only this crate can make its last argument.
    pub struct Key;

    pub trait Sealed<Kind> {
        fn append_to<'a>(self, launch: &mut crate::Launch<'a>, _: Key)
        where
            Self: 'a;
    }
}

impl<T: Pod> KernelArg for T {}

impl<T: Pod> Sealed<Direct> for T {
    #[inline(always)]
    fn append_to<'a>(self, launch: &mut Launch<'a>, _: Key)
    where
        Self: 'a,
    {
        launch.append_value(bytemuck::bytes_of(&self), std::any::type_name::<T>());
    }
}

macro_rules! pointer_argument {
    ($type:ty, $mode:expr, |$value:ident| $region:expr) => {
        impl<T: Pod> KernelArg for $type {}

        impl<T: Pod> Sealed<Direct> for $type {
            #[inline(always)]
            fn append_to<'a>(self, launch: &mut Launch<'a>, _: Key)
            where
                Self: 'a,
            {
                let $value = self;
                launch.append_pointer(Some(($region, $mode)));
            }
        }

        impl<T: Pod> KernelArg<Nullable> for Option<$type> {}

        impl<T: Pod> Sealed<Nullable> for Option<$type> {
            #[inline(always)]
            fn append_to<'a>(self, launch: &mut Launch<'a>, _: Key)
            where
                Self: 'a,
            {
                launch.append_pointer(self.map(|$value| ($region, $mode)));
            }
        }
    };
}

pointer_argument!(DeviceSlice<'_, T>, Mode::Read, |slice| slice.region());
pointer_argument!(DeviceSliceMut<'_, T>, Mode::Write, |slice| slice.into_region());
pointer_argument!(&DeviceBuffer<T>, Mode::Read, |buffer| DeviceSlice::from(buffer).region());
pointer_argument!(&mut DeviceBuffer<T>, Mode::Write, |buffer| {
    DeviceSliceMut::from(buffer).into_region()
});
