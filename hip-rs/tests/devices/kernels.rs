//! Kernels that really execute.

use hip_rs::{
    CodeObjects, Device, DeviceBuffer, ErrorKind, Function, LaunchConfig, Module, Stream,
};

use crate::support::{AXPY, TALLY, TARGETS, load, queue_axpy as queue, simulated};

fn set_up(target: &str) -> (Stream, Function) {
    let device = hip_sim::device(target).unwrap();
    let module = load(&device, &AXPY);
    assert_eq!(module.target().processor(), target);
    (device.create_stream().unwrap(), module.function("axpy").unwrap())
}

#[test]
fn every_kind_of_argument_arrives_on_every_target() {
    for target in TARGETS {
        let (stream, axpy) = set_up(target);
        let x = stream.upload(&Vec::from_iter((0..100u8).map(f32::from))).unwrap();
        let mut y = stream.zeros::<f32>(100).unwrap();
        queue(&stream, &axpy, (&x).into(), None, y.slice_mut(..70).unwrap()).unwrap();
        let (tail, extra) = (x.slice(70..).unwrap(), x.slice(..30).ok());
        queue(&stream, &axpy, tail, extra, y.slice_mut(70..).unwrap()).unwrap();

        let mut result = [0.0; 100];
        stream.read(&y, &mut result).unwrap();
        let expected = (0..100u16).map(|i| f32::from(2 * i + 1 + i.saturating_sub(70)));
        assert_eq!(result.to_vec(), Vec::from_iter(expected), "{target}");
    }
}

#[test]
fn threads_share_an_input_and_the_cache() {
    let (stream, axpy) = set_up("gfx803");
    let (zeros, mut ones) = (stream.zeros(64).unwrap(), stream.zeros(64).unwrap());
    queue(&stream, &axpy, (&zeros).into(), None, (&mut ones).into()).unwrap();

    let work = |addend: f32| {
        let own = stream.device().create_stream().unwrap();
        for _ in 0..50 {
            let (extra, mut y) = (own.upload(&[addend; 64]).unwrap(), own.zeros(64).unwrap());
            queue(&own, &axpy, (&ones).into(), Some((&extra).into()), (&mut y).into()).unwrap();
            drop(extra);
            let mut result = [0.0; 64];
            stream.read(&y, &mut result).unwrap();
            assert_eq!(result, [3.0 + addend; 64]);
        }
    };
    std::thread::scope(|scope| {
        for addend in [10.0, 20.0, 30.0, 40.0] {
            scope.spawn(move || work(addend));
        }
    });
}

#[test]
fn a_kernels_fault_is_named_in_this_error_and_in_later_ones() {
    let (stream, axpy) = set_up("gfx803");
    let (short, mut y) = (stream.zeros(63).unwrap(), stream.zeros(64).unwrap());
    let queued = queue(&stream, &axpy, (&short).into(), None, (&mut y).into());
    let first = queued.and_then(|()| stream.synchronize()).unwrap_err();
    for error in [first, stream.zeros::<f32>(1).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::DeviceLost);
        let message = error.to_string();
        assert!(message.contains("axpy") && message.contains("lane 63"), "{message}");
    }
}

fn queue_tally(stream: &Stream, module: &Module, amount: u32) {
    let (tally, config) =
        (module.function("tally").unwrap(), LaunchConfig::new([1; 3], [64, 1, 1]));
    // SAFETY: it takes one `u32`, and only this stream uses the module's variables.
    unsafe { stream.launch(&tally, config).arg(amount).enqueue() }.unwrap();
}

