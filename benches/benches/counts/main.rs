//! The simulator's counts for ResNet-50's forward convolutions, and their targets. No figure here
//! is a measured time. `docs/kernel-report.md` has the method and the arguments.

mod layers;
mod measure;
mod selection;
mod table;

use anyhow::{Context, Result, ensure};
use hip_kernels::Float;
use hip_nn::half::f16;
use hip_sim::Report;

use measure::{Card, Scaled};
use selection::Selection;
use table::Table;

const BATCH: usize = 128;
const LARGE_TILES: [&str; 3] = ["_128x128x", "_64x128x", "_128x64x"];

/// In percent.
const LEAST_MULTIPLY_ADDS: f64 = 80.0;
const MOST_CONFLICTS: f64 = 5.0;
const LEAST_DUAL_ISSUED: f64 = 85.0;
/// The sum of the times in MIOpen's database for a gfx906 with 60 compute units.
const MIOPEN_GFX906_MS: f64 = 89.0;
/// Between a scaled bound and that of the batch itself.
const MOST_SCALING_ERROR: f64 = 0.02;

/// Runs the choices that `pick` takes from each layer's, which are ranked.
fn tabulate<T: Float>(
    card: &Card,
    selection: &Selection,
    pick: fn(&[String]) -> Vec<&String>,
) -> Result<Table> {
    let mut table = Table::default();
    for &(layer, times) in &selection.layers {
        let choices = card.choices::<T>(layer, BATCH)?;
        let picked = match &selection.kernel {
            Some(part) => Vec::from_iter(choices.iter().find(|name| name.contains(part))),
            None => pick(&choices),
        };
        ensure!(selection.kernel.is_some() || !picked.is_empty(), "no kernel fits {layer}");
        for choice in picked {
            table.add(layer, times, card.scaled::<T>(layer, choice, BATCH)?);
        }
    }
    Ok(table)
}

/// For each large tile, the best implicit GEMM whose reduction is not split.
fn large_tiles(choices: &[String]) -> Vec<&String> {
    let is_plain = |name: &&String| !name.contains("winograd") && !name.contains(" parts");
    let best = |tile| choices.iter().filter(is_plain).find(|name| name.contains(tile));
    LARGE_TILES.into_iter().filter_map(best).collect()
}

fn planned(choices: &[String]) -> Vec<&String> {
    choices.iter().take(1).collect()
}

fn missed_by_tiles(target: &str, table: &Table) -> Vec<String> {
    let mut missed = Vec::new();
    for (kernel, row) in table.by_kernel() {
        let mut check = |is_met: bool, percent: f64, what: &str, goal: f64| {
            let text = format!("{target} {kernel}: {percent:.1}% {what}, against {goal}%");
            missed.extend((!is_met).then_some(text));
        };
        let (share, lost, dual) = (row.multiply_adds(), row.conflicts(), row.dual_issued());
        check(share >= LEAST_MULTIPLY_ADDS, share, "multiply-adds", LEAST_MULTIPLY_ADDS);
        check(lost <= MOST_CONFLICTS, lost, "of LDS cycles lost", MOST_CONFLICTS);
        if target == "gfx1100" {
            check(dual >= LEAST_DUAL_ISSUED, dual, "dual-issued", LEAST_DUAL_ISSUED);
        }
    }
    missed
}

/// Simulates a larger batch of the layer whose tiles overhang most, beside its scaled bound.
fn check_scaling(batch: usize) -> Result<()> {
    let mut layers = layers::resnet50().into_iter().map(|(layer, _)| layer);
    let layer = layers.next_back().context("the network has no layers")?;
    let card = Card::new("gfx906")?;
    let choice = &card.choices::<f32>(layer, BATCH)?[0];
    let scaled = card.scaled::<f32>(layer, choice, batch)?.iter().map(Scaled::lower_bound).sum();
    let whole =
        card.simulate::<f32>(layer, choice, batch)?.iter().map(Report::time_lower_bound).sum();
    println!(
        "\n{layer} at batch {batch} on gfx906: a lower bound of {scaled:?} scaled, {whole:?} in full"
    );
    let error = std::time::Duration::div_duration_f64(scaled, whole) - 1.0;
    ensure!(error.abs() <= MOST_SCALING_ERROR, "the scaling is off by {:.1}%", 100.0 * error);
    Ok(())
}

fn main() -> Result<()> {
    let selection = Selection::from_arguments()?;
    println!(
        "Simulated counts, scaled to batch {BATCH}. Neither a bound nor an estimate is a card's time."
    );
    let mut missed = Vec::new();
    for &name in &selection.tables {
        for &target in &selection.targets {
            let card = Card::new(target)?;
            let (title, table) = match name {
                "tiles" => ("large tiles, f32", tabulate::<f32>(&card, &selection, large_tiles)?),
                "f32" => ("as planned, f32", tabulate::<f32>(&card, &selection, planned)?),
                _ => ("as planned, f16", tabulate::<f16>(&card, &selection, planned)?),
            };
            table.print(&format!("{target}, {title}"), selection.by_layer, selection.in_full);
            if name == "tiles" {
                missed.extend(missed_by_tiles(target, &table));
                continue;
            }
            let (bound, ms) = (table.all().lower_bound_ms(), table.all().estimate_ms());
            println!("together, a lower bound of {bound:.1} ms, and an estimate of {ms:.1}");
            if (name, target) == ("f32", "gfx906") && ms >= MIOPEN_GFX906_MS {
                missed.push(format!(
                    "gfx906: an estimated {ms:.1} ms, against MIOpen's {MIOPEN_GFX906_MS}"
                ));
            }
        }
    }
    if !selection.is_whole_network() {
        println!("\nThe targets are for the whole network, and were not checked.");
        return Ok(());
    }
    check_scaling(32)?;
    ensure!(missed.is_empty(), "targets were missed:\n{}", missed.join("\n"));
    println!("The targets of these tables are met.");
    Ok(())
}
