//! The speeds that AMD measured for rocBLAS's f32 kernels, which rocBLAS keeps to choose among them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

/// The time to simulate a workgroup grows with the depth.
const MOST_DEPTH: u64 = 4096;
const MOST_ELEMENTS: u64 = 1 << 27;

#[derive(Clone, Copy)]
pub struct Product {
    /// As in BLAS: NN, NT or TN.
    pub layout: &'static str,
    /// The rows, the columns and the depth.
    pub lengths: [u64; 3],
}

impl Product {
    pub fn operations(self) -> f64 {
        2.0 * self.lengths.iter().product::<u64>() as f64
    }

    pub fn name(self) -> String {
        let [rows, columns, depth] = self.lengths;
        format!("{}-{rows}x{columns}x{depth}", self.layout)
    }

    /// rocBLAS gives a product with a vector to other kernels than the measured one.
    fn can_be_simulated(self) -> bool {
        let [rows, columns, depth] = self.lengths;
        let largest = (rows * columns).max(depth * rows.max(columns));
        rows.min(columns) > 1 && depth <= MOST_DEPTH && largest <= MOST_ELEMENTS
    }
}

pub struct Measured {
    pub product: Product,
    pub nanoseconds: f64,
    /// The start of the kernel's name, as far as its tile.
    pub kernel: String,
}

#[derive(Deserialize)]
struct File {
    solutions: Vec<Solution>,
    library: Library,
}

#[derive(Deserialize)]
struct Solution {
    index: u64,
    name: String,
}

#[derive(Deserialize)]
struct Library {
    #[serde(default)]
    rows: Vec<Branch>,
    #[serde(default)]
    table: Vec<Row>,
}

#[derive(Deserialize)]
struct Branch {
    library: Library,
}

#[derive(Deserialize)]
struct Row {
    key: [u64; 3],
    index: u64,
    /// In GFLOP/s, or in some tables in percent of the peak.
    speed: f64,
}

/// In order of size. A size that has several speeds, as for several batches, is left out.
/// `peak` is the chip's, in GFLOP/s.
pub fn read(folder: &Path, target: &str, layout: &'static str, peak: f64) -> Result<Vec<Measured>> {
    let a = if layout.starts_with('T') { "Alik" } else { "Ailk" };
    let b = if layout.ends_with('T') { "Bjlk" } else { "Bljk" };
    let path =
        folder.join(format!("TensileLibrary_Type_SS_Contraction_l_{a}_{b}_Cijk_Dijk_{target}.dat"));
    let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
    let File { solutions, library } = rmp_serde::from_slice(&bytes)?;
    // The others are for batches that are given as lists of addresses.
    let strided = solutions.iter().filter(|each| !each.name.contains("_GB_"));
    let names = BTreeMap::from_iter(strided.map(|each| (each.index, &each.name)));
    let mut sizes = BTreeMap::<_, Vec<&Row>>::new();
    for row in library.rows.iter().flat_map(|branch| &branch.library.table) {
        if names.contains_key(&row.index) {
            sizes.entry(row.key).or_default().push(row);
        }
    }
    let is_in_percent = sizes.values().flatten().all(|row| row.speed <= 100.0);
    let unit = if is_in_percent { peak / 100.0 } else { 1.0 };
    let measured = |(lengths, rows): ([u64; 3], Vec<&Row>)| {
        let (product, Row { index, speed, .. }) = (Product { layout, lengths }, rows[0]);
        let kernel = Vec::from_iter(names[index].split('_').take(5)).join("_");
        (product.can_be_simulated() && rows.iter().all(|row| row.speed == *speed))
            .then(|| Measured { product, nanoseconds: product.operations() / speed / unit, kernel })
    };
    Ok(sizes.into_iter().filter_map(measured).collect())
}
