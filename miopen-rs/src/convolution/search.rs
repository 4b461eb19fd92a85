//! Chooses one of MIOpen's solutions for a convolution.

use hip_rs::internal::note;

use super::direction::{Descriptors, Direction};
use super::find::Find;
use super::offers::{NAIVE, Offers, Solution};
use crate::{Convolution, Element, Error, Handle, Result, Search};

/// `lengths` are those of the descriptors' tensors. The solution is compiled, and fits the limit.
pub(super) fn choose<T: Element>(
    handle: &mut Handle,
    conv: &Convolution<T>,
    descriptors: &Descriptors,
    lengths: [usize; 3],
) -> Result<Solution> {
    let mut offers = Offers::all(handle, descriptors)?;
    let find = Find::new(handle, conv, descriptors, lengths);
    let winner = match find.stored_winner(&offers) {
        None if conv.search == Search::Find => find.run(handle, &mut offers)?,
        stored => stored,
    };
    let Offers { mut solutions, mut refusals } = offers;
    solutions.sort_by_key(|&solution| Some(solution) != winner);

    let naive = naive_solution(descriptors.direction, conv.is_transposed());
    match fits_naive_grid(conv)? {
        true => solutions.push(Solution { id: naive, workspace: 0 }),
        false => refusals.push(format!("solution {naive}: it would need 2^32 threads or more")),
    }
    for solution in solutions {
        match handle.submit(0, |call| Ok(descriptors.compile(call, solution.id)))? {
            Err(error) => refusals.push(format!("{solution}: {error}")),
            Ok(()) if solution.id == naive => {
                note!(
                    warn,
                    "MIOpen has only its naive solution for {} of {conv:?}, which is very slow on \
                     a large layer{}",
                    descriptors.direction.noun(),
                    indented(&refusals)
                );
                return Ok(solution);
            }
            Ok(()) => return Ok(solution),
        }
    }
    let refusals = indented(&refusals);
    Err(Error::unsupported(format_args!("none of MIOpen's solutions can be used:{refusals}")))
}

fn indented(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["\n  ", line]).collect()
}

fn naive_solution(direction: Direction, is_transposed: bool) -> u64 {
    match (direction, is_transposed) {
        (Direction::Forward, false) | (Direction::BackwardData, true) => NAIVE[0],
        (Direction::BackwardData, false) | (Direction::Forward, true) => NAIVE[1],
        (Direction::BackwardWeights, _) => NAIVE[2],
    }
}

/// They take 256 threads for each plane, or in NHWC each row, and MIOpen cuts the count to 32 bits.
fn fits_naive_grid<T: Element>(conv: &Convolution<T>) -> Result<bool> {
    let blocks =
        |[batch, channels, height, _]: [usize; 4]| batch * channels.max(height * conv.groups);
    Ok(blocks(conv.input.lengths()).max(blocks(conv.output()?.lengths())) < 1 << 24)
}

#[cfg(test)]
mod tests {
    use crate::{Convolution, FilterDescriptor, TensorDescriptor};

    #[test]
    fn the_naive_solutions_are_not_given_a_grid_that_would_wrap() {
        let fits = |batch| {
            let input = TensorDescriptor::<f32>::new([batch, 1, 1, 1]).unwrap();
            super::fits_naive_grid(&Convolution::new(
                input,
                FilterDescriptor::new([256, 1, 1, 1]).unwrap(),
            ))
        };
        assert!(fits(65_535).unwrap() && !fits(65_536).unwrap());
    }
}
