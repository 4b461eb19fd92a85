//! Installs the crates as a user would: outside the checkout, and with only Rust and a linker.

mod archives;
mod doctor;
mod includes;
mod program;
mod readme;
mod source;
mod user;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::{tree, workspace};
use source::Source;
use user::User;

#[derive(Args)]
pub struct Arguments {
    /// Work in this folder and keep it, so that another run builds less.
    #[arg(long)]
    folder: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = std::path::absolute(arguments.folder.as_deref().unwrap_or(temporary.path()))?;
    ensure!(
        !folder.starts_with(tree::root()),
        "{} is inside the checkout, whose settings a user would not have: choose another --folder",
        folder.display()
    );
    let user = User::new(&folder)?;
    let mut shipped = workspace::members()?;
    shipped.retain(workspace::Package::is_shipped);

    let archives = Source::archives(&archives::unpack(&shipped, &user)?, &user)?;
    for source in [Source::git()?, archives] {
        program::check(&user, &source, &shipped)?;
        doctor::check(&user, &source)?;
    }
    Ok(())
}
