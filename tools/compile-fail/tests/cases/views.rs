use hip_rs::{DeviceBuffer, Launch, PinnedBuffer, Result, Stream};

fn use_after_drop(stream: &Stream, x: DeviceBuffer<f32>) -> Result<()> {
    let view = x.slice(..1)?;
    drop(x);
    stream.read(view, &mut [0.0])
}

fn read_and_written_by_one_launch(launch: Launch<'_>, mut y: DeviceBuffer<f32>) -> Result<()> {
    unsafe { launch.arg(&y).arg(&mut y).enqueue() }
}

fn dropped_inside_submit(stream: &Stream) -> Result<()> {
    stream.submit(|access| {
        let temporary = stream.zeros::<f32>(1)?;
        access.read(&temporary).map(drop)
    })?
}

fn host_reads_during_a_copy(stream: &Stream, x: &DeviceBuffer<f32>, mut host: PinnedBuffer<f32>) {
    let values = host.as_slice().unwrap();
    stream.read_pinned(x, &mut host).unwrap();
    println!("{values:?}");
}

fn main() {}
