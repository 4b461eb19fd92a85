//! Replaces the names of users and of the host, in the same way wherever they occur.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::Machine;
use crate::files::os;
use crate::variables::IDENTITIES;

/// The folders whose entries are named after users.
const HOMES: [&str; 3] = ["home", "Users", "media"];

/// A user may be called `dev` and a host `rocm`. Such a word tells nothing and the diagnosis needs
/// it, so it is replaced only as the name of a home.
const ORDINARY_WORDS: &str = "amd amdgpu boot cache conf config container core current d dev \
    docker dri drivers dxg etc firejail flatpak gnu hip home host id ids include incus info io kfd \
    kubepods kubernetes ld lib libdrm library linux local lxc lxd manager meta miopen modprobe \
    newroot nix nspawn null opt packages podman python render rocblas rocm root run scope sdk \
    secrets service session share singularity site slurm snap so spack store systemd tmp torch user \
    usr var version video wsl x86 yaml";

/// No folder, user or host has a longer name.
const LONGEST_NAME: usize = 255;

#[derive(Default)]
pub(super) struct Names {
    aliases: HashMap<Vec<u8>, String>,
    /// With these, finding the name at some place costs the same however many names there are.
    lengths: BTreeSet<usize>,
    /// How many users and hosts there are.
    counts: HashMap<&'static str, usize>,
}

impl Names {
    /// The machine's own names, and those of any home folder that `texts` mention.
    pub(super) fn find<'a>(machine: &Machine, texts: impl Iterator<Item = &'a OsStr>) -> Names {
        let (root, variables) = (machine.root.untraced(), &machine.variables);
        let mut names = Names::default();
        let home = variables.path("HOME").and_then(Path::file_name);
        let user = root.user_name().map(OsString::from);
        home.into_iter().chain(user.as_deref()).for_each(|name| names.add(name, "user"));

        let files = ["/proc/sys/kernel/hostname", "/etc/hostname"];
        let mut hosts = Vec::from_iter(files.iter().filter_map(|file| root.text(file).ok()));
        hosts.extend(variables.get("HOSTNAME").map(|name| name.to_string_lossy().into_owned()));
        for host in hosts.iter().map(|host| host.trim()) {
            for name in host.split('.').take(1).chain([host]) {
                names.add(name.as_ref(), "host");
            }
        }
        IDENTITIES.iter().filter_map(|name| variables.get(name)).for_each(|n| names.add(n, "user"));

        for text in texts {
            let steps = text.as_encoded_bytes().split(|byte| b"/:;\n".contains(byte));
            for pair in steps.collect::<Vec<_>>().windows(2) {
                if HOMES.iter().any(|home| home.as_bytes() == pair[0]) && !pair[1].starts_with(b".")
                {
                    names.add(&os::string_from(pair[1]), "user");
                }
            }
        }
        names
    }

    fn add(&mut self, name: &OsStr, kind: &'static str) {
        let name = name.as_encoded_bytes();
        // A short number would also match versions and indices.
        let is_telling = name.len() > 4 || !name.iter().all(u8::is_ascii_digit);
        if is_telling && name.len() <= LONGEST_NAME && !self.aliases.contains_key(name) {
            let count = self.counts.entry(kind).or_default();
            *count += 1;
            let alias = if *count == 1 { kind.to_owned() } else { format!("{kind}{count}") };
            self.aliases.insert(name.to_vec(), alias);
            self.lengths.insert(name.len());
        }
    }

    pub(super) fn replace(&self, text: impl AsRef<OsStr>) -> OsString {
        let text = text.as_ref().as_encoded_bytes();
        let (mut replaced, mut at) = (Vec::new(), 0);
        while at < text.len() {
            let longest_first = self.lengths.range(..=text.len() - at).rev();
            let found = longest_first
                .filter_map(|&length| self.aliases.get_key_value(&text[at..at + length]))
                .find(|(name, _)| is_name_at(text, at, name));
            replaced.extend(found.map_or(&text[at..=at], |(_, alias)| alias.as_bytes()));
            at += found.map_or(1, |(name, _)| name.len());
        }
        os::string_from(&replaced)
    }

    pub(super) fn replace_in_text(&self, text: &str) -> String {
        self.replace(text).to_string_lossy().into_owned()
    }
}

fn is_name_at(text: &[u8], at: usize, name: &[u8]) -> bool {
    let (before, rest) = text.split_at(at);
    let Some(after) = rest.strip_prefix(name) else { return false };
    // `ada2` gives Ada away, but `x86_64` does not give away a user called x.
    let joins = |byte: &u8| byte.is_ascii_alphabetic() || name.len() < 3 && byte.is_ascii_digit();
    if before.last().is_some_and(joins) || after.first().is_some_and(joins) {
        return false;
    }
    let is_ordinary =
        name.starts_with(b"gfx") || ORDINARY_WORDS.split(' ').any(|word| word.as_bytes() == name);
    !is_ordinary || HOMES.iter().any(|home| before.ends_with(format!("/{home}/").as_bytes()))
}
