//! Loads one file, unless it is not a MIOpen for the HIP in use.

use std::io;
use std::path::Path;

use hip_sys::internal::{Library, OpenError, Reason, Refusal};
use rocm_probe::miopen::gets_hip;
use rocm_probe::{Linkage, Machine, file_mapped_at, find_cut_short};

use crate::LoadErrorKind::{OtherRuntime, Unusable};
use crate::{Api, LoadError, LoadErrorKind};

const REINSTALL: &str = "reinstall MIOpen";
const ONE_RELEASE: &str = "install both from one ROCm release";

pub(super) struct Candidate<'a> {
    pub(super) path: &'a Path,
    pub(super) hip: &'a hip_sys::Api,
    pub(super) hip_file: &'a Path,
}

impl Candidate<'_> {
    pub(super) fn open(&self) -> Result<(Api, Library), LoadError> {
        self.check_needs(&Linkage::read(self.path).map_err(|cause| self.unreadable(&cause))?)?;

        // An absolute path keeps the system's loader from searching for a file of the same name.
        let absolute = std::path::absolute(self.path).map_err(|cause| self.unreadable(&cause))?;
        let opened = match find_cut_short(&absolute, Some(self.hip_file)) {
            Some(text) => Err(OpenError::Refused(text)),
            // SAFETY: the file is MIOpen by its name and place, or the user's choice.
            None => unsafe { Library::open(&absolute) },
        };
        let library = opened.map_err(|error| match error {
            OpenError::Absent => self.unreadable(&io::ErrorKind::NotFound.into()),
            OpenError::Refused(text) => {
                let fix = Refusal::fix_for(&absolute, &text);
                self.refusal(Unusable, &format!("does not load: {text}; {fix}"))
            }
        })?;
        // SAFETY: a library with MIOpen's name is trusted to be MIOpen, and stays loaded.
        let mut api = unsafe { Api::from_lookup(|name| library.address(name)) };
        api.path = Some(self.path.to_owned());
        api.require(&[c"miopenGetVersion", c"miopenCreateWithStream"])
            .map_err(|error| LoadError::new(Unusable, format_args!("{error}; {REINSTALL}")))?;
        self.check_runtime(&library)?;
        Ok((api, library))
    }

    /// Comes before loading, which would run the initialisers of OpenCL or of a second HIP.
    fn check_needs(&self, linkage: &Linkage) -> Result<(), LoadError> {
        let needed = |prefix: &str| linkage.needs.iter().find(|name| name.starts_with(prefix));
        let loaded = Linkage::read(self.hip_file).ok().and_then(|hip| hip.name);
        match (needed("libamdhip64"), loaded) {
            (None, _) if needed("libOpenCL").is_some() => {
                let reason = "is the OpenCL build of MIOpen; install the HIP build (miopen-hip)";
                Err(self.refusal(Unusable, reason))
            }
            (Some(needed), Some(loaded))
                if !gets_hip(&Machine::this(), self.path, needed, self.hip_file) =>
            {
                let reason = format!(
                    "needs {needed}, but the HIP in use is {loaded} ({}); {ONE_RELEASE}, or set \
                     HIP_RS_LIBRARY to the HIP that it needs",
                    self.hip_file.display()
                );
                Err(self.refusal(OtherRuntime, &reason))
            }
            _ => Ok(()),
        }
    }

    /// Catches a HIP that comes under another name, or through a dependency.
    fn check_runtime(&self, library: &Library) -> Result<(), LoadError> {
        let address = library.address(c"hipMalloc");
        if address == self.hip.address(c"hipMalloc") {
            return Ok(());
        }
        let called = file_mapped_at(address.addr())
            .map_or("no HIP".to_owned(), |file| format!("the HIP in {}", file.display()));
        let in_use = self.hip_file.display();
        let reason = format!("calls {called}, but the HIP in use is {in_use}; {ONE_RELEASE}");
        Err(self.refusal(OtherRuntime, &reason))
    }

    fn unreadable(&self, cause: &io::Error) -> LoadError {
        let reason = match (cause.kind(), self.path.read_link()) {
            (io::ErrorKind::NotFound, Ok(target)) => {
                format!("is a link to {}, which does not exist; {REINSTALL}", target.display())
            }
            (io::ErrorKind::NotFound, Err(_)) => "does not exist".to_owned(),
            (io::ErrorKind::PermissionDenied, _) => {
                let refusal = Refusal { file: self.path.to_owned(), reason: Reason::Denied };
                format!("cannot be read: {cause}; {}", refusal.fix())
            }
            _ => format!("cannot be read: {cause}; {REINSTALL}"),
        };
        self.refusal(Unusable, &reason)
    }

    fn refusal(&self, kind: LoadErrorKind, reason: &str) -> LoadError {
        LoadError::new(kind, format_args!("{} {reason}", self.path.display()))
    }
}
