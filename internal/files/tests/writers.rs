//! Several writers of one file, and what a killed one leaves behind.

use std::fs;
use std::io::Write;
use std::path::Path;

use hip_files::{Claim, Draft, is_same_file, replace};

fn count(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn a_draft_removes_an_abandoned_one_and_spares_one_that_is_being_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    let mut slow = Draft::new(&path).unwrap();
    slow.write_all(b"slow").unwrap();
    fs::write(folder.path().join(".model.1.tmp"), "half of a killed writer's").unwrap();

    replace(&path, |file| file.write_all(b"fast")).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"fast");
    slow.commit().unwrap();
    assert_eq!((fs::read(&path).unwrap(), count(folder.path())), (b"slow".to_vec(), 1));
}

#[test]
fn the_longest_name_can_be_claimed_and_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("n".repeat(255));
    let _claim = Claim::new(&path).unwrap();
    replace(&path, |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
}

#[test]
fn a_claim_outlasts_saves_and_ends_when_it_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    fs::write(folder.path().join(".model.lock"), "").unwrap();
    let claim = Claim::new(&path).unwrap();
    replace(&path, |file| file.write_all(b"new")).unwrap();
    assert!(Claim::new(&path).unwrap_err().to_string().contains("another run"));
    Claim::new(&folder.path().join("other")).unwrap();
    drop(claim);
    assert_eq!(count(folder.path()), 1);
    Claim::new(&path).unwrap();
}

#[cfg(unix)]
#[test]
fn a_file_is_known_by_any_spelling_or_link_even_before_it_exists() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("inner")).unwrap();
    symlink("model", at("link")).unwrap();
    symlink(".", at("here")).unwrap();
    let _claim = Claim::new(&at("model")).unwrap();
    for _ in ["absent", "present"] {
        for name in ["./model", "inner/../model", "link", "here/link"] {
            assert!(is_same_file(&at("model"), &at(name)), "{name}");
            Claim::new(&at(name)).unwrap_err();
        }
        assert!(!is_same_file(&at("model"), &at("inner/model")));
        ["model", "inner/model"].map(at).iter().for_each(|path| fs::write(path, "same").unwrap());
    }
    fs::hard_link(at("model"), at("hard")).unwrap();
    assert!(is_same_file(&at("model"), &at("hard")));
}

#[cfg(unix)]
#[test]
fn a_link_in_the_place_of_a_draft_is_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("precious"), "kept").unwrap();
    std::os::unix::fs::symlink("precious", at(".model.0.tmp")).unwrap();
    replace(&at("model"), |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read(at(".model.0.tmp")).unwrap(), b"kept");
}
