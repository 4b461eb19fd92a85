//! A [`Training`] in a safetensors file. docs/examples.md describes the format.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use hip_examples::ensure_all_layers_used;
use hip_files::Claim;
use hip_nn::Tensor;
use hip_nn::safetensors::{Reader, Writer};
use hip_rs::Stream;

use crate::network::Network;
use crate::training::Training;

const VERSION_KEY: &str = "hip_nn_mnist_version";
const VERSION: u32 = 1;

/// A checkpoint that this run saves to, and that no other run may.
pub struct Checkpoint {
    path: PathBuf,
    /// Those of the file as this run last read or wrote it. `None` if there was no file.
    known: Option<Progress>,
    _claim: Claim,
}

/// A training's seed, epochs and steps, which tell one checkpoint from another.
type Progress = (u32, u32, usize);

impl Checkpoint {
    /// Claims the file, and saves `training` to it, so that a file that cannot be written shows
    /// before an epoch's work. `is_resumed` says that `training` was loaded from it.
    pub fn begin(
        stream: &Stream,
        training: &mut Training,
        path: &Path,
        is_resumed: bool,
    ) -> Result<Self> {
        let _claim =
            Claim::new(path).with_context(|| format!("cannot write {}", path.display()))?;
        let known = is_resumed.then(|| progress(training));
        let mut checkpoint = Self { path: path.into(), known, _claim };
        checkpoint.save(stream, training)?;
        Ok(checkpoint)
    }

    pub fn save(&mut self, stream: &Stream, training: &mut Training) -> Result<()> {
        // The claim does not stop a copy, nor a run that ended just before it was made.
        ensure!(
            !self.path.exists() || self.is_as_known(),
            "something else has replaced {}, which is left as it is",
            self.path.display()
        );
        let mut writer = Writer::new();
        writer.add_metadata(VERSION_KEY, VERSION.to_string());
        writer.add_metadata("seed", training.seed.to_string());
        writer.add_metadata("epochs", training.epochs.to_string());
        writer.add_metadata("steps", training.losses.len().to_string());
        writer.add_slice("losses", &training.losses, &[training.losses.len()])?;
        for_each_tensor(&mut training.network, |name, tensor| {
            Ok(writer.add_tensor(stream, name, tensor)?)
        })?;
        writer.save(&self.path)?;
        self.known = Some(progress(training));
        Ok(())
    }

    fn is_as_known(&self) -> bool {
        let stored = || -> Result<Progress> {
            let reader = Reader::open(&self.path)?;
            Ok((number(&reader, "seed")?, number(&reader, "epochs")?, number(&reader, "steps")?))
        };
        stored().is_ok_and(|stored| Some(stored) == self.known)
    }
}

fn progress(training: &Training) -> Progress {
    (training.seed, training.epochs, training.losses.len())
}

/// `seed`, if there is one, must be the checkpoint's.
pub fn load(
    stream: &Stream,
    path: &Path,
    batch_size: usize,
    seed: Option<u32>,
) -> Result<Training> {
    let attempt = || {
        let reader = Reader::open(path)?;
        check_version(&reader)?;
        let stored = number(&reader, "seed")?;
        ensure!(seed.is_none_or(|seed| seed == stored), "it was trained with --seed {stored}");

        let mut training = Training::new(stream, batch_size, stored)?;
        let steps = number(&reader, "steps")?;
        training.epochs = number(&reader, "epochs")?;
        training.losses = reader.tensor(stream, "losses", &[steps])?.to_vec(stream)?;
        let mut used = BTreeSet::new();
        for_each_tensor(&mut training.network, |name, tensor| {
            *tensor = reader.tensor(stream, name, tensor.shape())?;
            let is_finite = tensor.to_vec(stream)?.iter().all(|value| value.is_finite());
            ensure!(is_finite, "`{name}` has values that are infinite or NaN");
            used.insert(name.to_owned());
            Ok(())
        })?;
        ensure_all_layers_used(reader.names(), &used)?;
        for (_, parameter) in training.network.parameters() {
            parameter.adam.steps = steps as u64;
        }
        Ok(training)
    };
    attempt()
        .with_context(|| format!("cannot resume from {}, which is left as it is", path.display()))
}

fn check_version(reader: &Reader) -> Result<()> {
    ensure!(reader.metadata(VERSION_KEY).is_some(), "it is not a checkpoint of this example");
    match number(reader, VERSION_KEY)? {
        VERSION => Ok(()),
        other => bail!("its format is version {other}, and this program reads version {VERSION}"),
    }
}

fn number<T: FromStr>(reader: &Reader, key: &str) -> Result<T> {
    let parsed = reader.metadata(key).and_then(|text| text.parse().ok());
    parsed.with_context(|| format!("its metadata has no whole number for `{key}`"))
}

/// Saving and loading share this list, and so cannot disagree.
fn for_each_tensor(
    network: &mut Network,
    mut visit: impl FnMut(&str, &mut Tensor<f32>) -> Result<()>,
) -> Result<()> {
    for (name, parameter) in network.parameters() {
        visit(name, &mut parameter.value)?;
        visit(&format!("adam.{name}.exp_avg"), &mut parameter.adam.first_moment)?;
        visit(&format!("adam.{name}.exp_avg_sq"), &mut parameter.adam.second_moment)?;
    }
    for (name, running) in network.running_statistics() {
        visit(&format!("{name}.running_mean"), &mut running.mean)?;
        visit(&format!("{name}.running_var"), &mut running.variance)?;
    }
    Ok(())
}
