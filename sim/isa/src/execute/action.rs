//! The closure that an instruction is prepared as.

use super::memories::Memories;
use super::wave::Wave;
use crate::fault::Checked;

pub(super) type Action = Box<dyn Fn(&mut Wave, &mut Memories<'_>) -> Checked + Send + Sync>;

/// An action that touches no memory and cannot fault.
pub(super) fn on_wave(action: impl Fn(&mut Wave) + Send + Sync + 'static) -> Action {
    Box::new(move |wave, _| {
        action(wave);
        Ok(())
    })
}
