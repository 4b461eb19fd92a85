//! A user's faulty kernels, built by hip-build and run as their own tests would run them.

use std::sync::LazyLock;

use hip_rs::{CodeObjects, Device, LaunchConfig, Module};
use hip_sim::{Options, TARGETS};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kernels/mistakes.hip");
const SOURCE: &str = include_str!("kernels/mistakes.hip");

fn build(level: u32, debug: bool) -> Option<CodeObjects> {
    let mut build = hip_build::Build::new();
    build.compiler(test_support::tool("clang-22")?).opt_level(level).debug(debug);
    let objects = TARGETS.iter().map(|target| build.object(PATH, target).unwrap().into_bytes());
    Some(CodeObjects::from_owned(objects))
}

fn run(device: &Device, images: &CodeObjects, name: &str) -> hip_rs::Result<Vec<i32>> {
    let stream = device.create_stream()?;
    let mut data = stream.zeros::<i32>(512)?;
    // The next buffer gets this one's memory, and must still count as unwritten.
    device.set_cache_limit(usize::MAX)?;
    drop(stream.zeros::<i32>(512)?);
    // SAFETY: the arguments are the kernel's, and the simulator stops what it does wrong.
    unsafe {
        let (kernel, mut fresh) =
            (Module::load(device, images)?.function(name)?, stream.uninit::<i32>(512)?);
        let config = LaunchConfig::new([2, 1, 1], [256, 1, 1]);
        stream.launch(&kernel, config).arg(&mut data).arg(&mut fresh).enqueue()?;
    }
    stream.download(&data)
}

/// What `name` gives on each target, at -O0 and -O3.
fn outcomes(options: &Options, name: &str) -> Vec<Result<Vec<i32>, String>> {
    static BUILDS: LazyLock<Vec<CodeObjects>> =
        LazyLock::new(|| [0, 3].into_iter().filter_map(|level| build(level, true)).collect());
    let runs = BUILDS.iter().flat_map(|images| TARGETS.iter().map(move |target| (images, target)));
    runs.map(|(images, target)| run(&options.device(target).unwrap(), images, name))
        .map(|outcome| outcome.map_err(|error| error.to_string()))
        .collect()
}

/// The lines of the source that end in `// mark`, from the last: a caller is below its callee.
fn marked(mark: &str) -> Vec<usize> {
    let lines = (1..).zip(SOURCE.lines()).filter(|(_, line)| line.ends_with(&format!("// {mark}")));
    Vec::from_iter(lines.map(|(number, _)| number)).into_iter().rev().collect()
}

/// The lines of the source that `text` names, in its order.
fn named(text: &str) -> Vec<usize> {
    let number = |rest: &str| rest.split([',', ' ']).next().unwrap().parse().unwrap();
    text.split("mistakes.hip:").skip(1).map(number).collect()
}

fn faults(name: &str, cause: &str) -> Vec<String> {
    let texts = Vec::from_iter(outcomes(&Options::new(), name).into_iter().map(Result::unwrap_err));
    for text in &texts {
        assert!(text.contains(&format!("kernel {name}: ")) && text.contains(cause), "{text}");
    }
    texts
}

fn assert_race(name: &str, cause: &str, rival: &str) {
    for text in faults(name, cause) {
        let (own, other) = text.split_once("the other access").expect(&text);
        assert_eq!((named(own), named(other)), (marked(name), marked(rival)), "{text}");
    }
}

#[test]
fn an_overrun_in_a_header_names_the_users_lines_and_the_lane() {
    for text in faults("overrun", "offset 2048 of an allocation of 2048 bytes: past its end") {
        assert_eq!(named(&text), marked("overrun"), "{text}");
        let places =
            ["workgroup [1, 0, 0], wave 3, lane 63", "workgroup [1, 0, 0], wave 7, lane 31"];
        assert!(places.iter().any(|place| text.contains(place)), "{text}");
    }
}

#[test]
fn a_read_of_unwritten_memory_is_found_after_a_buffer_of_its_size_was_dropped() {
    for text in faults("unwritten", "byte 0 has never been written") {
        assert_eq!(named(&text), marked("unwritten"), "{text}");
    }
}

#[test]
fn a_race_in_shared_memory_names_both_lines() {
    assert_race("early_read", "LDS, which another wave writes", "early_read rival");
    assert_race("early_write", "LDS, which another wave reads", "early_write rival");
}

#[test]
fn a_race_in_device_memory_names_both_lines() {
    assert_race("shift_in_place", "bytes, which another wave reads", "shift_in_place rival");
    assert_race("lost_update", "which another workgroup", "lost_update");
    assert_race("late_update", "which another workgroup writes", "late_update");
    assert_race("last_one_wins", "which another workgroup writes", "last_one_wins");
}

#[test]
fn races_are_looked_for_up_to_the_limit() {
    for (limit, is_found) in [(2047, false), (2048, true)] {
        let outcomes = outcomes(&Options::new().race_check_limit(limit), "lost_update");
        assert!(outcomes.iter().all(|outcome| outcome.is_err() == is_found), "{limit}");
    }
}

#[test]
fn sound_sharing_is_no_race() {
    for outcome in outcomes(&Options::new(), "sound") {
        assert_eq!(outcome.unwrap()[..4], [512, 1, 1, 512]);
    }
}

#[test]
fn a_scalar_load_of_what_the_launch_stored_names_both_lines() {
    assert_race("stale_constant", "the scalar cache sees no store", "stale_constant rival");
}

/// The error of `name` on each target, at -O0 and -O3, with whether the target is RDNA.
fn errors_by_family(options: &Options, name: &str) -> Vec<(bool, Option<String>)> {
    let is_rdna = TARGETS.iter().cycle().map(|target| target.starts_with("gfx1"));
    is_rdna.zip(outcomes(options, name).into_iter().map(Result::err)).collect()
}

#[test]
fn on_rdna_a_barrier_needs_its_fences() {
    for (is_rdna, error) in errors_by_family(&Options::new(), "bare_barrier") {
        assert_eq!(error.is_some(), is_rdna, "{error:?}");
        assert!(error.is_none_or(|text| text.contains("the barrier between")));
    }
}

#[test]
fn a_hazard_in_inline_assembly_names_its_line_unless_the_check_is_off() {
    for (is_rdna, error) in errors_by_family(&Options::new(), "hasty_shuffle") {
        assert_eq!(error.is_some(), !is_rdna, "{error:?}");
        let Some(text) = error else { continue };
        for part in ["hazard after `v_not_b32", "DPP needs 2 wait states", "check_hazards"] {
            assert!(text.contains(part), "{text}");
        }
        assert_eq!(named(&text), marked("hasty_shuffle"), "{text}");
    }
    assert!(
        outcomes(&Options::new().check_hazards(false), "hasty_shuffle").iter().all(Result::is_ok)
    );
}

#[test]
fn the_instruction_budget_is_the_callers() {
    for outcome in outcomes(&Options::new().instruction_budget(2000), "endless") {
        let text = outcome.unwrap_err();
        assert!(
            text.contains("after 2000 instructions") && text.contains("instruction_budget"),
            "{text}"
        );
    }
    for outcome in outcomes(&Options::new().instruction_budget(1 << 20), "endless") {
        assert_eq!(outcome.unwrap(), [1000; 512]);
    }
}

#[test]
fn without_debug_information_a_race_names_both_instructions() {
    let Some(images) = build(3, false) else { return };
    let text =
        run(&hip_sim::device("gfx906").unwrap(), &images, "early_read").unwrap_err().to_string();
    assert!(text.contains("(`ds_read_b32") && text.contains("is (`ds_write_b32"), "{text}");
}
