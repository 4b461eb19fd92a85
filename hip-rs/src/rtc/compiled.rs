use std::fmt;

use hsaco::{CodeObject, Target};

use super::Program;
use crate::{CodeObjects, Device, Error, ErrorKind, Module, Result};

/// What hipRTC or the cache gave, not yet checked.
pub(super) struct Output {
    /// In the order of the program's name expressions.
    pub(super) lowered_names: Vec<String>,
    pub(super) log: String,
    pub(super) image: Vec<u8>,
}

/// A compiled [`Program`].
#[derive(Clone)]
pub struct Compiled {
    object: CodeObject,
    /// Each name expression, and its lowered name.
    names: Vec<(String, String)>,
    log: String,
    pub(super) is_from_cache: bool,
}

impl Compiled {
    /// Checks that `output` is a whole code object for `target`.
    pub(super) fn new(
        program: &Program,
        target: Target,
        output: &Output,
    ) -> Result<Compiled, String> {
        let object = CodeObject::parse(&output.image).map_err(|cause| cause.to_string())?;
        if object.target().processor() != target.processor() {
            return Err(format!("the code is for {}", object.target()));
        }
        let names = program.name_expressions.iter().cloned().zip(output.lowered_names.clone());
        Ok(Compiled {
            object,
            names: names.collect(),
            log: output.log.clone(),
            is_from_cache: false,
        })
    }

    /// Loads the compiled code on `device`, as [`Module::load`] does.
    ///
    /// # Errors
    /// Those of [`Module::load`].
    ///
    /// # Safety
    /// You must trust the source: loading it may run its initialisers.
    pub unsafe fn load(&self, device: &Device) -> Result<Module> {
        // SAFETY: the caller trusts the source.
        unsafe { Module::load(device, &self.to_code_objects()) }
    }

    /// The name for [`Module::function`] or [`Module::global`] of an expression that was given to
    /// [`Program::name_expression`], spelled as it was there.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the program was not given that
    /// expression.
    #[doc(alias = "hiprtcGetLoweredName")]
    pub fn lowered_name(&self, expression: &str) -> Result<&str> {
        let found = self.names.iter().find(|(given, _)| given == expression);
        found.map(|(_, lowered)| lowered.as_str()).ok_or_else(|| {
            let given = Vec::from_iter(self.names.iter().map(|(given, _)| given));
            let message = format_args!(
                "{expression:?} is not among the program's name expressions, {given:?}"
            );
            Error::new(ErrorKind::InvalidArgument, message)
        })
    }

    /// The machine code, with its kernels' metadata.
    #[doc(alias = "hiprtcGetCode")]
    pub fn code_object(&self) -> &CodeObject {
        &self.object
    }

    /// The compiler's warnings. The cache keeps them too.
    #[doc(alias = "hiprtcGetProgramLog")]
    pub fn log(&self) -> &str {
        &self.log
    }

    /// Whether an earlier compilation was reused.
    pub fn is_from_cache(&self) -> bool {
        self.is_from_cache
    }

    pub(crate) fn to_code_objects(&self) -> CodeObjects {
        CodeObjects::from_owned([self.object.bytes().to_vec()])
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled").field(&self.object).finish()
    }
}
