//! An apt with its own sources, lists and package status, which only ever downloads.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;

const MIRROR_VARIABLE: &str = "XTASK_DEBIAN_MIRROR";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

pub struct Apt {
    state: PathBuf,
    suites: &'static [&'static str],
}

impl Apt {
    /// Sets up the folder `state` and downloads the package lists of `suites` into it.
    pub fn update(state: &Path, suites: &'static [&'static str]) -> Result<Apt> {
        for folder in ["lists/partial", "cache/archives/partial", "empty"] {
            fs::create_dir_all(state.join(folder))
                .with_context(|| format!("cannot create {}", state.display()))?;
        }
        let mirror = mirror()?;
        let sources: String = suites
            .iter()
            .map(|suite| {
                format!("deb [signed-by={KEYRING} target=Packages] {mirror} {suite} main\n")
            })
            .collect();
        fs::write(state.join("sources.list"), sources)?;
        // With nothing recorded as installed, apt resolves dependencies all the way to libc.
        fs::write(state.join("status"), "")?;
        fs::write(state.join("apt.conf"), configuration(state))?;

        let apt = Apt { state: state.to_owned(), suites };
        process::output(apt.command("apt-get").args(["update", "--error-on=any"]))?;
        Ok(apt)
    }

    /// Debian's full version of `package` whose upstream part is `upstream`.
    pub fn find_version(&self, package: &str, upstream: &str) -> Result<String> {
        let listing = process::output(self.command("apt-cache").args(["madison", package]))?;
        select_version(&String::from_utf8(listing)?, upstream).with_context(|| {
            format!("cannot fetch {package} from Debian {}", self.suites.join(" or "))
        })
    }

    /// Unpacks one package, without its dependencies, into `destination`.
    pub fn unpack(&self, package: &str, version: &str, destination: &Path) -> Result<()> {
        let downloads = tempfile::tempdir_in(&self.state)?;
        let request = format!("{package}={version}");
        process::output(
            self.command("apt-get").current_dir(&downloads).args(["download", &request]),
        )?;
        for archive in fs::read_dir(&downloads)? {
            extract(&archive?.path(), destination)?;
        }
        Ok(())
    }

    /// Downloads a package and all that it depends on, and gives the archives.
    pub fn download_with_dependencies(&self, package: &str, version: &str) -> Result<Vec<PathBuf>> {
        let mut install = self.command("apt-get");
        install.args(["install", "--yes", "--download-only", "--no-install-recommends"]);
        install.args(["--target-release", self.suites[0], &format!("{package}={version}")]);
        // Archives that an earlier run left may be of other versions.
        self.clean()?;
        process::output(&mut install)?;
        let mut archives = Vec::new();
        for entry in fs::read_dir(self.state.join("cache/archives"))? {
            archives.push(entry?.path());
        }
        archives.retain(|path| path.extension().is_some_and(|extension| extension == "deb"));
        archives.sort();
        Ok(archives)
    }

    /// Deletes the downloaded archives.
    pub fn clean(&self) -> Result<()> {
        process::output(self.command("apt-get").arg("clean")).map(drop)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.arg("--config-file").arg(self.state.join("apt.conf"));
        command
    }
}

pub fn extract(archive: &Path, destination: &Path) -> Result<()> {
    process::output(Command::new("dpkg").arg("-x").arg(archive).arg(destination)).map(drop)
}

/// The name and the version of the package in `archive`.
pub fn identify(archive: &Path) -> Result<(String, String)> {
    let line = process::output(Command::new("dpkg-deb").arg("--show").arg(archive))?;
    let line = String::from_utf8(line)?;
    let (name, version) = line.trim().split_once('\t').context("dpkg-deb gave no version")?;
    Ok((name.into(), version.into()))
}

/// Read after the machine's own configuration, so proxies carry over. Its hooks must not.
fn configuration(state: &Path) -> String {
    let state = state.display();
    format!(
        r#"Dir::Etc::SourceList "{state}/sources.list";
Dir::Etc::SourceParts "{state}/empty";
Dir::Etc::Preferences "{state}/empty/preferences";
Dir::Etc::PreferencesParts "{state}/empty";
Dir::State "{state}";
Dir::State::Lists "{state}/lists";
Dir::State::status "{state}/status";
Dir::Cache "{state}/cache";
#clear APT::Default-Release;
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"#
    )
}

/// The Debian mirror that this machine's apt uses.
fn mirror() -> Result<String> {
    if let Ok(mirror) = std::env::var(MIRROR_VARIABLE) {
        return Ok(mirror);
    }
    let query = ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"];
    let mirrors = String::from_utf8(process::output(Command::new("apt-get").args(query))?)?;
    mirrors.lines().next().map(str::to_owned).with_context(|| {
        format!(
            "apt knows no Debian mirror: run `apt-get update`, or set {MIRROR_VARIABLE} to the \
             address of one"
        )
    })
}

/// Picks from the `name | version | source` lines of `apt-cache madison`.
fn select_version(listing: &str, upstream: &str) -> Result<String> {
    let offered: Vec<&str> =
        listing.lines().filter_map(|line| line.split('|').nth(1)).map(str::trim).collect();
    let matching =
        offered.iter().find(|version| version.split(['-', '+']).next() == Some(upstream));
    matching.map(|version| (*version).to_owned()).with_context(|| {
        format!(
            "version {upstream} has moved on, and the versions on offer are {offered:?}: update \
             RELEASES in tools/xtask/src/releases/mod.rs, and run `cargo xtask bindings`"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::select_version;

    const LISTING: &str = "\
libamdhip64-dev | 7.2.41-1~exp2 | mirror experimental/main amd64 Packages
libamdhip64-dev |    6.4.3-5 | mirror sid/main amd64 Packages
";

    #[test]
    fn any_debian_revision_matches() {
        assert_eq!(select_version(LISTING, "6.4.3").unwrap(), "6.4.3-5");
    }

    #[test]
    fn a_moved_version_lists_what_is_on_offer() {
        let message = select_version(LISTING, "7.2.4").unwrap_err().to_string();
        assert!(message.contains(r#"["7.2.41-1~exp2", "6.4.3-5"]"#), "{message}");
    }
}
