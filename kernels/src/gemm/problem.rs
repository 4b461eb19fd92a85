//! Which kernels can make a batch of products: tiles, or for few rows or columns teams.

use std::fmt;

use hip_rs::Device;

use super::matrices::Matrices;
use super::tiles::{STRIDED, wide};
use crate::cost::Gpu;
use crate::error::invalid;
use crate::matvec::Teams;
use crate::matvec::kernels::{self, Kernel};
use crate::schedule::{self, Products, Tile};
use crate::view::WIDEST_ACCESS;
use crate::{ElementType, Error, Float, Result};

/// With more rows and more columns than this, a tile is full enough.
const MOST_VECTORS: usize = 8;
/// With fewer terms than this, most of a team would be idle.
const LEAST_TERMS_FOR_TEAMS: usize = 32;
/// This leaves room for the tiles among the candidates of a search.
const MOST_WAYS_WITH_TEAMS: usize = 16;

/// All that decides which kernels can make a batch of products, and how fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub(super) products: Products,
    element: ElementType,
    is_transposed: [bool; 2],
    /// Whether the operands' places in memory rule out wide loads that their lengths would allow.
    is_misaligned: bool,
}

impl Problem {
    pub(super) fn new<T: Float>(products: Products, operands: &[Matrices<T>; 2]) -> Self {
        let is_transposed = [!operands[0].is_deep(), operands[1].is_deep()];
        let aligned =
            Self { products, element: T::KERNEL_TYPE, is_transposed, is_misaligned: false };
        let are_aligned = || match aligned.matrix_operand() {
            Some(matrix) => operands[matrix].have_widest_runs(),
            None => operands.iter().all(Matrices::are_aligned),
        };
        Self { is_misaligned: aligned.has_wide_lengths() && !are_aligned(), ..aligned }
    }

    /// Whether `a` and `b` lie in memory as the transposes of the matrices that are multiplied.
    pub fn is_transposed(&self) -> [bool; 2] {
        self.is_transposed
    }

    /// Whether it lacks some of the [`ways`](Self::ways) that dense operands of its shapes would have.
    pub fn is_misaligned(&self) -> bool {
        self.is_misaligned
    }

    /// Every way to run it on `device`, the most promising first. There is one at least. Fails if the
    /// output is empty, or the batch needs more than the 2^32 threads of one launch.
    pub fn ways(&self, device: &Device) -> Result<Vec<Way>> {
        let Products { count, rows, columns, reduction } = self.products;
        if [count, rows, columns].contains(&0) {
            return invalid("an empty product needs no kernel");
        }
        let elements = ((rows + columns) * reduction + rows * columns).saturating_mul(count);
        let gpu = Gpu::for_elements(device, self.element);
        let tiled =
            self.products.ways(self.tiles(), gpu, elements.saturating_mul(self.element.size()));
        let teams = self.teams(gpu).into_iter().map(Method::Teams);
        let ways = Vec::from_iter(teams.chain(tiled.into_iter().map(Method::Tiles)).map(Way));
        if ways.is_empty() {
            return Err(Error::TooLarge(format!(
                "{count} products need more than the 2^32 threads of one launch"
            )));
        }
        Ok(ways)
    }

    /// Whether `way` is for products of these sizes, and makes only accesses that are aligned.
    pub(super) fn allows(&self, way: &Way) -> bool {
        match &way.0 {
            Method::Tiles(way) => {
                way.products == self.products && self.tiles().any(|it| std::ptr::eq(it, way.tile))
            }
            Method::Teams(teams) => self.matrix_operand().is_some_and(|matrix| {
                let kernels = [false, true].map(|wide| self.team_kernel(matrix, wide));
                teams.products == self.as_vectors()
                    && teams.element == self.element
                    && kernels.iter().any(|&it| std::ptr::eq(it, teams.kernel))
            }),
        }
    }

    /// The operand that is a matrix, if the other is a few vectors.
    pub(super) fn matrix_operand(&self) -> Option<usize> {
        let Products { rows, columns, reduction, .. } = self.products;
        (rows.min(columns) <= MOST_VECTORS && reduction >= LEAST_TERMS_FOR_TEAMS)
            .then_some(usize::from(rows <= columns))
    }

    fn as_vectors(&self) -> Products {
        let Products { rows, columns, .. } = self.products;
        Products { rows: rows.min(columns), columns: rows.max(columns), ..self.products }
    }

    fn is_deep(&self, operand: usize) -> bool {
        self.is_transposed[operand] == (operand == 1)
    }

    fn is_wide(&self) -> bool {
        self.has_wide_lengths() && !self.is_misaligned
    }

    fn has_wide_lengths(&self) -> bool {
        let Products { rows, columns, reduction, .. } = self.products;
        if let Some(matrix) = self.matrix_operand() {
            let neighbours = if self.is_deep(matrix) { reduction } else { rows.max(columns) };
            return neighbours.is_multiple_of(WIDEST_ACCESS / self.element.size());
        }
        reduction > 0
            && reduction.is_multiple_of(8)
            && columns.is_multiple_of(4)
            && (rows.is_multiple_of(4) || !self.is_transposed[0])
    }

    fn tiles(&self) -> impl Iterator<Item = &'static Tile> {
        let is_wide = self.matrix_operand().is_none() && self.is_wide();
        STRIDED.iter().chain(wide(self.is_transposed).iter().filter(move |_| is_wide))
    }

    fn team_kernel(&self, matrix: usize, wants_wide: bool) -> &'static Kernel {
        let kernels = match (wants_wide && self.is_wide(), self.is_deep(matrix)) {
            (true, true) => &kernels::DEEP,
            (true, false) => &kernels::FLAT,
            (false, _) => &kernels::STRIDED,
        };
        kernels.for_vectors(self.as_vectors().rows)
    }

    /// The most promising first.
    fn teams(&self, gpu: Gpu) -> Vec<Teams> {
        let Some(matrix) = self.matrix_operand() else { return Vec::new() };
        let kernel = self.team_kernel(matrix, true);
        let sizes = Teams::each_size(self.as_vectors(), kernel, self.element, self.is_deep(matrix));
        let mut teams = Vec::from_iter(sizes.flat_map(|teams| teams.each_split(gpu)));
        teams.sort_by_cached_key(|teams| teams.cycles(gpu));
        teams.truncate(MOST_WAYS_WITH_TEAMS);
        teams
    }
}

/// One correct way to make some matrix products.
#[derive(Clone, Copy, Debug)]
pub struct Way(pub(super) Method);

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    Tiles(schedule::Way),
    Teams(Teams),
}

impl From<schedule::Way> for Way {
    fn from(way: schedule::Way) -> Self {
        Self(Method::Tiles(way))
    }
}

impl Way {
    /// Into how many parts the reduction is split.
    pub fn parts(&self) -> usize {
        match &self.0 {
            Method::Tiles(way) => way.parts(),
            Method::Teams(teams) => teams.parts(),
        }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Method::Tiles(way) => way.fmt(f),
            Method::Teams(teams) => teams.fmt(f),
        }
    }
}
