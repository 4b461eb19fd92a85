use rocm_probe::codes;

#[test]
fn the_troubleshooting_page_lists_each_code_and_no_other() {
    let page = include_str!("../../../../docs/troubleshooting.md");
    let (_, findings) = page.split_once("\n## Findings\n").unwrap();
    let findings = findings.split("\n## ").next().unwrap();
    let listed = findings.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    assert_eq!(Vec::from_iter(listed), codes::ALL);
}
