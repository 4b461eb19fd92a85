//! Why a case of one of our operators is not run.

use anyhow::Result;

/// Each is decided from the model and its types. An error from hip-nn is never one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum LeftOut {
    #[error("a type that hip-nn lacks")]
    Type,
    #[error("a layer on integers")]
    IntegerLayer,
    #[error("a grid that samples volumes")]
    VolumeSampling,
    #[error("a scatter that averages")]
    ScatteredMean,
    #[error("a loss with class weights")]
    WeightedLoss,
    #[error(
        "attention that caps, gives out or windows its scores, or has a length for each sample"
    )]
    AttentionSetting,
    #[error("random numbers, which come from another generator")]
    Random,
    #[error("a meaning that PyTorch's operator does not have")]
    OtherMeaning,
    #[error("an optimiser with dampening, or with decay after its step")]
    OptimiserSetting,
}

impl LeftOut {
    pub fn when(self, applies: bool) -> Result<()> {
        if applies { Err(self.into()) } else { Ok(()) }
    }
}
