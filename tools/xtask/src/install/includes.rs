//! Finds source that includes a file from outside its archive, even under a `cfg` that is off.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{TokenStream, TokenTree};

const MACROS: [&str; 3] = ["include", "include_bytes", "include_str"];

pub fn check(archive: &Path, file: &Path) -> Result<()> {
    let tokens = fs::read_to_string(file)?.parse();
    let tokens = tokens.map_err(|error| anyhow!("cannot read {}: {error}", file.display()))?;
    let (archive, beside) = (archive.canonicalize()?, file.parent().context("it is a file")?);
    for path in included(tokens) {
        ensure!(
            beside.join(&path).canonicalize().is_ok_and(|found| found.starts_with(&archive)),
            "{} includes {path:?}, which is not in the archive",
            file.display()
        );
    }
    Ok(())
}

/// Each included path or, where it is made by `concat!`, the folder that it starts with.
fn included(tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut paths = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        match &tokens[..index] {
            [.., TokenTree::Ident(name), TokenTree::Punct(bang)]
                if bang.as_char() == '!' && MACROS.iter().any(|known| name == known) =>
            {
                paths.extend(path_in(group.stream()));
            }
            _ => paths.extend(included(group.stream())),
        }
    }
    paths
}

fn path_in(argument: TokenStream) -> Option<String> {
    let text = |token: TokenTree| Some(syn::parse2::<syn::LitStr>(token.into()).ok()?.value());
    argument.into_iter().find_map(|token| match token {
        TokenTree::Group(parts) => {
            let start = text(parts.stream().into_iter().next()?)?;
            Some(start.rsplit_once('/')?.0.to_owned())
        }
        literal => text(literal),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_in_the_archive_may_be_included() {
        let outside = tempfile::tempdir().unwrap();
        let archive = outside.path().join("archive");
        fs::create_dir_all(archive.join("src")).unwrap();
        fs::write(outside.path().join("README.md"), "").unwrap();
        fs::write(archive.join("data.bin"), "").unwrap();
        for (source, is_allowed) in [
            (r#"const A: &[u8] = include_bytes!("../data.bin");"#, true),
            (r#"fn a() { include_bytes!(concat!("../da", $name)); }"#, true),
            (r#"/// include_str!("../../README.md")"#, true),
            (r#"#[cfg(doctest)] #[doc = include_str!("../../README.md")] struct A;"#, false),
            (r#"fn a() { include_str!(concat!("../../", $name)); }"#, false),
            (r#"mod a { include!("../tests/left_out.rs"); }"#, false),
        ] {
            let file = archive.join("src/lib.rs");
            fs::write(&file, source).unwrap();
            assert_eq!(check(&archive, &file).is_ok(), is_allowed, "{source}");
        }
    }
}
