//! A process may end with work queued, and with resources in thread-locals and statics.

use std::any::Any;
use std::cell::RefCell;
use std::process::Command;

use crate::support::{AXPY, load, queue_axpy, simulated};

const IN_CHILD: &str = "HIP_RS_TEST_CHILD";

thread_local! {
    static KEPT: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
}

fn queue_and_keep() {
    // Made first, so that it is destroyed after any thread-local of ours.
    KEPT.with_borrow_mut(Vec::clear);
    let device = simulated();
    let (stream, axpy) =
        (device.create_stream().unwrap(), load(&device, &AXPY).function("axpy").unwrap());
    let (x, mut y) = (stream.zeros(64).unwrap(), stream.zeros(64).unwrap());
    let mut staging = device.pinned(64).unwrap();
    queue_axpy(&stream, &axpy, (&x).into(), None, (&mut y).into()).unwrap();
    stream.read_pinned(&y, &mut staging).unwrap();
    KEPT.with_borrow_mut(|kept| {
        kept.push(Box::new((stream.record(), stream, axpy, x, y, staging)))
    });
}

#[test]
fn the_process_ends_cleanly() {
    if std::env::var_os(IN_CHILD).is_some() {
        std::thread::spawn(queue_and_keep).join().unwrap();
        queue_and_keep();
        println!("leaving");
        std::process::exit(0);
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", "exit::the_process_ends_cleanly", "--nocapture"]).env(IN_CHILD, "1");
    let output = child.output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b"leaving\n"), "{output:?}");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}
