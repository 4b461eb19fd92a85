//! The rules that every shipped kernel keeps.

use anyhow::{Context, Result, bail, ensure};
use hip_sim_isa::{Feature, Hazard, Multiprocessor, Processor, Program};
use hsaco::CodeObject;

/// A SIMD with a single wave has nothing to hide its latencies.
const FEWEST_WAVES: u32 = 2;
/// The word of a kernel descriptor that holds COMPUTE_PGM_RSRC2.
const RESOURCES_2: usize = 13;

pub fn enforce(bytes: &[u8]) -> Result<()> {
    let object = CodeObject::parse(bytes)?;
    ensure!(object.version() == 4, "it is code object version {}, not 4", object.version());
    let multiprocessor = processor(&object)?.multiprocessor();
    for kernel in object.kernels() {
        let name = kernel.name();
        let spills = kernel.vgpr_spill_count() + kernel.sgpr_spill_count();
        ensure!(spills == 0, "{name} spills {spills} registers");
        ensure!(kernel.scratch_size() == 0 && !kernel.uses_dynamic_stack(), "{name} uses scratch");
        let vgprs = kernel.vgpr_count();
        ensure!(
            multiprocessor.resident_waves(vgprs) >= FEWEST_WAVES * Multiprocessor::SIMDS,
            "{name} needs {vgprs} VGPRs, which leave a SIMD fewer than {FEWEST_WAVES} waves"
        );
    }
    if let Some((name, hazard)) = hazards(&object)?.first() {
        bail!("in {name}, {}", hazard.description);
    }
    check_padding(&object)?;
    check_initial_registers(&object)
}

fn processor(object: &CodeObject) -> Result<Processor> {
    Processor::named(&object.target().processor())
        .context("the simulator does not know its processor")
}

/// Each hazard on any path through any kernel, with the kernel's name.
pub fn hazards(object: &CodeObject) -> Result<Vec<(&str, Hazard)>> {
    let program = Program::load(object.bytes(), processor(object)?, |_| 0)?;
    let mut all = Vec::new();
    for name in object.kernels().iter().map(hsaco::Kernel::name) {
        all.extend(program.hazards(name)?.into_iter().map(|hazard| (name, hazard)));
    }
    Ok(all)
}

/// A wave fetches up to 3 cache lines beyond the instruction that it runs, or 16 on CDNA 2 and 3.
fn check_padding(object: &CodeObject) -> Result<()> {
    const S_NOP: u32 = 0xbf80_0000;
    const S_CODE_END: u32 = 0xbf9f_0000;
    let (filling, needed) = match object.target().major() {
        ..10 if processor(object)?.has(Feature::UnifiedRegisters) => (S_NOP, 16 * 64),
        ..10 => (S_NOP, 0),
        10 => (S_CODE_END, 3 * 64),
        _ => (S_CODE_END, 3 * 128),
    };
    for code in object.segments().iter().filter(|segment| segment.is_executable()) {
        let padding =
            4 * code.bytes().rchunks(4).take_while(|word| *word == filling.to_le_bytes()).count();
        ensure!(padding >= needed, "its code ends in {padding} bytes of padding, not {needed}");
    }
    Ok(())
}

