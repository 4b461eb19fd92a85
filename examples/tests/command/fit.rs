//! The single-file example.

use crate::support::Folder;

#[test]
fn the_network_learns_the_sine() {
    let printed = Folder::new("fit").run("").assert_succeeded().stdout;
    let errors = printed.lines().filter_map(|line| line.split_once("error ")?.1.parse().ok());
    let errors: Vec<f64> = errors.collect();
    assert!(matches!(errors[..], [first, .., last] if first > 0.1 && last < 0.001), "{printed}");
}
