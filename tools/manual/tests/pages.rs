//! What must hold of every page.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
struct Page {
    anchors: Vec<String>,
    links: Vec<String>,
    languages: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Page {
        Page::parse(&fs::read_to_string(path).unwrap())
    }

    fn parse(text: &str) -> Page {
        let (mut page, mut heading) = (Page::default(), None);
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. }) => heading = Some(String::new()),
                Event::Text(words) | Event::Code(words) => {
                    heading.iter_mut().for_each(|heading| heading.push_str(&words));
                }
                Event::End(TagEnd::Heading(_)) => page.anchors.extend(heading.take().map(anchor)),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    page.languages.push(language.into_string());
                }
                _ => {}
            }
        }
        page
    }
}

/// As GitHub makes it.
fn anchor(heading: String) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    String::from_iter(heading.to_lowercase().chars().filter(is_kept)).replace(' ', "-")
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

fn pages() -> Vec<PathBuf> {
    let folders =
        ["docs", "docs/internals"].map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages.chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name))).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked_to() {
    let (mut broken, mut reached) = (Vec::new(), BTreeSet::from([root().join("README.md")]));
    for path in pages() {
        for link in Page::read(&path).links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = |target: &PathBuf| {
                anchor.is_empty() || Page::read(target).anchors.iter().any(|each| each == anchor)
            };
            match target.canonicalize().ok().filter(has_anchor) {
                Some(target) => reached.extend(Some(target).filter(|target| *target != path)),
                None => broken.push(format!("{}: {link}", path.display())),
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    let orphans = Vec::from_iter(pages().into_iter().filter(|page| !reached.contains(page)));
    assert!(orphans.is_empty(), "{orphans:#?}");
}

/// A crate includes a page through a symbolic link in its `src/guide`, after that folder's `links.md`.
/// Rustdoc checks the paths in there, but would let a link to a `.md` file or to a wrong anchor pass.
#[test]
fn a_page_that_a_crate_includes_has_each_link_redirected() {
    for folder in ["hip-build", "hip-nn", "hip-rs", "miopen-rs", "sim/hip-sim"] {
        let guide = root().join(folder).join("src/guide");
        let redirections = fs::read_to_string(guide.join("links.md")).unwrap();
        let files = fs::read_dir(&guide).unwrap().map(|entry| entry.unwrap().path());
        let included = Vec::from_iter(files.filter(|file| file.is_symlink()));
        assert!(!included.is_empty(), "{folder} includes no page");
        for path in included {
            let text = fs::read_to_string(&path).unwrap();
            let in_rustdoc = Page::parse(&format!("{redirections}{text}")).links;
            for (link, redirected) in Page::parse(&text).links.iter().zip(in_rustdoc) {
                let (file, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
                let module = file.trim_end_matches(".md").replace('-', "_");
                assert!(
                    file.is_empty()
                        || link.contains("://")
                        || redirected == "crate::guide#other-pages"
                        || redirected.ends_with(&format!("::guide::{module}{anchor}")),
                    "{}: write the link to {link} as [text][label], and define the label both in \
                     the page and in links.md",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn all_rust_is_compiled() {
    let doctests =
        [include_str!("../src/lib.rs"), include_str!("../../../frameworks/burn/src/lib.rs")]
            .concat();
    for path in pages().iter().filter(|path| !path.ends_with("custom-kernels.md")) {
        let name = path.strip_prefix(root()).unwrap().to_str().unwrap();
        for language in Page::read(path).languages.iter().filter(|each| each.starts_with("rust")) {
            assert!(doctests.contains(&format!("/{name}\"")), "{name} is not in src/lib.rs");
            assert!(!language.contains("ignore"), "{name} has code that is not compiled");
        }
    }
}