/// gfx1100 and gfx1102 start a wave of 32 wrongly if fewer than 16 scalar registers are set for it.
fn check_initial_registers(object: &CodeObject) -> Result<()> {
    for kernel in object.kernels().iter().filter(|_| object.target().processor() == "gfx1100") {
        let resources = u32::from_le_bytes(kernel.descriptor().as_chunks().0[RESOURCES_2]);
        let (user, system) = (resources >> 1 & 31, (resources >> 7 & 15).count_ones());
        let count = user + system;
        ensure!(count >= 16, "{} starts with {count} scalar registers, not 16", kernel.name());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::super::compile;
    use super::*;
    use crate::process::output;

    fn shipped(target: &str) -> Vec<u8> {
        let mut objects = hip_kernels::modules()[0].unpacked().unwrap().into_iter();
        objects.find(|object| object.target().processor() == target).unwrap().bytes().to_vec()
    }

    fn probe(target: &str, attribute: &str, body: &str) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("probe.hip");
        let text = format!(
            "#include \"portable.h\"\nKERNEL(64) {attribute} probe(f32* data) {{ data[0] = 1; {body} }}"
        );
        std::fs::write(&source, text).unwrap();
        compile::code_object(&source.into(), target).unwrap()
    }

    fn verdict(target: &str, attribute: &str, body: &str) -> Result<(), String> {
        enforce(&probe(target, attribute, body)).map_err(|error| error.to_string())
    }

    #[test]
    fn the_register_limit_is_exact_and_each_familys_own() {
        let Some(_) = test_support::tool("clang-22") else { return };
        let using = |registers: &str| format!("asm volatile(\"\" ::: {registers});");
        for (target, fitting, too_many, count) in [
            ("gfx803", r#""v127""#, r#""v128""#, 129),
            ("gfx906", r#""v127""#, r#""v128""#, 129),
            ("gfx908", r#""v127", "a127""#, r#""a128""#, 129),
            ("gfx942", r#""v191", "a63""#, r#""v191", "a64""#, 257),
        ] {
            assert_eq!(verdict(target, "", &using(fitting)), Ok(()), "{target}");
            let refusal = verdict(target, "", &using(too_many)).unwrap_err();
            assert!(refusal.contains(&format!("{count} VGPRs")), "{target}: {refusal}");
        }
        assert_eq!(verdict("gfx1030", "", &using(r#""v255""#)), Ok(()));
    }

    #[test]
    fn scratch_and_spills_are_refused() {
        let Some(_) = test_support::tool("clang-22") else { return };
        let stack = "volatile f32 local[64]; local[thread_index()] = 1; data[1] = local[3];";
        assert!(verdict("gfx1100", "", stack).unwrap_err().contains("uses scratch"));

        let live = "volatile f32* at = data; f32 held[64]; \
                    UNROLL for (int i = 0; i < 64; ++i) held[i] = at[i]; \
                    UNROLL for (int i = 0; i < 64; ++i) at[i] = held[i];";
        let capped = "__attribute__((amdgpu_num_vgpr(24)))";
        assert!(verdict("gfx906", capped, live).unwrap_err().contains("spills"));
    }

    #[test]
    fn every_shipped_object_keeps_them() {
        for module in hip_kernels::modules() {
            for object in module.unpacked().unwrap() {
                let name = format!("{} for {}", module.name(), object.target());
                enforce(object.bytes()).expect(&name);
            }
        }
    }

    #[test]
    fn a_hazard_in_inline_assembly_is_refused() {
        let Some(_) = test_support::tool("clang-22") else { return };
        // LLVM does not know that the vector ALU writes the lane's number.
        let body = |wait: &str| {
            format!(
                r#"u32 lane, own = thread_index();
                asm volatile("v_readfirstlane_b32 %0, %1{wait}" : "=s"(lane) : "v"(own));
                data[1] = __builtin_amdgcn_readlane(own, lane);"#
            )
        };
        let refusal = verdict("gfx803", "", &body("")).unwrap_err();
        assert!(refusal.contains("a lane's number needs 4 wait states"), "{refusal}");
        assert_eq!(verdict("gfx803", "", &body(r"\n s_nop 3")), Ok(()));
    }

    #[test]
    fn the_hazards_that_llvm_leaves_are_mended() {
        let Some(_) = test_support::tool("clang-22") else { return };
        for (target, assembly) in [
            ("gfx1010", r"ds_write_b32 v0, v0\n s_and_saveexec_b32 s0, s1"),
            ("gfx1200", r"v_mov_b32 v0, s4\n s_mov_b32 s4, 0\n v_mov_b32 v0, s4"),
            ("gfx900", r"flat_load_dword v2, v[0:1]\n flat_load_dword v0, v[4:5]"),
        ] {
            assert_eq!(verdict(target, "", &format!(r#"asm volatile("{assembly}");"#)), Ok(()));
        }
    }

    #[test]
    fn a_call_is_refused_since_hazards_are_not_followed_into_it() {
        let Some(_) = test_support::tool("clang-22") else { return };
        let call = r#"asm volatile("s_swappc_b64 s[30:31], s[4:5]");"#;
        assert!(verdict("gfx906", "", call).unwrap_err().contains("cannot be followed past"));
    }

    #[test]
    fn neighbouring_halves_are_not_loaded_as_one_word() {
        let Some(_) = test_support::tool("clang-22") else { return };
        let Some(objdump) = test_support::tool("llvm-objdump-22") else { return };
        let body = "f16* at = (f16*)data + 2 + thread_index(); data[99] = f32(at[0]) + f32(at[1]);";
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, probe("gfx803", "", body)).unwrap();
        let listing = output(Command::new(objdump).arg("-d").arg(file.path())).unwrap();
        assert_eq!(String::from_utf8(listing).unwrap().matches("flat_load_ushort").count(), 2);
    }

    /// What `enforce` says of a shipped gfx1100 object, with a word at `place(object)` made zero.
    fn verdict_without(place: impl Fn(&CodeObject) -> &[u8]) -> String {
        let mut bytes = shipped("gfx1100");
        let object = CodeObject::parse(&bytes).unwrap();
        let offset = place(&object).as_ptr().addr() - object.bytes().as_ptr().addr();
        bytes[offset..][..4].fill(0);
        enforce(&bytes).unwrap_err().to_string()
    }

    #[test]
    fn code_that_a_prefetch_could_run_past_is_refused() {
        let refusal = verdict_without(|object| {
            let code = object.segments().iter().find(|each| each.is_executable()).unwrap().bytes();
            &code[code.len() - 384..]
        });
        assert_eq!(refusal, "its code ends in 380 bytes of padding, not 384");
    }

    #[test]
    fn a_gfx11_kernel_that_starts_with_too_few_registers_is_refused() {
        let refusal = verdict_without(|object| {
            // The first segment starts the file, and holds the descriptors.
            &object.bytes()[object.kernels()[0].descriptor_address() as usize + 4 * RESOURCES_2..]
        });
        assert!(refusal.ends_with("starts with 0 scalar registers, not 16"), "{refusal}");
    }

    #[test]
    fn another_code_object_version_is_refused() {
        let mut bytes = shipped("gfx803");
        enforce(&bytes).unwrap();
        const EI_ABIVERSION: usize = 8;
        bytes[EI_ABIVERSION] += 1;
        assert!(enforce(&bytes).unwrap_err().to_string().contains("version 5"));
    }
}
