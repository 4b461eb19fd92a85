//! Why a case of one of our operators is not run.

use anyhow::Result;

/// Each is decided from the model and its types. An error from hip-nn is never one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum LeftOut {
    #[error("a type other than f32, f16, u32, u8 and bool")]
    Type,
    #[error("arithmetic or pooling on integers")]
    IntegerArithmetic,
    #[error("a window of three dimensions")]
    ThreeDimensions,
    #[error("more padding at one end of an axis than at the other")]
    UnevenPadding,
    #[error("pooling with more padding than half the window")]
    WidePadding,
    #[error("the positions of a pool's maxima")]
    PoolIndices,
    #[error("the last of equal maxima")]
    LastMaximum,
    #[error("a loss with class weights or an ignored label")]
    WeightedLoss,
    #[error("an optimiser with dampening, or with decay after its step")]
    OptimiserSetting,
}

impl LeftOut {
    pub fn when(self, applies: bool) -> Result<()> {
        if applies { Err(self.into()) } else { Ok(()) }
    }
}
