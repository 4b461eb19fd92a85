use std::collections::BTreeMap;
use std::fmt;

use super::{Compiled, options};
use crate::{Device, Error, ErrorKind, Result};

/// hipRTC puts its own declarations in a header of this name.
const BUILT_IN_HEADER: &str = "hiprtc_runtime.h";

/// HIP C++ source, with all else that its compilation depends on.
///
/// hipRTC declares HIP's built-ins itself, and compiles with `-O3`. Mistakes are reported by
/// [`compile`](Self::compile).
///
/// ```
/// let program = hip_rs::rtc::Program::new("fill.hip", r#"
///     #include "value.h"
///     extern "C" __global__ void fill(int* x) { x[threadIdx.x] = value; }
/// "#)
/// .header("value.h", "constexpr int value = 7;")
/// .option("-std=c++17");
/// ```
#[derive(Clone)]
#[must_use]
#[doc(alias = "hiprtcCreateProgram")]
pub struct Program {
    pub(super) name: String,
    pub(super) source: String,
    pub(super) headers: BTreeMap<String, String>,
    pub(super) options: Vec<String>,
    pub(super) name_expressions: Vec<String>,
    /// Why the first refused option was refused.
    objection: Option<String>,
}

impl Program {
    /// A program with the HIP C++ text `source`. `name` is the file name that diagnostics show; no
    /// file is read.
    pub fn new(name: impl Into<String>, source: impl Into<String>) -> Program {
        Program {
            name: name.into(),
            source: source.into(),
            headers: BTreeMap::new(),
            options: Vec::new(),
            name_expressions: Vec::new(),
            objection: None,
        }
    }

    /// Supplies the text for `#include "name"`, in place of any earlier one. The name may have
    /// folders, as in `gemm/tile.h`.
    pub fn header(mut self, name: impl Into<String>, text: impl Into<String>) -> Program {
        self.headers.insert(name.into(), text.into());
        self
    }

    /// Adds one of clang's options, as one word: `-DTILE=16`, and not `-D` and then `TILE=16`.
    ///
    /// Those that start with `-D`, `-U`, `-I`, `-O`, `-W`, `-w`, `-R`, `-f`, `-g`, `-m` and `-std=`
    /// are taken, but for a few that can end the process, load a plug-in or change the target.
    /// A program with `-I` is never cached, since the files that it reads may change.
    pub fn option(mut self, option: impl Into<String>) -> Program {
        let option = option.into();
        self.objection = self.objection.or_else(|| options::objection(&option));
        self.options.push(option);
        self
    }

    /// Adds any word to the compiler's command line, such as `-mllvm`.
    ///
    /// # Safety
    /// The compiler runs in this process, and the option must not harm it. An option that LLVM does
    /// not know after `-mllvm` ends the process, and one that it knows may outlast the compilation.
    pub unsafe fn unchecked_option(mut self, option: impl Into<String>) -> Program {
        self.options.push(option.into());
        self
    }

    /// Names a kernel or a variable in C++, as in `scale<float>`. A template is instantiated, and
    /// [`Compiled::lowered_name`] gives the name that it has in the module.
    #[doc(alias = "hiprtcAddNameExpression")]
    pub fn name_expression(mut self, expression: impl Into<String>) -> Program {
        let expression = expression.into();
        if !self.name_expressions.contains(&expression) {
            self.name_expressions.push(expression);
        }
        self
    }

    /// Compiles the program for `device`, with the hipRTC of that device's runtime, or takes the
    /// result from the cache.
    ///
    /// # Safety
    /// You must trust the program as you would a C library. The compiler runs in this process, and
    /// LLVM aborts or crashes on some source and options. Ordinary mistakes are errors.
    ///
    /// # Errors
    /// As for [`Compiler::compile`](super::Compiler::compile). A simulated device has no hipRTC.
    #[doc(alias = "hiprtcCompileProgram")]
    pub unsafe fn compile(&self, device: &Device) -> Result<Compiled> {
        let compiler = device.runtime().compiler();
        let compiler =
            compiler.map_err(|error| error.during(format_args!("compile {}", self.name)))?;
        // An override may be there because this ROCm is older than the card.
        let properties = device.properties();
        let is_known = compiler.supports(properties.hardware);
        let target = if is_known { properties.hardware } else { properties.target };
        // SAFETY: the caller trusts the program.
        unsafe { compiler.compile(self, target) }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn check(&self) -> Result<()> {
        let refuse = |reason: String| Err(Error::new(ErrorKind::InvalidArgument, reason));
        if let Some(objection) = &self.objection {
            return refuse(objection.clone());
        }
        // comgr writes each text to a temporary folder, under its name.
        if !is_file_name(&self.name) {
            return refuse("its name must be a file's, with no folder".into());
        }
        for name in self.headers.keys() {
            if !name.split('/').all(is_file_name) {
                return refuse(format!(
                    "the header {name:?} needs a relative path with no . or .."
                ));
            } else if name == BUILT_IN_HEADER {
                return refuse(format!("{name} is the name of hipRTC's own header"));
            }
        }
        // hipRTC strips a closing bracket and more, and then reads what may be an empty string.
        match self.name_expressions.iter().find(|text| text.is_empty() || text.ends_with(')')) {
            Some(text) => refuse(format!("{text:?} is no name expression, as `scale<float>` is")),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program")
            .field("name", &self.name)
            .field("headers", &self.headers.keys())
            .field("options", &self.options)
            .field("name_expressions", &self.name_expressions)
            .finish_non_exhaustive()
    }
}

fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':'])
}
