//! What the file system that a path is on allows.

use std::path::{Path, PathBuf};

use super::{Attempt, Fault, Root, os};

/// Each list of mounts, with the fields that hold the mount point and its options.
const LISTS: [(&str, usize, usize); 3] =
    [("/proc/self/mounts", 1, 3), ("/proc/mounts", 1, 3), ("/proc/self/mountinfo", 4, 5)];

/// The mount points in the order of mounting, each with whether it is `noexec`.
pub(super) type Mounts = Vec<(PathBuf, bool)>;

impl Root {
    /// Whether the kernel refuses to map code from `file`, whose path has no link in it.
    ///
    /// A capture keeps the refusal, since the list of mounts would tell too much.
    pub(crate) fn is_on_noexec_mount(&self, file: &Path) -> bool {
        let map = || {
            let mounts = self.mounts.get_or_init(|| read(&self.untraced())).iter();
            let above = mounts.filter(|(point, _)| file.starts_with(point));
            match above.max_by_key(|(point, _)| point.as_os_str().len()) {
                Some((_, true)) => Err(Fault::NOT_PERMITTED),
                _ => Ok(()),
            }
        };
        self.attempt(Attempt::Open, file, map).is_err()
    }

    /// Whether `folder` is, or would be made, on a file system that MIOpen takes for a network's.
    pub(crate) fn is_networked(&self, folder: &Path) -> bool {
        /// NFS, SMB, SMB2, CIFS, Coda, OCFS2, AFS, Lustre and Ceph, as in its `expanduser.cpp`.
        const MAGIC_NUMBERS: [u32; 9] = [
            0x6969,
            0x517b,
            0xfe53_4d42,
            0xff53_4d42,
            0x7375_7245,
            0x7461_636f,
            0x5346_414f,
            0x0bd0_0bd0,
            0x00c3_6400,
        ];
        let kind = || folder.ancestors().find_map(os::file_system_type);
        self.is_live() && kind().is_some_and(|kind| MAGIC_NUMBERS.contains(&kind))
    }
}

fn read(root: &Root) -> Mounts {
    let mounts = LISTS.iter().find_map(|&(file, point, options)| {
        let mount = |line: &str| {
            let fields = Vec::from_iter(line.split(' '));
            let is_noexec = fields.get(options)?.split(',').any(|option| option == "noexec");
            Some((fields[point].replace(r"\040", " ").into(), is_noexec))
        };
        Some(root.text(file).ok()?.lines().filter_map(mount).collect())
    });
    mounts.unwrap_or_default()
}
