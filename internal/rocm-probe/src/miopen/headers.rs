//! MIOpen compiles its kernels with clang, which takes the C++ headers from the newest GCC.

use std::path::{Path, PathBuf};

use hip_sys::internal::newest_first;

use crate::libraries::Loader;
use crate::libraries::packaging::{self, Distribution};
use crate::libraries::version::{self, Release};
use crate::{Finding, Machine, Severity, codes, escape};

/// From this release of ROCm and HIP on, the compiler brings C++ headers of its own.
const SELF_SUFFICIENT: [u32; 2] = [7, 12];

/// One version of GCC, as clang's `Gnu.cpp` finds it.
struct Gcc {
    prefix: PathBuf,
    triple: String,
    /// `lib/gcc/<triple>/<version>` below the prefix.
    folder: PathBuf,
    version: String,
}

/// Whether the MIOpen at `miopen`, which has no link in its path, finds the headers that it needs.
pub(crate) fn check(loader: &Loader, miopen: &Path, hip: &Release) -> Result<(), Finding> {
    let machine @ Machine { root, variables } = loader.machine;
    let [major, minor] = SELF_SUFFICIENT;
    let has_its_own = hip.is_at_least(major, minor)
        || version::rocm_release(root, &version::prefix(miopen))[..] >= SELF_SUFFICIENT[..]
        || packaging::is_nixs(miopen)
        || variables.path("CPLUS_INCLUDE_PATH").is_some();
    if has_its_own {
        return Ok(());
    }
    let (lack, fix) = match newest_gcc(machine) {
        Some(gcc) if gcc.has_headers(machine) => return Ok(()),
        Some(gcc) => {
            let folder = escape(&gcc.folder);
            (format!("those of the newest GCC ({folder}) are not installed"), gcc.advice())
        }
        // A folder with a few of a machine's files says nothing by leaving GCC out.
        None if loader.glibc().is_none() || !root.is_folder("/usr/bin") => return Ok(()),
        None if root.is_folder("/usr/include/c++") => return Ok(()),
        None => (
            "none are installed".to_owned(),
            match Distribution::of(root) {
                Some(Distribution::Debian) => "run `sudo apt install g++`".to_owned(),
                Some(Distribution::Fedora) => "run `sudo dnf install gcc-c++`".to_owned(),
                _ => "install your distribution's package of GCC's C++ compiler".to_owned(),
            },
        ),
    };
    // Between these releases, the kernels that most layers use do without the headers.
    let are_few = hip.is_at_least(5, 6) && hip.is_before(7, 0);
    let kernels = if are_few { "some of MIOpen's kernels" } else { "MIOpen's first kernel" };
    let summary = format!(
        "{kernels} will not compile (\"'type_traits' file not found\", or 'limits'): its compiler \
         needs the C++ headers, and {lack}"
    );
    Err(Finding::new(codes::MIOPEN_HEADERS_MISSING, Severity::Warning, summary, fix))
}

/// Red Hat's toolsets come before the system's own GCC.
fn newest_gcc(machine: &Machine) -> Option<Gcc> {
    let toolsets = newest_first(machine, "/opt/rh".as_ref(), "gcc-toolset-");
    let prefixes = toolsets.iter().map(|toolset| toolset.join("root/usr")).chain(["/usr".into()]);
    let mut all = Vec::from_iter(prefixes.flat_map(|prefix| versions_in(machine, &prefix)));
    // Clang passes over a folder without this file, such as one that only `cpp` has filled.
    let complete = all.iter().position(|gcc| machine.root.exists(gcc.folder.join("crtbegin.o")));
    (!all.is_empty()).then(|| all.swap_remove(complete.unwrap_or(0)))
}

/// The versions of GCC for this kind of processor below `prefix`, newest first.
fn versions_in(Machine { root, .. }: &Machine, prefix: &Path) -> Vec<Gcc> {
    let is_native = |name: &str| name.starts_with(std::env::consts::ARCH) && name.contains("linux");
    let mut all = Vec::new();
    for gcc in ["lib/gcc", "lib64/gcc"].map(|folder| prefix.join(folder)) {
        for triple in root.list(&gcc, is_native).unwrap_or_default() {
            let is_version = |name: &str| !version::numbers(name).is_empty();
            let versions = root.list(gcc.join(&triple), is_version).unwrap_or_default();
            all.extend(versions.iter().map(|version| Gcc {
                prefix: prefix.to_owned(),
                triple: escape(&triple),
                folder: gcc.join(&triple).join(version),
                version: escape(version),
            }));
        }
    }
    all.sort_by_key(|gcc| std::cmp::Reverse(version::numbers(&gcc.version)));
    all
}

impl Gcc {
    fn major(&self) -> u32 {
        version::numbers(&self.version).first().copied().unwrap_or_default()
    }

    fn has_headers(&self, machine: &Machine) -> bool {
        let Gcc { prefix, triple, folder, version } = self;
        let places = [
            prefix.join("include/c++").join(version),
            prefix.join(triple).join("include/c++").join(version),
            folder.join("include/c++"),
            folder.join(format!("include/g++-v{version}")),
            folder.join(format!("include/g++-v{}", self.major())),
        ];
        places.iter().any(|place| machine.root.is_folder(place))
    }

    /// The triple tells whose package this GCC is.
    fn advice(&self) -> String {
        let major = self.major();
        match self.triple.split_once('-').unwrap_or_default().1 {
            "linux-gnu" => format!("run `sudo apt install libstdc++-{major}-dev`"),
            "redhat-linux" if self.prefix.starts_with("/opt/rh") => {
                format!("run `sudo dnf install gcc-toolset-{major}-libstdc++-devel`")
            }
            "redhat-linux" => "run `sudo dnf install libstdc++-devel`".to_owned(),
            _ => format!("install your distribution's package of the C++ compiler of GCC {major}"),
        }
    }
}
