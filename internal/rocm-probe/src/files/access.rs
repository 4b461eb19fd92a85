//! What this user may do: open a device node, or make a folder.

use std::path::Path;

use super::resolve::LastLink;
use super::{Attempt, Fault, Membership, Ownership, Root, os};

impl Root {
    /// Opens the node as the runtime does, and closes it. The mode alone would miss access lists,
    /// cgroups, security modules and the driver's own refusals.
    pub(crate) fn open_device(&self, path: &Path) -> Result<(), Fault> {
        self.attempt(Attempt::Open, path, || {
            let on_disk = self.locate(path, LastLink::Follow)?;
            let metadata = on_disk.metadata()?;
            let is_stand_in = metadata.is_file() && !self.is_live();
            if is_stand_in && self.record.is_some() {
                return Ok(());
            }
            match os::open(&on_disk, true).map_err(Fault::from) {
                Ok(_) if self.is_sealed(&metadata) => Err(Fault::DENIED),
                Ok(_) if is_stand_in || os::inode(&metadata).is_character_device => Ok(()),
                Ok(_) => Err(Fault::NotADevice),
                // A real node opens for writing on a read-only file system too.
                Err(Fault::READ_ONLY) if is_stand_in => match self.ownership(path) {
                    Some(node) if !node.lets_the_user_in() && os::credentials().user != 0 => {
                        Err(Fault::DENIED)
                    }
                    _ => Ok(()),
                },
                Err(fault) => Err(fault),
            }
        })
    }

    pub(crate) fn ownership(&self, path: &Path) -> Option<Ownership> {
        let ownership = match self.record() {
            Some(record) => record.owners.get(path)?.clone(),
            None => self.untraced().read_ownership(path)?,
        };
        self.trace(|trace| _ = trace.record.owners.insert(path.to_owned(), ownership.clone()));
        Some(ownership)
    }

    /// Whether the user can write in `folder`, after making it if need be. Nothing is created.
    pub(crate) fn check_writable(&self, folder: &Path, is_default: bool) -> Result<(), Fault> {
        self.attempt(Attempt::Write, folder, || {
            let root = self.untraced();
            let nearest = folder.ancestors().find(|path| root.exists(path));
            let nearest = nearest.unwrap_or(Path::new("."));
            // A folder that leaves out the home or `/tmp` says nothing about them.
            let is_left_out = is_default && !self.is_live() && nearest == Path::new("/");
            if is_left_out || self.record.is_some() {
                return Ok(());
            }
            let on_disk = root.locate(nearest, LastLink::Follow)?;
            match on_disk.metadata()? {
                metadata if !metadata.is_dir() => Err(Fault::NOT_A_FOLDER),
                metadata if self.is_sealed(&metadata) => Err(Fault::DENIED),
                _ => Ok(os::may_create_in(&on_disk)?),
            }
        })
    }

    /// Whether `folder`, which nothing will make, exists. As for writing, only its absence from a
    /// folder that has its parent counts.
    pub(crate) fn check_present(&self, folder: &Path) -> Result<(), Fault> {
        self.attempt(Attempt::Write, folder, || {
            let root = self.untraced();
            let has_parent = |parent: &Path| parent != Path::new("/") && root.exists(parent);
            let is_told = self.is_live() || folder.parent().is_some_and(has_parent);
            let is_absent = is_told && self.record.is_none() && !root.exists(folder);
            if is_absent || folder.as_os_str().is_empty() { Err(Fault::ABSENT) } else { Ok(()) }
        })
    }

    /// The name of this process's user on the machine.
    pub(crate) fn user_name(&self) -> Option<String> {
        self.untraced().account("/etc/passwd", os::credentials().user)?.into_iter().next()
    }

    fn read_ownership(&self, path: &Path) -> Option<Ownership> {
        let inode = os::inode(&self.locate(path, LastLink::Follow).ok()?.metadata().ok()?);
        let credentials = os::credentials();
        let group = self.account("/etc/group", inode.group).unwrap_or_default();
        let is_listed =
            |user: String| group.get(3).is_some_and(|all| all.split(',').any(|one| one == user));
        let membership = if credentials.user == inode.user {
            Membership::Owner
        } else if credentials.groups.contains(&inode.group) {
            Membership::Member
        } else if self.user_name().is_some_and(is_listed) {
            Membership::AfterLogin
        } else {
            Membership::Outsider
        };
        let group_name = group.into_iter().next().filter(|name| (1..=64).contains(&name.len()));
        Some(Ownership { mode: inode.mode, group_id: inode.group, group_name, membership })
    }

    /// The fields of the line for `id` in `/etc/passwd` or `/etc/group`.
    fn account(&self, file: &str, id: u32) -> Option<Vec<String>> {
        let text = self.text(file).ok()?;
        let line = text.lines().find(|line| line.split(':').nth(2) == Some(&id.to_string()))?;
        Some(line.split(':').map(str::to_owned).collect())
    }
}
