//! Finds the PTX that was compiled from the same source as a code object.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hsaco::CodeObject;

static EMBEDDED: &[Twin] = include!(concat!(env!("OUT_DIR"), "/twins.rs"));

/// Fails if this program was built without twins, or when they were out of date.
pub(crate) fn check_present() -> Result<(), String> {
    let advice = "this program was built without the kernels' NVIDIA twins; make them with \
                  `cargo xtask twins`, which needs clang-22, and build it again";
    if EMBEDDED.is_empty() { Err(advice.into()) } else { Ok(()) }
}

/// The sizes of each kernel's parameters, by the kernel's name. `None` is a type not known here.
type Signatures<'a> = BTreeMap<&'a str, Vec<Option<usize>>>;

pub(crate) struct Twin {
    pub(crate) file: &'static str,
    pub(crate) ptx: &'static str,
}

impl Twin {
    /// The embedded file with exactly the kernels of `object`, or why there is none.
    pub(crate) fn of(object: &CodeObject) -> Result<&'static Self, String> {
        static LISTED: LazyLock<Vec<Listed>> = LazyLock::new(|| list(EMBEDDED));
        find(&LISTED, &object_signatures(object))
    }

    fn signatures(&self) -> Signatures<'static> {
        let entries = self.ptx.split(".entry ").skip(1);
        entries
            .filter_map(|entry| {
                let (name, rest) = entry.split_once('(')?;
                let (parameters, _) = rest.split_once(')')?;
                Some((name.trim(), parameters.split(".param").skip(1).map(size_of).collect()))
            })
            .collect()
    }
}

fn object_signatures(object: &CodeObject) -> Signatures<'_> {
    let signatures = object.kernels().iter().map(|kernel| {
        let explicit = kernel.arguments().iter().filter(|argument| !argument.is_hidden());
        (kernel.name(), explicit.map(|argument| Some(argument.size())).collect())
    });
    signatures.collect()
}

/// The size of a parameter such as `.u64 .ptr .align 1 name,` or `.align 4 .b8 name[16]`.
fn size_of(parameter: &str) -> Option<usize> {
    let bits = parameter.split_whitespace().find_map(|word| {
        word.strip_prefix('.')?.strip_prefix(['b', 'u', 's', 'f'])?.parse::<usize>().ok()
    })?;
    let count = match parameter.split_once('[') {
        Some((_, rest)) => rest.split_once(']')?.0.parse().ok()?,
        None => 1,
    };
    Some(bits / 8 * count)
}

type Listed<'a> = (&'a Twin, Signatures<'static>);

fn list(twins: &[Twin]) -> Vec<Listed<'_>> {
    twins.iter().map(|twin| (twin, twin.signatures())).collect()
}

fn find<'a>(twins: &[Listed<'a>], wanted: &Signatures) -> Result<&'a Twin, String> {
    let mut namesakes = twins.iter().filter(|(_, offered)| offered.keys().eq(wanted.keys()));
    let Some((twin, offered)) = namesakes.next() else {
        let kernels: Vec<_> = wanted.keys().copied().collect();
        let files: Vec<_> = twins.iter().map(|(twin, _)| twin.file).collect();
        return Err(format!(
            "no PTX twin has exactly the kernels {}; the twins are {}",
            kernels.join(", "),
            files.join(", ")
        ));
    };
    if let Some((other, _)) = namesakes.next() {
        return Err(format!("{} and {} have the same kernels; rename one", twin.file, other.file));
    }
    match wanted.iter().find(|&(name, sizes)| offered[name] != *sizes) {
        Some((name, _)) => Err(format!(
            "kernel {name} has other parameters in {} than in the code object; \
             run `cargo xtask twins`",
            twin.file
        )),
        None => Ok(twin),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PTX: &str = "
        .visible .entry none()
        { ret; }
        .visible .entry some(
            .param .u64 .ptr .align 1 some_param_0,
            .param .f32 some_param_1,
            .param .align 4 .b8 some_param_2[12]
        )
        { ld.param.b64 %rd1, [some_param_0]; }";

    fn refusal(twins: &[Twin], wanted: &Signatures) -> String {
        find(&list(twins), wanted).map(|twin| twin.file).unwrap_err()
    }

    #[test]
    fn a_twin_has_the_same_kernels_and_parameters() {
        let twins = [Twin { file: "a.ptx", ptx: PTX }, Twin { file: "b.ptx", ptx: PTX }];
        let mut wanted =
            Signatures::from([("none", vec![]), ("some", [8, 4, 12].map(Some).into())]);
        assert_eq!(find(&list(&twins[..1]), &wanted).unwrap().file, "a.ptx");
        assert!(refusal(&twins, &wanted).contains("a.ptx and b.ptx"));

        wanted.insert("some", [8, 4, 16].map(Some).into());
        assert!(refusal(&twins[..1], &wanted).contains("kernel some has other parameters"));

        wanted.remove("some");
        assert!(refusal(&twins, &wanted).contains("no PTX twin has exactly the kernels none;"));
    }

    #[test]
    fn every_shipped_object_finds_its_twin() {
        if let Err(reason) = check_present() {
            return test_support::skip(&reason);
        }
        for module in hip_kernels::modules() {
            // GCN's builds lack some kernels.
            let objects = module.unpacked().unwrap().into_iter();
            for object in objects.filter(|object| object.target().major() >= 10) {
                assert_eq!(Twin::of(&object).unwrap().file, format!("{}.ptx", module.name()));
            }
        }
    }
}
