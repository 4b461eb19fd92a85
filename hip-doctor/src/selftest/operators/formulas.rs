//! Random formulas, whose one kernel must give the bits that their functions give one at a time.

use anyhow::Result;
use hip_kernels::elementwise::chain;
use hip_nn::{Binary, Formula, SharedTensor, Unary};

use super::elementwise::{binary_functions, unary_functions};
use super::trial::{Trial, Value};
use crate::selftest::session::Session;

/// A formula, and its result by the functions' own kernels.
type Both = (Formula, SharedTensor);

struct Growth<'a> {
    trial: Trial<'a>,
    /// These take turns, so that each is used. Among them is one of each sort that no chain holds.
    unary: Vec<Unary>,
    binary: Vec<Binary>,
}

pub fn random<T: Value>(session: &mut Session) -> Result<()> {
    let unary = unary_functions::<T>()
        .filter(|(_, name)| *name == "sin" || chain::UNARY.iter().any(|own| own.name() == *name));
    let binary = binary_functions::<T>().filter(|(_, name)| {
        *name == "atan2" || chain::BINARY.iter().any(|own| own.name() == *name)
    });
    let mut growth = Growth {
        trial: Trial::new(session),
        unary: unary.map(|(function, _)| function).collect(),
        binary: binary.map(|(function, _)| function).collect(),
    };
    for round in 0..24 {
        let shape = [[3, 5, 4], [2, 3, 7]][round % 2];
        let (formula, expected) = growth.grow::<T>(shape, 1 + round % 12)?;
        let case = format!("{formula:?}");
        let trial = &mut growth.trial;
        let exact = expected.get::<T>()?.to_vec(&trial.stream)?;
        trial.judge_identical(case, formula.evaluate(&trial.stream)?.get::<T>()?, &exact)?;
    }
    against_the_host::<T>(&mut growth.trial)
}

/// A fault that spoils both sides alike would pass the others.
fn against_the_host<T: Value>(trial: &mut Trial) -> Result<()> {
    let (s, x) = (&trial.stream.clone(), trial.between::<T>(&[3, 7], [0.5, 2.0])?);
    let exact = Vec::from_iter(x.values.iter().map(|x| -(x * x)));
    let formula = Formula::from(SharedTensor::from(x.tensor)).squared(s)?.unary(s, Unary::Neg)?;
    trial.judge("minus a square", formula.evaluate(s)?.get::<T>()?, &exact, |_| 0.0)
}

fn in_turn<F: Copy>(functions: &mut [F]) -> F {
    functions.rotate_left(1);
    functions[0]
}

impl Growth<'_> {
    fn grow<T: Value>(&mut self, shape: [usize; 3], functions: usize) -> Result<Both> {
        let Some(rest) = functions.checked_sub(1) else { return self.input::<T>(shape) };
        let (s, kind) = (&self.trial.stream.clone(), self.trial.random.u8(..8));
        let in_second = if kind < 3 { self.trial.random.usize(..=rest) } else { 0 };
        let (formula, x) = self.grow::<T>(shape, rest - in_second)?;
        Ok(match kind {
            0..3 => {
                let (other, y) = self.grow::<T>(shape, in_second)?;
                let function = in_turn(&mut self.binary);
                (formula.binary(s, function, other)?, x.binary(s, function, &y)?)
            }
            3..6 => {
                let function = in_turn(&mut self.unary);
                (formula.unary(s, function)?, x.unary(s, function)?)
            }
            6 => {
                let function = in_turn(&mut self.binary);
                (formula.binary_scalar(s, function, 0.7)?, x.binary_scalar(s, function, 0.7)?)
            }
            _ => (formula.squared(s)?, x.clone().binary(s, Binary::Mul, &x)?),
        })
    }

    /// One that is broadcast, or a view, or that the formula may overwrite.
    fn input<T: Value>(&mut self, mut shape: [usize; 3]) -> Result<Both> {
        let kind = self.trial.random.usize(..12);
        if let Some(length) = shape.get_mut(kind) {
            *length = 1;
        }
        let x = self.trial.between::<T>(&shape, [-0.5, 2.0])?.tensor;
        let both = [x.copy(&self.trial.stream)?, x].map(SharedTensor::from);
        let [own, x] = both.map(|x| if kind == 3 { x.flipped(&[2]) } else { Ok(x) });
        Ok((own?.into(), x?))
    }
}
