use hip_rs::{DeviceSlice, ErrorKind, Launch, LaunchConfig};
use insta::assert_snapshot;

use crate::mock::{Mock, allocations, calls_of, world};
use crate::{contents, kernel};

const ONE_BLOCK: LaunchConfig = LaunchConfig::new([1, 1, 1], [64, 1, 1]);
const LINE: [f32; 2] = [2.0, 1.0];
const NULL: Option<DeviceSlice<'_, f32>> = None;

fn enqueue(launch: Launch<'_>) -> hip_rs::Result<()> {
    // SAFETY: the mock runs no kernel.
    unsafe { launch.enqueue() }
}

/// The refusal of a launch, for which HIP must not have been called.
fn refusal(launch: Launch<'_>) -> String {
    let mut result = Ok(());
    assert_eq!(calls_of(|| result = enqueue(launch)), [""; 0]);
    format!("{:?}", result.unwrap_err())
}

#[test]
fn hip_gets_the_shape_and_each_argument() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let axpy = kernel(stream.device(), "axpy");
    let (x, mut y) = (stream.zeros::<f32>(8).unwrap(), stream.zeros::<f32>(6).unwrap());
    let config = LaunchConfig::new([2, 3, 4], [16, 4, 1]).shared_memory(12);
    let launch = stream.launch(&axpy, config).arg(x.slice(2..).unwrap()).arg(NULL).arg(&mut y);
    assert_eq!(calls_of(|| enqueue(launch.arg(LINE).arg(6u32))), ["hipModuleLaunchKernel"]);

    let dispatch = world(|world| world.dispatches.remove(0));
    let addresses = [&x, &y].map(|buffer| stream.submit(|access| access.read(buffer)));
    let addresses = addresses.map(|address| address.unwrap().unwrap().addr() as u64);
    assert_eq!(
        (dispatch.grid, dispatch.block, dispatch.shared_memory),
        ([2, 3, 4], [16, 4, 1], 12)
    );
    let expected: [&[u8]; 5] = [
        &(addresses[0] + 8).to_ne_bytes(),
        &[0; 8],
        &addresses[1].to_ne_bytes(),
        hip_rs::bytemuck::bytes_of(&LINE),
        &6u32.to_ne_bytes(),
    ];
    assert_eq!(dispatch.arguments, expected);
}

#[test]
fn only_a_threads_first_launch_allocates() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let axpy = kernel(stream.device(), "axpy");
    let x = stream.upload(&[0f32; 8]).unwrap();
    let counts = [(); 3].map(|()| stream.upload(&[0f32; 8]).unwrap()).map(|mut y| {
        allocations::count(|| {
            let launch = stream.launch(&axpy, ONE_BLOCK).arg(&x).arg(&x).arg(&mut y);
            enqueue(launch.arg(LINE).arg(8u32)).unwrap();
        })
    });
    assert_eq!(counts.map(|count| count > 0), [true, false, false]);
}

#[test]
fn a_launch_is_ordered_against_other_streams() {
    let hip = Mock::new();
    let (first, second) = (hip.stream(0), hip.stream(0));
    let reverse = kernel(first.device(), "reverse");
    let mut values = first.zeros::<u32>(64).unwrap();
    enqueue(second.launch(&reverse, ONE_BLOCK).arg(&mut values)).unwrap();
    contents(&hip.stream(0), &values);
    assert_eq!(world(|world| world.pending())[..2], [0, 0]);
}

#[test]
fn wrong_arguments_are_named() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let axpy = kernel(stream.device(), "axpy");
    let (x, mut y) = (stream.zeros::<f32>(8).unwrap(), stream.zeros::<f32>(8).unwrap());
    let start = || stream.launch(&axpy, ONE_BLOCK).arg(&x).arg(NULL);

    assert_snapshot!(
        refusal(start().arg(&mut y).arg(8u32)),
        @"InvalidLaunch: cannot launch axpy: it was given 4 arguments, but takes 5"
    );
    assert_snapshot!(
        refusal(start().arg(&mut y).arg(LINE).arg(8u32).arg(&x)),
        @"InvalidLaunch: cannot launch axpy: it was given 6 arguments, but takes 5"
    );
    assert_snapshot!(
        refusal(start().arg(&mut y).arg(LINE).arg(8u64)),
        @"InvalidLaunch: cannot launch axpy: argument 5 of 5: the kernel takes a value of 4 bytes, but was given u64 (8 bytes)"
    );
    assert_snapshot!(
        refusal(start().arg(0u64).arg(LINE).arg(8u32)),
        @"InvalidLaunch: cannot launch axpy: argument 3 of 5: the kernel takes a pointer that it writes to, but was given u64 (8 bytes)"
    );
    assert_snapshot!(
        refusal(start().arg(&mut y).arg(&x).arg(8u32)),
        @"InvalidLaunch: cannot launch axpy: argument 4 of 5: the kernel takes a value of 8 bytes, but was given a pointer"
    );
    assert_snapshot!(
        refusal(start().arg(&y).arg(LINE).arg(8u32)),
        @"InvalidLaunch: cannot launch axpy: argument 3 of 5: the kernel takes a pointer that it writes to, but was given a shared borrow; pass `&mut buffer` or a mutable slice"
    );
    // A refused launch leaves nothing behind for the next.
    enqueue(start().arg(Some(&mut y)).arg(LINE).arg(8u32)).unwrap();
}

