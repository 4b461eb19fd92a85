//! Compiled programs on disk. `docs/hiprtc.md` gives the format, which later releases must read.

mod value;

use std::fmt::Write;
use std::path::Path;

use hip_files::Cache;
use hmac_sha256::Hash as Sha256;
use hsaco::Target;

use super::compiled::Output;
use super::{Compiled, Program, includes, options};
use crate::internal::note;

/// Our own largest module takes less than 1 MiB.
const MOST_BYTES: usize = 256 << 20;

/// hipRTC and comgr turn these into options.
const VARIABLES: [&str; 5] = [
    "AMD_COMGR_DRIVER_OPTIONS_APPEND",
    "GPU_ENABLE_WAVE32_MODE",
    "GPU_ENABLE_WGP_MODE",
    "HIPRTC_COMPILE_OPTIONS_APPEND",
    "HIPRTC_LINK_OPTIONS_APPEND",
];

/// Whether the compiler may read files of the user's, which no key covers.
pub(super) fn may_read_files(program: &Program) -> bool {
    let mut appended = VARIABLES.iter().filter_map(std::env::var_os);
    let names_a_file = |words: &str| words.split_whitespace().any(options::names_a_file);
    program.options.iter().any(|option| options::names_a_file(option))
        || appended.any(|words| names_a_file(&words.to_string_lossy()))
        || includes::reach_the_disk(&program.source, &program.headers)
}

/// Where one compilation is kept. No trouble with it is an error.
pub(super) struct Entry<'a> {
    disk: Cache,
    key: String,
    program: &'a Program,
    target: Target,
}

impl<'a> Entry<'a> {
    pub(super) fn new(caches: &Path, compiler: &str, program: &'a Program, target: Target) -> Self {
        let key = format!("compiler: {compiler}\ntarget: {target}\nprogram: {}", digest(program));
        Entry { disk: Cache::new(caches.join("hiprtc"), MOST_BYTES), key, program, target }
    }

    pub(super) fn load(&self) -> Option<Compiled> {
        self.read().unwrap_or_else(|reason| {
            note!(warn, "ignoring {}: {reason}", self.disk.path(&self.key).display());
            None
        })
    }

    pub(super) fn store(&self, output: &Output) {
        let texts = output.lowered_names.iter().chain([&output.log]);
        let value = value::encode(texts.map(String::as_str), &output.image);
        if let Err(error) = self.disk.put(&self.key, &value) {
            note!(warn, "cannot keep the code in {}: {error}", self.disk.path(&self.key).display());
        }
    }

    pub(super) fn read(&self) -> Result<Option<Compiled>, String> {
        let Some(value) = self.disk.get(&self.key).map_err(|error| error.to_string())? else {
            return Ok(None);
        };
        let output = decode(&value, self.program.name_expressions.len()).ok_or("it is damaged")?;
        let mut compiled = Compiled::new(self.program, self.target, &output)?;
        compiled.is_from_cache = true;
        Ok(Some(compiled))
    }
}

fn decode(value: &[u8], names: usize) -> Option<Output> {
    let (mut texts, image) = value::decode(value, names + 1)?;
    let log = texts.pop()?.to_owned();
    let lowered_names = texts.into_iter().map(str::to_owned).collect();
    Some(Output { lowered_names, log, image: image.to_vec() })
}

fn digest(program: &Program) -> String {
    let mut hasher = Sha256::new();
    // With its label and length, no field can pass for another.
    let mut add = |label: &str, text: &[u8]| {
        hasher.update(format!("{label} {}\n", text.len()));
        hasher.update(text);
    };
    add("name", program.name.as_bytes());
    add("source", program.source.as_bytes());
    for (name, text) in &program.headers {
        add("header", name.as_bytes());
        add("text", text.as_bytes());
    }
    program.options.iter().for_each(|option| add("option", option.as_bytes()));
    program.name_expressions.iter().for_each(|text| add("expression", text.as_bytes()));
    for name in VARIABLES {
        std::env::var_os(name).inspect(|value| add(name, value.as_encoded_bytes()));
    }
    hasher.finalize().iter().fold(String::new(), |mut digits, byte| {
        let _ = write!(digits, "{byte:02x}");
        digits
    })
}