on_each_device! {
    fn variables_are_ordered_against_kernels_on_any_stream(device: &Device) {
        let module = load(device, &TALLY);
        let (kernels, host) = (device.create_stream().unwrap(), device.create_stream().unwrap());
        let [weights, totals] = ["weights", "totals"].map(|name| module.global::<u32>(name).unwrap());
        queue_tally(&kernels, &module, 2);
        weights.write(&host, &[1, 10, 100, 1000]).unwrap();
        queue_tally(&kernels, &module, 3);
        drop((module, weights));
        let mut found = [0; 4];
        totals.read(&host, &mut found).unwrap();
        assert_eq!(found, [5, 32, 302, 3002]);
    }

    fn a_variable_is_checked_for_its_name_and_size(device: &Device) {
        let (module, stream) = (load(device, &TALLY), device.create_stream().unwrap());
        for name in ["missing", "tally", "tally.kd", "totals\0"] {
            assert_eq!(module.global::<u8>(name).unwrap_err().kind(), ErrorKind::NoGlobal, "{name}");
        }
        assert_eq!(module.global::<[u8; 3]>("totals").unwrap_err().kind(), ErrorKind::InvalidArgument);
        let totals = module.global::<u64>("totals").unwrap();
        assert_eq!(totals.len(), 2);
        assert_eq!(totals.write(&stream, &[0; 3]).unwrap_err().kind(), ErrorKind::InvalidArgument);
        let elsewhere = simulated().create_stream().unwrap();
        assert_eq!(totals.write(&elsewhere, &[0; 2]).unwrap_err().kind(), ErrorKind::WrongDevice);
    }

    fn occupancy_falls_as_shared_memory_grows(device: &Device) {
        let reverse = load(device, &AXPY).function("reverse").unwrap();
        assert_eq!((reverse.max_block_threads(), reverse.metadata().lds_size()), (64, 256));
        let config = LaunchConfig::new([1; 3], [64, 1, 1]);
        let [most, fewer] = [0, 30_000].map(|bytes| reverse.occupancy(config.shared_memory(bytes)).unwrap());
        assert!(most > fewer && fewer >= 2, "{most}, {fewer}");
        let empty = reverse.occupancy(LaunchConfig::new([1; 3], [0, 1, 1]));
        assert_eq!(empty.unwrap_err().kind(), ErrorKind::InvalidLaunch);
    }
}

#[test]
fn modules_load_from_files() {
    let paths = TARGETS.map(|target| format!("tests/kernels/hsaco/{target}/tally.hsaco"));
    let images = CodeObjects::from_files(paths).unwrap();
    for target in TARGETS {
        assert_eq!(load(&hip_sim::device(target).unwrap(), &images).target().processor(), target);
    }
    let error = CodeObjects::from_files(["absent.hsaco"]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().starts_with("cannot read absent.hsaco: "), "{error}");
}

#[test]
fn modules_load_from_bundles() {
    for name in ["axpy.hipfb", "axpy-compressed.hipfb"] {
        let bytes = std::fs::read(format!("../hsaco/tests/data/{name}")).unwrap();
        for target in TARGETS {
            let stream = hip_sim::device(target).unwrap().create_stream().unwrap();
            let module = load(stream.device(), &CodeObjects::from_owned([bytes.clone()]));
            let (x, mut y) = (stream.upload(&[3.0]).unwrap(), stream.zeros(1).unwrap());
            queue(&stream, &module.function("axpy").unwrap(), (&x).into(), None, (&mut y).into())
                .unwrap();
            assert_eq!(stream.download(&y).unwrap(), [7.0]);
        }
        let cut = CodeObjects::from_owned([bytes[..bytes.len() / 2].to_vec()]);
        // SAFETY: nothing is loaded.
        let error = unsafe { Module::load(&simulated(), &cut) }.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidCodeObject, "{error}");
    }
}

/// The fault of a kernel that reads 64 elements of what `input` makes, on a device that caches.
fn fault_in_reading(input: impl FnOnce(&Stream) -> Vec<DeviceBuffer<f32>>) -> String {
    let device = simulated();
    let (stream, axpy) = (device.create_stream().unwrap(), load(&device, &AXPY).function("axpy"));
    let (mut y, inputs) = (stream.zeros(64).unwrap(), input(&stream));
    queue(&stream, axpy.as_ref().unwrap(), (&inputs[0]).into(), None, (&mut y).into()).unwrap();
    // The buffer's bounds must outlast it, for as long as the kernel is queued.
    drop(inputs);
    assert_eq!(device.memory_statistics().fresh_allocations, 1);
    stream.synchronize().unwrap_err().to_string()
}

#[test]
fn buffers_that_share_an_allocation_keep_their_own_bounds_and_unwritten_bytes() {
    let text = fault_in_reading(|stream| [63, 64].map(|len| stream.zeros(len).unwrap()).into());
    assert!(text.contains("offset 252 of an allocation of 252 bytes: past its end"), "{text}");

    let text = fault_in_reading(|stream| {
        drop(stream.zeros::<f32>(64).unwrap());
        // SAFETY: the simulator stops the read.
        vec![unsafe { stream.uninit(64) }.unwrap()]
    });
    assert!(text.contains("never been written"), "{text}");
}
