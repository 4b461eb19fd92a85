//! hip-nn's deferred errors, for which a kernel writes the host's pinned memory.

use anyhow::{Result, ensure};
use hip_nn::Tensor;

use crate::case::{Case, case};
use crate::setup::Setup;

pub fn all() -> Vec<Case> {
    vec![case!(an_index_out_of_range_fails_one_wait)]
}

fn an_index_out_of_range_fails_one_wait(setup: &Setup) -> Result<()> {
    let stream = setup.second_device()?.create_stream()?;
    let row = Tensor::from_slice(&stream, &[5u32, 6], &[2])?;
    let chosen = row.index_select(&stream, 0, &Tensor::from_slice(&stream, &[1, 2], &[2])?)?;
    let first = stream.record()?.synchronize().map_err(|error| error.to_string());
    ensure!(
        matches!(&first, Err(why) if why.starts_with("index_select: the index 2")),
        "{first:?}"
    );
    ensure!(chosen.to_vec(&stream)? == [6, 0]);
    Ok(())
}
