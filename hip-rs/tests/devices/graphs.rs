//! Replays: their results, their order among other work, and what they keep alive.

use hip_rs::hip_sys::hipError_t;
use hip_rs::{Device, DeviceBuffer, Function, Graph, Result, Stream};

use crate::support::{AXPY, busy_stream, load, queue_axpy, simulated};

pub type Floats = DeviceBuffer<f32>;

pub fn axpy(device: &Device) -> Function {
    load(device, &AXPY).function("axpy").unwrap()
}

/// Queues `launches` times `2x + 1`, each into a new buffer.
pub fn chain(stream: &Stream, axpy: &Function, x: &Floats, launches: u32) -> Result<Floats> {
    let mut last = None;
    for _ in 0..launches {
        // SAFETY: the launch writes it all.
        let mut y = unsafe { stream.uninit(x.len()) }?;
        queue_axpy(stream, axpy, last.as_ref().unwrap_or(x).into(), None, (&mut y).into())?;
        last = Some(y);
    }
    Ok(last.unwrap())
}

/// A graph that makes `32x + 31` of its input, with that input and its output.
pub fn captured(stream: &Stream) -> (Graph, Floats, Floats) {
    let (x, axpy) = (stream.zeros(64).unwrap(), axpy(stream.device()));
    let (graph, y) = stream.capture(|| chain(stream, &axpy, &x, 5)).unwrap();
    (graph, x, y)
}

on_each_device! {
    fn launches_fills_and_copies_run_once_and_then_at_each_replay(device: &Device) {
        let (stream, axpy) = (&device.create_stream().unwrap(), axpy(device));
        let (mut state, mut wide) = (stream.zeros(3).unwrap(), stream.zeros::<f64>(3).unwrap());
        let (mut graph, ()) = stream.capture(|| {
            let mut next = chain(stream, &axpy, &state, 4)?;
            stream.fill(2.0, next.slice_mut(2..)?)?;
            stream.fill(0.1, wide.slice_mut(1..)?)?;
            stream.copy(&next, &mut state)
        }).unwrap();
        assert_eq!((graph.steps(), graph.native_steps()), (7, 4));
        assert_eq!(stream.download(&state).unwrap(), [15.0, 15.0, 2.0]);

        stream.fill(7.0, &mut wide).unwrap();
        (0..2).for_each(|_| graph.replay(&mut [&mut state, &mut wide]).unwrap());
        assert_eq!(stream.download(&state).unwrap(), [4095.0, 4095.0, 2.0]);
        assert_eq!(stream.download(&wide).unwrap(), [7.0, 0.1, 0.1]);
    }

    fn a_replay_is_ordered_with_other_streams(device: &Device) {
        let (mut graph, mut x, mut y) = captured(&busy_stream(device));
        let (writer, reader) = (busy_stream(device), device.create_stream().unwrap());
        let mut results = reader.zeros::<f32>(3).unwrap();
        for turn in 0..3 {
            writer.fill(turn as f32, &mut x).unwrap();
            graph.replay(&mut [&mut y]).unwrap();
            reader.copy(y.slice(..1).unwrap(), results.slice_mut(turn..=turn).unwrap()).unwrap();
        }
        writer.synchronize().unwrap();
        assert_eq!(reader.download(&results).unwrap(), [31.0, 63.0, 95.0]);
    }

    fn a_graph_keeps_its_memory_its_module_and_its_stream(device: &Device) {
        let (mut graph, mut x, mut y) = captured(&device.create_stream().unwrap());
        let stream = graph.stream().clone();
        stream.fill(1.0, &mut x).unwrap();
        drop(x);
        let others = [(); 8].map(|()| stream.upload(&[5.0f32; 64]).unwrap());
        device.trim().unwrap();
        graph.replay(&mut [&mut y]).unwrap();
        assert_eq!(stream.download(&y).unwrap(), [63.0; 64]);
        assert!(others.iter().all(|other| stream.download(other).unwrap() == [5.0; 64]));
    }

    fn a_graph_may_be_dropped_in_flight(device: &Device) {
        let (stream, axpy) = (&busy_stream(device), axpy(device));
        let mut x = stream.zeros(64).unwrap();
        let (mut graph, mut y) = stream.capture(|| chain(stream, &axpy, &x, 5)).unwrap();
        stream.fill(1.0, &mut x).unwrap();
        graph.replay(&mut [&mut y]).unwrap();
        drop((graph, x));
        let other = device.create_stream().unwrap();
        let _reused = [(); 4].map(|()| other.upload(&[5.0f32; 64]).unwrap());
        assert_eq!(other.download(&y).unwrap(), [63.0; 64]);
    }
}

