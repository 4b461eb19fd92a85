//! Random programs on 8 threads and 3 streams a device, against a sequential model.
//!
//! Each buffer shares a lock with what it should hold. The locks give the host's order, and
//! nothing but hip-rs gives the devices'.

use std::sync::RwLock;

use fastrand::Rng;
use hip_rs::{Device, DeviceBuffer, Function, PinnedBuffer, Result, Stream};

use crate::support::{AXPY, load, queue_axpy, seeded};

const THREADS: u64 = 8;
const STEPS: usize = 40;

struct Modelled<B> {
    buffer: B,
    model: Vec<f32>,
}

struct Card {
    streams: [Stream; 3],
    axpy: Function,
    buffers: [RwLock<Modelled<DeviceBuffer<f32>>>; 4],
    staging: RwLock<Modelled<PinnedBuffer<f32>>>,
}

fn zeros<B>(buffer: Result<B>, len: usize) -> RwLock<Modelled<B>> {
    RwLock::new(Modelled { buffer: buffer.unwrap(), model: vec![0.0; len] })
}

impl Card {
    fn new(device: &Device, len: usize) -> Self {
        let streams = [(); 3].map(|()| device.create_stream().unwrap());
        Self {
            buffers: [(); 4].map(|()| zeros(streams[0].zeros(len), len)),
            staging: zeros(device.pinned(len), len),
            axpy: load(device, &AXPY).function("axpy").unwrap(),
            streams,
        }
    }
}

/// One operation. It never waits for a second lock, and does nothing if that is taken.
fn step(cards: &[Card], random: &mut Rng) -> Result<()> {
    let (card, peer) = (random.choice(cards).unwrap(), random.choice(cards).unwrap());
    let stream = random.choice(&card.streams).unwrap();
    let (first, second) = (random.usize(..4), random.usize(..4));
    let value = f32::from(random.u8(..));
    match random.u32(..20) {
        0 => {
            let source = card.buffers[first].read().unwrap();
            assert!(stream.download(&source.buffer)? == source.model, "a buffer is wrong");
        }
        1 => {
            let staging = card.staging.read().unwrap();
            assert!(staging.buffer.as_slice()? == staging.model, "pinned memory is wrong");
        }
        2 => {
            let Modelled { buffer, model } = &mut *card.staging.write().unwrap();
            (buffer.as_mut_slice()?[0], model[0]) = (value, value);
        }
        3 | 4 => {
            let source = card.buffers[first].read().unwrap();
            let Ok(mut staging) = card.staging.try_write() else { return Ok(()) };
            stream.read_pinned(&source.buffer, &mut staging.buffer)?;
            staging.model.clone_from(&source.model);
        }
        5 if random.u8(..8) == 0 => stream.device().trim()?,
        5 => stream.wait(&random.choice(&card.streams).unwrap().record()?)?,
        kind => {
            let Modelled { buffer, model } = &mut *card.buffers[first].write().unwrap();
            let part = random.usize(..model.len())..;
            match kind {
                6 => {
                    model[part.clone()].fill(value);
                    stream.write(&model[part.clone()], buffer.slice_mut(part)?)?;
                }
                7 | 8 => {
                    model[part.clone()].fill(value);
                    stream.fill(value, buffer.slice_mut(part)?)?;
                }
                9 | 10 => {
                    model.fill(0.0);
                    *buffer = stream.zeros(model.len())?;
                }
                11 | 12 => {
                    let Ok(staging) = card.staging.try_read() else { return Ok(()) };
                    model.clone_from(&staging.model);
                    stream.write_pinned(&staging.buffer, buffer)?;
                }
                13 => {
                    let Ok(source) = peer.buffers[second].try_read() else { return Ok(()) };
                    model.clone_from(&source.model);
                    stream.copy_from_peer(&source.buffer, buffer)?;
                }
                14..17 => {
                    let Ok(source) = card.buffers[second].try_read() else { return Ok(()) };
                    model[part.clone()].copy_from_slice(&source.model[part.clone()]);
                    stream.copy(source.buffer.slice(part.clone())?, buffer.slice_mut(part)?)?;
                }
                _ => {
                    let Ok(source) = card.buffers[second].try_read() else { return Ok(()) };
                    *model = source.model.iter().map(|x| 2.0 * x + 1.0).collect();
                    queue_axpy(stream, &card.axpy, (&source.buffer).into(), None, buffer.into())?;
                }
            }
        }
    }
    Ok(())
}

fn run_program(devices: &[Device], len: usize, seed: u64) {
    // Sizes that never repeat have the cache merge and cut its blocks from then on.
    if seed % 8 == 1 {
        let stream = devices[0].create_stream().unwrap();
        // SAFETY: these buffers are never read.
        (1..100).rev().for_each(|index| drop(unsafe { stream.uninit::<u8>(1024 * index) }));
    }
    let cards: Vec<Card> = devices.iter().map(|device| Card::new(device, len)).collect();
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            let (cards, mut random) = (&cards, Rng::with_seed(seed * THREADS + thread));
            let run = move || (0..STEPS).try_for_each(|_| step(cards, &mut random)).unwrap();
            let named = std::thread::Builder::new().name(format!("seed {seed}"));
            named.spawn_scoped(scope, run).unwrap();
        }
    });
    for card in &cards {
        for modelled in card.buffers.iter().map(|lock| lock.read().unwrap()) {
            let found = card.streams[0].download(&modelled.buffer).unwrap();
            assert!(found == modelled.model, "seed {seed}");
        }
    }
}

#[test]
fn programs_on_two_simulated_devices_equal_the_model() {
    for seed in 0..1000 {
        run_program(&[seeded("gfx803", seed), seeded("gfx1100", !seed)], 16, seed);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn programs_on_nvidia_equal_the_model() {
    let device = [hip_cuda::device().unwrap()];
    (0..1000).for_each(|seed| run_program(&device, 1 << (4 + seed % 16), seed));
}
