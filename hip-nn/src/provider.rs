//! Who carries out an operator: our kernels, or MIOpen.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use hip_rs::Stream;
use miopen_rs::Handle;

use crate::Result;

/// Who carries out an operator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Provider {
    /// MIOpen where it works, and otherwise our kernels. A plan says which it took, and why.
    /// [`Tuning`](crate::Tuning) has no part in this choice.
    #[default]
    Auto,
    /// Our kernels. They need only the HIP runtime, and hipRTC on a card with no prebuilt ones.
    Builtin,
    /// AMD's MIOpen. If it cannot be used, planning fails.
    Miopen,
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Builtin => "builtin",
            Self::Miopen => "miopen",
        })
    }
}

impl Provider {
    /// Makes the plan of one of the two, and gives the reason for the choice.
    pub(crate) fn choose<P>(
        self,
        stream: &Stream,
        builtin: impl FnOnce() -> Result<P>,
        miopen: impl FnOnce() -> Result<P>,
    ) -> Result<(P, String)> {
        let objection = match self {
            Self::Builtin => return Ok((builtin()?, "it was asked for".into())),
            Self::Miopen => return Ok((miopen()?, "it was asked for".into())),
            Self::Auto if stream.device().target().major() == 8 => {
                "on gfx8 cards, the rocBLAS that MIOpen calls has given wrong numbers".into()
            }
            Self::Auto => match miopen() {
                Ok(plan) => return Ok((plan, "MIOpen is installed, and has a solution".into())),
                Err(error) => error.to_string(),
            },
        };
        log::info!("passing over MIOpen: {objection}");
        Ok((builtin()?, format!("MIOpen was passed over: {objection}")))
    }
}

/// The MIOpen handle of all the plans that were made on one stream.
pub(crate) struct SharedHandle {
    handle: Mutex<Handle>,
    stream: Stream,
}

impl SharedHandle {
    pub(crate) fn of(stream: &Stream) -> miopen_rs::Result<Arc<Self>> {
        static ALL: Mutex<Vec<Weak<SharedHandle>>> = Mutex::new(Vec::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|shared| shared.strong_count() > 0);
        if let Some(shared) =
            all.iter().filter_map(Weak::upgrade).find(|each| each.stream == *stream)
        {
            return Ok(shared);
        }
        let shared =
            Arc::new(Self { handle: Mutex::new(Handle::new(stream)?), stream: stream.clone() });
        all.push(Arc::downgrade(&shared));
        Ok(shared)
    }

    /// Runs `work` as if the handle were on `stream`, so that waiting for that stream covers it.
    pub(crate) fn on<R>(
        &self,
        stream: &Stream,
        work: impl FnOnce(&mut Handle) -> miopen_rs::Result<R>,
    ) -> Result<R> {
        let mut handle = self.handle.lock().unwrap_or_else(PoisonError::into_inner);
        if *stream == self.stream {
            return Ok(work(&mut handle)?);
        }
        self.stream.wait(&stream.record()?)?;
        let result = work(&mut handle);
        stream.wait(&self.stream.record()?)?;
        Ok(result?)
    }
}
