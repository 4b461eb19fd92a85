//! Fake installations for the loaders' tests. A loader keeps what it loads and reads the
//! environment, so each case runs in a child process.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const CHILD: &str = "LOADER_TEST_CHILD";
const MARK: &str = "<<outcome>>";

/// The least that passes for a HIP runtime, in C. `MAJOR` must be defined.
pub const FAKE_HIP: &str = "int hipInit(unsigned flags) { return 0; }
    int hipGetDeviceCount(int *count) { return 100; }
    int hipMalloc() { return 100; }
    int hipRuntimeGetVersion(int *version) { *version = MAJOR * 10000000; return 0; }";

/// A folder of fake installations.
pub struct Machine {
    root: tempfile::TempDir,
    compiler: PathBuf,
}

impl Machine {
    /// In the child process, reports `child`'s result. In the parent, runs `parent`.
    pub fn case(child: impl FnOnce(&Path) -> String, parent: impl FnOnce(Machine)) {
        if let Some(root) = std::env::var_os(CHILD) {
            println!("{MARK}{}{MARK}", child(Path::new(&root)));
        } else if let Some(compiler) = crate::tool("cc") {
            // Without links, as the kernel names the files that are mapped.
            let root = tempfile::tempdir_in(std::env::temp_dir().canonicalize().unwrap()).unwrap();
            parent(Machine { root, compiler });
        }
    }

    /// The full path of a file of this machine. Its folder is created.
    pub fn path(&self, relative: &str) -> PathBuf {
        let path = self.root.path().join(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    /// Builds a library from C, with its file's name as its soname.
    pub fn compile(&self, file: &str, source: &str, flags: &[&str]) {
        let (library, source_file) = (self.path(file), self.path("source.c"));
        fs::write(&source_file, source).unwrap();
        let soname = format!("-Wl,-soname,{}", library.file_name().unwrap().display());
        let mut cc = Command::new(&self.compiler);
        cc.current_dir(&self.root).args(["-shared", "-fPIC", &soname]).arg(source_file).args(flags);
        assert!(cc.arg("-o").arg(library).status().unwrap().success());
    }

    /// Builds [`FAKE_HIP`].
    pub fn install_hip(&self, file: &str, major: u32) {
        self.compile(file, FAKE_HIP, &[&format!("-DMAJOR={major}")]);
    }

    /// What the calling test's `child` returns in a process with only `variables`, started in this
    /// machine's folder. In the variables, and in the result, `~` stands for that folder.
    pub fn run(&self, variables: &[(&str, &str)]) -> String {
        let root = self.root.path().to_str().unwrap();
        let test = std::thread::current().name().unwrap().to_owned();
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", &test, "--nocapture"])
            .current_dir(root)
            .env_clear()
            .envs(variables.iter().map(|(name, value)| (name, value.replace('~', root))))
            .env(CHILD, root)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().split(MARK).nth(1).unwrap().replace(root, "~")
    }
}
