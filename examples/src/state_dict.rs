//! Notices weights that were saved from another network than the one that loads them.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

/// What PyTorch's layers call the tensors that their results depend on.
const LAYER_TENSORS: [&str; 4] = ["weight", "bias", "running_mean", "running_var"];
/// The counters of batch norm, of optimisers and of the profiler `thop`, which change no result.
const COUNTERS: [&str; 4] = ["num_batches_tracked", "step", "total_ops", "total_params"];
const NAMES_SHOWN: usize = 3;

/// Fails if some of the `stored` names belong to a layer, and are not among the `used`.
///
/// A name belongs to a layer if it ends as a layer's do, or lies in a module that is used.
pub fn ensure_all_layers_used<'a>(
    stored: impl IntoIterator<Item = &'a str>,
    used: &BTreeSet<String>,
) -> Result<()> {
    let modules = BTreeSet::from_iter(used.iter().map(|name| name.split('.').next()));
    let is_unused_layer = |name: &&str| {
        let (module, last) = (name.split('.').next(), name.rsplit('.').next().unwrap_or(name));
        (LAYER_TENSORS.contains(&last) || modules.contains(&module))
            && !COUNTERS.contains(&last)
            && !used.contains(*name)
    };
    let unused = Vec::from_iter(stored.into_iter().filter(is_unused_layer));
    let (shown, others) = unused.split_at(unused.len().min(NAMES_SHOWN));
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    if !shown.is_empty() {
        bail!("it is of another network, since this one has no place for {shown:?}{more}");
    }
    Ok(())
}
