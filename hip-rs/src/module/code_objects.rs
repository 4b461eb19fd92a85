use std::fmt;
use std::path::Path;

use hsaco::{Bundle, CodeObject, Header, Target};

use crate::{Device, Error, ErrorKind, Result};

/// Builds of the same kernels for several targets, from which [`Module::load`] chooses.
///
/// Each image is the contents of one `.hsaco` file, or an offload bundle (plain or compressed) such
/// as `hipcc --genco` writes. It says itself what it was built for.
///
/// [`Module::load`]: crate::Module::load
#[derive(Clone)]
pub struct CodeObjects {
    images: Images,
    pub(super) fallback: Option<fn() -> crate::rtc::Program>,
}

#[derive(Clone)]
enum Images {
    Static(&'static [&'static [u8]]),
    Owned(Vec<Vec<u8>>),
    Built(Built),
    /// Why the build script made none.
    Unbuilt(&'static str),
}

/// The images that hip-build made, and each default target that it left out, with the cause and the fix.
type Built = (&'static [&'static [u8]], &'static [(&'static str, &'static str)]);

/// The [`CodeObjects`] of a source that your build script gave to `hip-build`, as a constant.
///
/// The name is the file's, without its folder and extension: `include_kernels!("scale")` for
/// `kernels/scale.hip`. The guide in `hip-build`'s documentation has a whole crate.
#[macro_export]
macro_rules! include_kernels {
    ($name:literal) => {
        $crate::CodeObjects::from_build_script(::core::include!(::core::concat!(
            ::core::env!("OUT_DIR", "include_kernels! needs a build.rs that calls hip-build"),
            "/hip-build/",
            $name,
            ".rs"
        )))
    };
}

impl CodeObjects {
    #[doc(hidden)]
    pub const fn from_build_script(built: Result<Built, &'static str>) -> CodeObjects {
        let images = match built {
            Ok(built) => Images::Built(built),
            Err(reason) => Images::Unbuilt(reason),
        };
        CodeObjects { images, fallback: None }
    }

    /// Takes images that are part of the program, as from `include_bytes!`. They need no alignment,
    /// and are checked when they are loaded.
    pub const fn from_static(images: &'static [&'static [u8]]) -> CodeObjects {
        CodeObjects { images: Images::Static(images), fallback: None }
    }

    /// Takes images that were read or built at run time. They are checked when they are loaded.
    pub fn from_owned(images: impl IntoIterator<Item = Vec<u8>>) -> CodeObjects {
        CodeObjects { images: Images::Owned(images.into_iter().collect()), fallback: None }
    }

    /// Reads an image from each of the files at `paths`. They are checked when they are loaded.
    ///
    /// # Errors
    /// [`Io`](crate::ErrorKind::Io) if a file cannot be read.
    pub fn from_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<CodeObjects> {
        let read = |path: &Path| {
            std::fs::read(path).map_err(|cause| {
                Error::new(ErrorKind::Io, format_args!("cannot read {}: {cause}", path.display()))
            })
        };
        let images = paths.into_iter().map(|path| read(path.as_ref()));
        Ok(CodeObjects { images: Images::Owned(images.collect::<Result<_>>()?), fallback: None })
    }

    /// HIP answers a wrong image with a bare number and a damaged one with a crash, so it only ever
    /// gets one that is known to fit. It never gets a bundle, on which some releases crash too.
    pub(super) fn choose(&self, device: &Device) -> Result<CodeObject> {
        if let Images::Unbuilt(reason) = self.images {
            return Err(Error::new(ErrorKind::NoCodeObject, reason));
        }
        let properties = device.properties();
        let chosen = hsaco::select(&self.images(), properties.hardware, device.runtime().version());
        chosen.map(|object| object.labelled_as(properties.target)).map_err(|no_match| {
            let kind = match no_match.is_damaged() {
                true => ErrorKind::InvalidCodeObject,
                false => ErrorKind::NoCodeObject,
            };
            let fix = self.build_script_fix(device).filter(|_| !no_match.is_damaged());
            Error::new(kind, no_match.error(fix.as_deref()))
                .during(format_args!("load kernels on {device}"))
        })
    }

    /// How to get a build for `device`, if these come from hip-build.
    pub(super) fn build_script_fix(&self, device: &Device) -> Option<String> {
        let Images::Built((_, left_out)) = self.images else { return None };
        let gpu = device.properties().hardware;
        let would_serve =
            |name: &str| name.parse().is_ok_and(|code: Target| code.is_portable_to(gpu));
        Some(match left_out.iter().find(|(target, _)| would_serve(target)) {
            Some((target, reason)) => {
                format!("hip-build left out {target}, which would serve this card: {reason}")
            }
            None => format!(
                "To build these kernels for it, add `.target(\"{}\")` to the `Build` in their build.rs.",
                gpu.processor()
            ),
        })
    }

    fn images(&self) -> Vec<&[u8]> {
        match &self.images {
            Images::Static(images) | Images::Built((images, _)) => images.to_vec(),
            Images::Owned(images) => images.iter().map(Vec::as_slice).collect(),
            Images::Unbuilt(_) => Vec::new(),
        }
    }
}

impl fmt::Debug for CodeObjects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |image| match Header::parse(image).ok().and_then(|header| header.target()) {
            Some(target) => target.to_string(),
            None if Bundle::is_bundle(image) => "a bundle".to_owned(),
            None => "unknown".to_owned(),
        };
        let labels: Vec<_> = self.images().into_iter().map(label).collect();
        write!(f, "CodeObjects({})", labels.join(", "))
    }
}
