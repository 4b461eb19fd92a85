//! Who may use a device node.

/// A device node's mode and group, and how the user stands to them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ownership {
    pub(crate) mode: u32,
    pub(crate) group_id: u32,
    pub(crate) group_name: Option<String>,
    pub(crate) membership: Membership,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Membership {
    Owner,
    Member,
    /// `/etc/group` lists the user, but the session began before that.
    AfterLogin,
    Outsider,
}

impl Ownership {
    pub(crate) fn lets_the_user_in(&self) -> bool {
        let shift = match self.membership {
            Membership::Owner => 6,
            Membership::Member => 3,
            Membership::AfterLogin | Membership::Outsider => 0,
        };
        self.mode >> shift & 0o6 == 0o6
    }

    pub(crate) fn lets_the_group_in(&self) -> bool {
        self.mode & 0o060 == 0o060
    }
}
