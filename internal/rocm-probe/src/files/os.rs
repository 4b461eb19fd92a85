//! What only Unix can do. Elsewhere the crate builds, and finds no GPU.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// The user and groups of this process.
#[derive(Default)]
pub(crate) struct Credentials {
    pub(crate) user: u32,
    pub(crate) groups: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Inode {
    pub(crate) mode: u32,
    pub(crate) user: u32,
    pub(crate) group: u32,
    pub(crate) is_character_device: bool,
}

#[cfg(unix)]
mod unix {
    use std::os::unix::ffi::OsStringExt;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    use rustix::fs::{Access, Mode, OFlags};
    use rustix::process;

    use super::*;

    pub(crate) use std::os::unix::fs::symlink;

    pub(crate) fn string_from(bytes: &[u8]) -> OsString {
        OsString::from_vec(bytes.to_vec())
    }

    /// Never waits, not even for the other end of a pipe.
    pub(crate) fn open(path: &Path, for_writing: bool) -> io::Result<File> {
        let access = if for_writing { OFlags::RDWR } else { OFlags::RDONLY };
        let flags = access | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
    }

    pub(crate) fn may_create_in(folder: &Path) -> io::Result<()> {
        Ok(rustix::fs::access(folder, Access::WRITE_OK | Access::EXEC_OK)?)
    }

    /// The magic number of the file system that `path` is on.
    pub(crate) fn file_system_type(path: &Path) -> Option<u32> {
        // The field's type differs between systems, and the numbers have 32 bits.
        rustix::fs::statfs(path).ok().map(|system| system.f_type as _)
    }

    pub(crate) fn credentials() -> Credentials {
        let groups = process::getgroups().unwrap_or_default().into_iter();
        let groups = groups.chain([process::getegid()]).map(|group| group.as_raw()).collect();
        Credentials { user: process::geteuid().as_raw(), groups }
    }

    pub(crate) fn inode(metadata: &Metadata) -> Inode {
        Inode {
            mode: metadata.mode() & 0o777,
            user: metadata.uid(),
            group: metadata.gid(),
            is_character_device: metadata.file_type().is_char_device(),
        }
    }
}

#[cfg(not(unix))]
mod other {
    use super::*;

    pub(crate) fn symlink(_target: &Path, _link: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn string_from(bytes: &[u8]) -> OsString {
        String::from_utf8_lossy(bytes).into_owned().into()
    }

    pub(crate) fn open(path: &Path, for_writing: bool) -> io::Result<File> {
        File::options().read(true).write(for_writing).open(path)
    }

    pub(crate) fn may_create_in(folder: &Path) -> io::Result<()> {
        folder.metadata().map(drop)
    }

    pub(crate) fn file_system_type(_path: &Path) -> Option<u32> {
        None
    }

    pub(crate) fn credentials() -> Credentials {
        Credentials::default()
    }

    pub(crate) fn inode(_metadata: &Metadata) -> Inode {
        Inode::default()
    }
}

#[cfg(not(unix))]
pub(crate) use other::*;
#[cfg(unix)]
pub(crate) use unix::*;