#[test]
fn a_step_reuses_its_temporaries_and_gives_them_back_with_its_graph() {
    let device = simulated();
    let (stream, axpy) = (&device.create_stream().unwrap(), axpy(&device));
    let x = stream.zeros(64).unwrap();
    let (graph, y) = stream.capture(|| chain(stream, &axpy, &x, 20)).unwrap();
    assert_eq!((graph.held_bytes(), device.memory_statistics().peak_in_use), (256, 3 * 256));
    drop((graph, y));
    assert_eq!(device.memory_statistics().in_use, 256);
}

#[test]
fn what_is_made_outside_a_capture_is_neither_repeated_nor_overwritten() {
    let stream = &simulated().create_stream().unwrap();
    let (axpy, mut count) = (axpy(stream.device()), stream.zeros::<u32>(1).unwrap());
    let step = || {
        drop(stream.zeros::<f32>(2)?);
        let table = stream.outside_capture(|| {
            stream.outside_capture(|| ());
            stream.fill(1, &mut count).and_then(|()| stream.upload(&[1.0, 2.0]))
        })?;
        let first = chain(stream, &axpy, &table, 1)?;
        drop(table);
        chain(stream, &axpy, &first, 3)
    };
    let (mut graph, mut y) = stream.capture(step).unwrap();
    stream.fill(9, &mut count).unwrap();
    graph.replay(&mut [&mut y]).unwrap();
    assert_eq!(stream.download(&y).unwrap(), [31.0, 47.0]);
    assert_eq!(stream.download(&count).unwrap(), [9]);
}

#[test]
fn launches_stand_in_for_a_graph_that_hip_refuses() {
    for function in ["hipGraphCreate", "hipGraphAddKernelNode", "hipGraphInstantiateWithFlags"] {
        let stream = &simulated().create_stream().unwrap();
        hip_sim::inject(stream.device(), function, hipError_t::hipErrorInvalidValue).unwrap();
        let (mut graph, mut x, mut y) = captured(stream);
        stream.fill(1.0, &mut x).unwrap();
        graph.replay(&mut [&mut y]).unwrap();
        assert_eq!((graph.native_steps(), stream.download(&y).unwrap()), (0, vec![63.0; 64]));
    }
}

#[test]
fn an_empty_step_and_empty_buffers_replay() {
    let stream = &simulated().create_stream().unwrap();
    let (mut graph, mut empty) = stream.capture(|| stream.zeros::<f32>(0)).unwrap();
    graph.replay(&mut [&mut empty]).unwrap();
    assert_eq!(graph.steps(), 0);
}

#[test]
fn threads_capture_and_replay_side_by_side() {
    let device = simulated();
    let (axpy, x) = (axpy(&device), device.create_stream().unwrap().zeros(64).unwrap());
    let work = |launches: u32| {
        let stream = &device.create_stream().unwrap();
        for _ in 0..20 {
            let (mut graph, mut y) = stream.capture(|| chain(stream, &axpy, &x, launches)).unwrap();
            stream.fill(0.0, &mut y).unwrap();
            graph.replay(&mut [&mut y]).unwrap();
            assert_eq!(graph.steps(), launches as usize);
            assert_eq!(stream.download(&y).unwrap(), [((1 << launches) - 1) as f32; 64]);
        }
    };
    std::thread::scope(|scope| (3..6).for_each(|launches| _ = scope.spawn(move || work(launches))));
}
