//! Builds machines as a stranger would: with the commands in `docs/doctor.md`, and nothing else.

use std::process::Command;

use crate::support::Folder;

/// The `sh` blocks of the section on folders. The first builds a machine, and each other breaks it.
fn documented_scripts() -> Vec<&'static str> {
    let page = include_str!("../../../docs/doctor.md");
    let (_, section) = page.split_once("\n## A folder for `--root`\n").unwrap();
    let section = section.split("\n## ").next().unwrap();
    section.split("```sh\n").skip(1).filter_map(|block| block.split("```").next()).collect()
}

#[test]
fn the_documented_folders_give_the_documented_findings() {
    let (Some(sh), Some(_)) = (test_support::tool("sh"), test_support::tool("cc")) else { return };
    let scripts = documented_scripts();
    assert!(scripts.len() > 3);
    for (index, script) in scripts.iter().enumerate() {
        let folder = Folder::new();
        let whole = if index == 0 { script.to_string() } else { [scripts[0], script].concat() };
        let built = Command::new(&sh).args(["-ec", &whole]).current_dir(folder.path()).status();
        assert!(built.unwrap().success(), "{script}");

        let report = folder.run(&["--json", "--root", "machine"]).json();
        let findings = report["findings"].as_array().unwrap().iter();
        let alarms = findings.filter(|finding| finding["severity"] != "note");
        let codes = Vec::from_iter(alarms.map(|finding| finding["code"].as_str().unwrap()));
        // Each script that breaks the machine starts with a comment that ends with the code.
        let expected = script.lines().next().unwrap().rsplit_once(": ").map(|(_, code)| code);
        assert_eq!(codes, Vec::from_iter(expected), "{script}\n{report:#}");
        assert!(index > 0 || report["usable"] == true && report["gpus"][0]["compute_units"] == 36);
    }
}
