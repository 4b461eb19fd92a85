//! Copies, in the sizes and alignments for which HIP takes different paths.

use anyhow::{Context, Result};

use crate::case::{Case, case};
use crate::kernels::{Kernels, SLOW, affine, churned};
use crate::setup::{Setup, ensure_same, pattern};

pub fn all() -> Vec<Case> {
    vec![
        case!(host_copies_of_every_size_come_back),
        case!(device_copies_stay_inside_their_slice),
        case!(pinned_copies_are_ordered_with_kernels),
        case!(peer_copies_wait_for_the_other_device),
        case!(peer_copies_work_without_peer_access).with("HSA_STAND_IN_PEERS", "0"),
    ]
}

fn bytes(len: usize) -> Vec<u8> {
    bytemuck::cast_slice(&pattern(len.div_ceil(4)))[..len].to_vec()
}

/// HIP uses a kernel, a staging buffer, or pins the caller's memory.
fn host_copies_of_every_size_come_back(setup: &Setup) -> Result<()> {
    let stream = setup.device()?.create_stream()?;
    let source = bytes(5 << 20);
    for len in [1, 3, 64, 4095, 16_385, 200_003, (1 << 20) + 1, (5 << 20) - 2] {
        let mut buffer = stream.upload(&vec![0xee_u8; len + 6])?;
        stream.write(&source[1..][..len], buffer.slice_mut(3..3 + len)?)?;
        let mut found = vec![0x11; len + 5];
        stream.read(buffer.slice(2..len + 4)?, &mut found[1..len + 3])?;
        let expected = [&[0x11, 0xee], &source[1..][..len], &[0xee, 0x11, 0x11]].concat();
        ensure_same(&found, &expected).with_context(|| format!("copying {len} bytes"))?;
    }
    Ok(())
}

fn device_copies_stay_inside_their_slice(setup: &Setup) -> Result<()> {
    let (stream, values) = (setup.device()?.create_stream()?, bytes(80_000));
    let source = stream.upload(&values)?;
    for (from, to, len) in
        [(0, 0, 1), (1, 2, 3), (4, 8, 12), (16, 32, 4096), (0, 0, 4099), (3, 5, 70_001)]
    {
        let mut expected = vec![0xee_u8; to + len + 21];
        let mut copy = stream.upload(&expected)?;
        stream.copy(source.slice(from..from + len)?, copy.slice_mut(to..to + len)?)?;
        expected[to..][..len].copy_from_slice(&values[from..][..len]);
        ensure_same(&stream.download(&copy)?, &expected)
            .with_context(|| format!("copying {len} bytes from {from} to {to}"))?;
    }
    Ok(())
}

fn pinned_copies_are_ordered_with_kernels(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    for len in [1, 100_000] {
        let (mut source, mut result) = (stream.device().pinned(len)?, stream.device().pinned(len)?);
        let (mut expected, mut buffer) = (pattern(len), stream.zeros(len)?);
        source.as_mut_slice()?.copy_from_slice(&expected);
        // The first kernel keeps the upload waiting while the host tries to change its source.
        kernels.churn(&stream, &mut buffer, SLOW)?;
        stream.write_pinned(&source, &mut buffer)?;
        kernels.churn(&stream, &mut buffer, SLOW)?;
        stream.read_pinned(&buffer, &mut result)?;
        source.as_mut_slice()?.fill(0);
        let found = result.as_slice()?.to_vec();
        expected[0] = churned(expected[0], SLOW);
        ensure_same(&found, &expected)?;
    }
    Ok(())
}

fn peer_copies_wait_for_the_other_device(setup: &Setup) -> Result<()> {
    let (there, their_kernels) = setup.start()?;
    let here = setup.second_device()?.create_stream()?;
    let our_kernels = Kernels::load(here.device())?;
    for len in [3, 100_001] {
        let mut values = pattern(len);
        let (mut source, mut copy) = (there.upload(&values)?, here.zeros(len)?);
        their_kernels.churn(&there, &mut source, SLOW)?;
        here.copy_from_peer(&source, &mut copy)?;
        there.copy_from_peer(&our_kernels.affine(&here, &copy)?, &mut source)?;
        values[0] = churned(values[0], SLOW);
        ensure_same(
            &there.download(&source)?,
            &values.into_iter().map(affine).collect::<Vec<_>>(),
        )?;
    }
    Ok(())
}

/// HIP then goes through host memory.
fn peer_copies_work_without_peer_access(setup: &Setup) -> Result<()> {
    peer_copies_wait_for_the_other_device(setup)
}
