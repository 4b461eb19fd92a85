//! Uses hipRTC without running what it gives.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, ensure};
use hip_rs::Runtime;
use hip_rs::hsaco::{CodeObject, Target};
use hip_rs::rtc::Compiler;

/// Each module must have the prebuilt one's kernels, as the launchers expect them.
pub fn compile_kernels(card: Target, names: &[String]) -> Result<()> {
    let compiler = Compiler::system()?;
    if !compiler.supports(card) {
        println!("  {card:8} unknown to this release");
        return Ok(());
    }
    let mut modules = hip_kernels::modules();
    modules.retain(|module| names.is_empty() || names.iter().any(|name| name == module.name()));
    ensure!(modules.len() >= names.len(), "not each of {names:?} is a module");

    let (start, mut kernels, mut with_scratch) = (Instant::now(), 0, 0);
    for module in &modules {
        // SAFETY: the source is our own.
        let compiled = unsafe { compiler.compile(&module.program(), card) }?;
        let (object, prebuilt) = (compiled.code_object(), module.unpacked()?.remove(0));
        ensure!(
            interface(object) == interface(&prebuilt),
            "the kernels of {} differ",
            module.name()
        );
        for kernel in object.kernels() {
            let (name, wave_size) = (kernel.name(), if card.major() < 10 { 64 } else { 32 });
            ensure!(kernel.wave_size() == wave_size, "{name} has waves of another size");
            ensure!(kernel.lds_size() <= 64 << 10, "{name} takes too much LDS");
            kernels += 1;
            with_scratch += usize::from(kernel.scratch_size() > 0);
        }
    }
    let (count, seconds) = (modules.len(), start.elapsed().as_secs());
    println!(
        "  {card:8} {count} modules in {seconds} s; {with_scratch} of {kernels} kernels use scratch"
    );
    Ok(())
}

/// Each kernel's workgroup size, and the places of its arguments.
fn interface(object: &CodeObject) -> BTreeMap<&str, impl PartialEq> {
    let kernels = object.kernels().iter().map(|kernel| {
        let arguments = kernel.arguments().iter().filter(|argument| !argument.is_hidden());
        let arguments = arguments.map(|argument| (argument.offset(), argument.size()));
        (kernel.name(), (kernel.max_workgroup_size(), Vec::from_iter(arguments)))
    });
    kernels.collect()
}

/// HIP has started, and the time includes finding and loading hipRTC.
pub fn time_first() -> Result<()> {
    let device = Runtime::system()?.device(0)?;
    let program = crate::cases::hiprtc::program();
    let start = Instant::now();
    // SAFETY: the source is our own.
    let compiled = unsafe { program.compile(&device) }?;
    let origin = if compiled.is_from_cache() { "cached" } else { "compiled" };
    println!("{origin} {}", start.elapsed().as_secs_f64());
    Ok(())
}