#[test]
fn another_devices_function_or_buffer_is_refused() {
    let hip = Mock::new();
    let (stream, other) = (hip.stream(0), hip.stream(1));
    let reverse = kernel(stream.device(), "reverse");
    let mut foreign = other.zeros::<u32>(64).unwrap();
    assert_snapshot!(
        refusal(stream.launch(&reverse, ONE_BLOCK).arg(&mut foreign)),
        @"WrongDevice: cannot launch reverse: argument 1 of 1: the buffer belongs to device 1 (AMD Radeon VII, gfx906:sramecc+:xnack-), and cannot be used on device 0 (Radeon RX 580 Series, gfx803)"
    );
    assert_snapshot!(
        refusal(other.launch(&reverse, ONE_BLOCK).arg(&mut foreign)),
        @"WrongDevice: cannot launch reverse: the function belongs to device 0 (Radeon RX 580 Series, gfx803), and cannot be used on device 1 (AMD Radeon VII, gfx906:sramecc+:xnack-)"
    );
}

#[test]
fn each_limit_is_allowed_and_one_more_is_not() {
    let hip = Mock::new();
    let stream = hip.stream(0);
    let reverse = kernel(stream.device(), "reverse");
    let mut values = stream.zeros::<u32>(64).unwrap();
    let grid = |grid| LaunchConfig::new(grid, [64, 1, 1]);
    let block = |block| LaunchConfig::new([1; 3], block);
    let threads = |blocks| LaunchConfig::new([blocks, 1, 1], [1; 3]);

    let mut messages = Vec::new();
    for (allowed, refused) in [
        (grid([1, 1, 1]), grid([1, 0, 1])),
        (grid([1, 1, 65_535]), grid([1, 1, 65_536])),
        (threads((1 << 31) - 1), threads(1 << 31)),
        (grid([(1 << 26) - 1, 1, 1]), grid([1 << 26, 1, 1])),
        (block([1, 1, 1]), block([1, 1, 0])),
        (block([8, 8, 1]), block([13, 5, 1])),
        (block([4, 4, 4]), block([65_536, 65_536, 1])),
        (ONE_BLOCK.shared_memory(65_280), ONE_BLOCK.shared_memory(65_281)),
    ] {
        enqueue(stream.launch(&reverse, allowed).arg(&mut values)).unwrap();
        messages.push(refusal(stream.launch(&reverse, refused).arg(&mut values)));
    }
    assert_snapshot!(messages.join("\n"), @"
    InvalidLaunch: cannot launch reverse: the grid has 0 blocks along y, and must have 1 to 65535
    InvalidLaunch: cannot launch reverse: the grid has 65536 blocks along z, and must have 1 to 65535
    InvalidLaunch: cannot launch reverse: the grid has 2147483648 blocks along x, and must have 1 to 2147483647
    InvalidLaunch: cannot launch reverse: 67108864 blocks of 64 threads along x make 2^32 threads or more
    InvalidLaunch: cannot launch reverse: a block has 0 threads along z, and must have 1 to 1024
    InvalidLaunch: cannot launch reverse: a block of [13, 5, 1] has 65 threads, and the kernel allows 64
    InvalidLaunch: cannot launch reverse: a block has 65536 threads along x, and must have 1 to 1024
    InvalidLaunch: cannot launch reverse: the kernel's 256 bytes of shared memory and the launch's 65281 exceed the device's 65536
    ");
    let huge = stream.launch(&reverse, ONE_BLOCK.shared_memory(usize::MAX)).arg(&mut values);
    assert_eq!(enqueue(huge).unwrap_err().kind(), ErrorKind::InvalidLaunch);
}
