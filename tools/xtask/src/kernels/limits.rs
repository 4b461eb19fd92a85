//! The rules that every shipped kernel keeps.

use anyhow::{Result, ensure};
use hsaco::CodeObject;

/// One more leaves a GCN SIMD a single wave, with nothing to hide its latencies.
const MOST_GCN_VGPRS: u32 = 128;

pub fn enforce(bytes: &[u8]) -> Result<()> {
    let object = CodeObject::parse(bytes)?;
    ensure!(object.version() == 4, "it is code object version {}, not 4", object.version());
    let is_gcn = object.target().major() < 10;
    for kernel in object.kernels() {
        let name = kernel.name();
        let spills = kernel.vgpr_spill_count() + kernel.sgpr_spill_count();
        ensure!(spills == 0, "{name} spills {spills} registers");
        ensure!(kernel.scratch_size() == 0 && !kernel.uses_dynamic_stack(), "{name} uses scratch");
        let vgprs = kernel.vgpr_count();
        ensure!(
            !is_gcn || vgprs <= MOST_GCN_VGPRS,
            "{name} needs {vgprs} VGPRs, and the limit is {MOST_GCN_VGPRS}"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::compile;
    use super::*;

    fn verdict(target: &str, attribute: &str, body: &str) -> Result<(), String> {
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("probe.hip");
        let text = format!(
            "#include \"portable.h\"\nKERNEL(64) {attribute} probe(f32* data) {{ data[0] = 1; {body} }}"
        );
        std::fs::write(&source, text).unwrap();
        enforce(&compile::code_object(&source, target).unwrap()).map_err(|error| error.to_string())
    }

    #[test]
    fn the_vgpr_limit_is_exact_and_binds_gcn_only() {
        let Some(_) = test_support::tool("clang-22") else { return };
        let up_to = |last: u32| format!("asm volatile(\"\" ::: \"v{last}\");");
        for target in ["gfx803", "gfx906"] {
            assert_eq!(verdict(target, "", &up_to(127)), Ok(()));
            assert!(verdict(target, "", &up_to(128)).unwrap_err().contains("129 VGPRs"));
        }
        assert_eq!(verdict("gfx1030", "", &up_to(128)), Ok(()));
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
    fn another_code_object_version_is_refused() {
        let shipped = crate::tree::root().join("kernels/hsaco/gfx803/conv_forward_f32.hsaco");
        let mut bytes = std::fs::read(shipped).unwrap();
        enforce(&bytes).unwrap();
        const EI_ABIVERSION: usize = 8;
        bytes[EI_ABIVERSION] += 1;
        assert!(enforce(&bytes).unwrap_err().to_string().contains("version 5"));
    }
}
