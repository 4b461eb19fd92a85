use std::sync::{LazyLock, Mutex, mpsc};
use std::time::Duration;

use hip_rs::rtc::{Compiler, Program};

use super::{compile_with, is_rerun_with};
use crate::mock::rtc::{compiler, requests};

/// Its cache cannot be written, so it warns while it is still compiling.
static COMPILER: LazyLock<Compiler> =
    LazyLock::new(|| compiler("mock", Some(&std::env::current_exe().unwrap())));
static RECORDS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Compiling;

impl log::Log for Compiling {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        compile_with(&COMPILER, &Program::new("logger.hip", ""), "gfx803").unwrap();
        RECORDS.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn a_logger_may_compile() {
    // A process has one logger, which the other tests must not meet.
    if !is_rerun_with("a_logger_may_compile", "HAS_OWN_LOGGER", "1") {
        return;
    }
    log::set_logger(&Compiling).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    let (done, outcome) = mpsc::channel();
    let program = Program::new("logged.hip", "");
    std::thread::spawn(move || done.send(compile_with(&COMPILER, &program, "gfx803").is_ok()));
    assert_eq!(outcome.recv_timeout(Duration::from_secs(60)), Ok(true));

    let records = RECORDS.lock().unwrap();
    assert!(records.last().unwrap().starts_with("cannot keep the code"), "{records:?}");
    assert_eq!(requests("logger.hip").len(), records.len());
}
