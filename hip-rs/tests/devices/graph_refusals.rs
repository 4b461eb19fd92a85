//! Steps that a replay would get wrong, and replays that would break a borrow.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hip_rs::{DeviceBuffer, ErrorKind, Result, Staging};

use crate::graphs::{Floats, captured};
use crate::support::{TALLY, load, simulated};

fn assert_fails<T>(outcome: Result<T>, kind: ErrorKind, words: &str) {
    let error = outcome.err().unwrap_or_else(|| panic!("{words}: it was accepted"));
    assert!(error.kind() == kind && error.to_string().contains(words), "{words}: {error:?}");
}

#[test]
fn what_a_replay_could_not_repeat_fails_the_capture() {
    let device = &simulated();
    let (stream, other) = (&device.create_stream().unwrap(), &device.create_stream().unwrap());
    let (event, pinned) = (other.record().unwrap(), device.pinned::<f32>(1).unwrap());
    let global = load(device, &TALLY).global::<u32>("weights").unwrap();
    let foreign = |x: &mut Floats| {
        let address = stream.outside_capture(|| stream.submit(|access| access.write(x)))??;
        // SAFETY: `x` outlives the work, which is on its stream.
        stream.fill(1.0, &mut unsafe { DeviceBuffer::from_raw(device, address, 1) }?)
    };
    let from_thread = |x: &mut Floats| {
        std::thread::scope(|all| all.spawn(|| stream.fill(1.0, x)).join().unwrap())
    };
    let replace = |x: &mut Floats| {
        let mut next = stream.zeros(1)?;
        stream.copy(&*x, &mut next).map(|()| *x = next)
    };
    type Step<'a> = &'a dyn Fn(&mut Floats) -> Result<()>;
    let steps: &[(&str, Step)] = &[
        ("the host", &|x| stream.write(&[1.0], x)),
        ("the host", &|x| stream.download(x).map(drop)),
        ("the host", &|x| stream.write_pinned(&pinned, x)),
        ("the host", &|x| Staging::new(device).write(stream, &[1.0], x)),
        ("the host", &|_| global.write(stream, &[0; 4])),
        ("a library", &|_| stream.submit(|_| ())),
        ("waits for its stream", &|_| stream.synchronize()),
        ("waits for an event", &|_| stream.wait(&event)),
        ("records an event", &|_| stream.record().map(drop)),
        ("another stream", &|x| other.fill(1.0, x)),
        ("another thread", &from_thread),
        ("from_raw", &foreign),
        ("drops a buffer", &replace),
        ("overwrites", &|x| stream.copy(&*x, &mut stream.outside_capture(|| stream.zeros(1))?)),
        ("capturing another", &|x| stream.capture(|| stream.fill(1.0, x)).map(drop)),
    ];
    for (words, step) in steps {
        let mut x = stream.zeros(1).unwrap();
        assert_fails(stream.capture(|| step(&mut x)), ErrorKind::NotReplayable, words);
    }

    let (mut graph, _x, mut y) = captured(stream);
    let outcome = stream.capture(|| graph.replay(&mut [&mut y]));
    assert_fails(outcome, ErrorKind::NotReplayable, "replays another graph");
}

#[test]
fn a_panic_ends_the_capture_and_its_work_stands() {
    let stream = &simulated().create_stream().unwrap();
    let mut x = stream.zeros::<u8>(1).unwrap();
    let step = || -> Result<()> {
        stream.fill(7, &mut x).and_then(|()| stream.zeros::<u8>(100))?;
        panic!("on purpose")
    };
    assert!(catch_unwind(AssertUnwindSafe(|| stream.capture(step))).is_err());
    assert_eq!(stream.download(&x).unwrap(), [7]);
    assert_eq!(stream.device().memory_statistics().in_use, 1);
    assert_eq!(captured(stream).0.steps(), 5);
}

#[test]
fn a_replay_needs_the_buffers_that_it_writes_and_no_strangers() {
    let stream = &simulated().create_stream().unwrap();
    let ((mut graph, mut x, mut y), mut stranger) =
        (captured(stream), stream.zeros::<u8>(3).unwrap());
    stream.fill(1.0, &mut x).unwrap();
    assert_fails(graph.replay(&mut [&mut x]), ErrorKind::InvalidArgument, "must be lent");
    let outcome = graph.replay(&mut [&mut y, &mut stranger]);
    assert_fails(outcome, ErrorKind::InvalidArgument, "does not use DeviceBuffer<u8>(3");
    assert_eq!(stream.download(&y).unwrap(), [31.0; 64]);

    let mut both = vec![Some(x), None, Some(y)];
    graph.replay(&mut [&mut both]).unwrap();
    drop(both);
    graph.replay(&mut []).unwrap();
}

#[test]
fn a_replay_cannot_overtake_a_write_that_is_being_queued() {
    let (mut graph, mut x, mut y) = captured(&simulated().create_stream().unwrap());
    let other = x.device().create_stream().unwrap();
    let outcome =
        other.submit(|access| access.write(&mut x).and_then(|_| graph.replay(&mut [&mut y])));
    assert_fails(outcome.unwrap(), ErrorKind::InUse, "at the same time");

    other
        .submit(|access| access.read(&x).and_then(|_| graph.replay(&mut [&mut y])))
        .unwrap()
        .unwrap();
    other.fill(1.0, &mut x).unwrap();
}
