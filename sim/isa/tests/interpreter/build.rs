use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use hip_sim_isa::{
    Allocation, Counts, Dispatch, Fault, Feature, Kernel, Model, Processor, Program,
};

use crate::dialect::translate;

pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/interpreter/kernels").join(name)
}

pub fn succeed(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn build(processor: Processor, source: &Path, flags: &[&str]) -> Option<Program> {
    let folder = tempfile::tempdir().unwrap();
    let object = folder.path().join("kernel.hsaco");
    let mut clang = Command::new(test_support::tool("clang-22")?);
    succeed(clang.args(flags).arg("-mcode-object-version=4").arg(source).arg("-o").arg(&object));
    Some(Program::load(&std::fs::read(object).unwrap(), processor, |_| 1 << 40).unwrap())
}

pub fn compile(processor: Processor, name: &str, flags: &[&str]) -> Option<Program> {
    let target = format!("--offload-arch={}", processor.name());
    let hip =
        ["-xhip", "--offload-device-only", "--no-gpu-bundle-output", "-nogpulib", "-nogpuinc"];
    let program = build(processor, &source(name), &[&hip[..], &[&target], flags].concat())?;
    // LLVM's own code has no hazards, so a rule that is too strict shows here.
    Some(program.with_model(Model { checks_hazards: true, ..Model::default() }))
}

/// A kernel of 32 registers in each vector file, 16 scalar ones and 256 bytes of LDS.
///
/// `body` starts with the first buffer's address in `s[2:3]`, the workgroup's index in `s8`, and
/// four times the work-item's in `v1`. Lines are split at `|`.
pub fn assemble(processor: Processor, body: &str) -> Option<Kernel> {
    Some(assemble_program(processor, body, &[])?.kernel("test").unwrap())
}

/// The program whose kernel `test` is what [`assemble`] gives, with more flags for the assembler.
pub fn assemble_program(processor: Processor, body: &str, flags: &[&str]) -> Option<Program> {
    let wave32 = if processor.wave_size() == 32 { ".amdhsa_wavefront_size32 1" } else { "" };
    let vectors = match processor.has(Feature::UnifiedRegisters) {
        true => "64 | .amdhsa_accum_offset 32",
        false => "32",
    };
    let text = format!(
        ".text | .p2align 8 | .type test,@function | test: | s_mov_b32 s8, s2 | s_load_dwordx2 s[2:3], s[0:1], 0 | \
         v_lshlrev_b32 v1, 2, v0 | s_mov_b32 m0, -1 | s_waitcnt lgkmcnt(0) | {body} | s_endpgm | \
         .globl test | .protected test | .rodata | .p2align 6 | .amdhsa_kernel test | \
         .amdhsa_user_sgpr_kernarg_segment_ptr 1 | .amdhsa_kernarg_size 8 | {wave32} | \
         .amdhsa_group_segment_fixed_size 256 | .amdhsa_next_free_vgpr {vectors} | \
         .amdhsa_next_free_sgpr 16 | .end_amdhsa_kernel\n"
    );
    assemble_text(processor, &text, flags)
}

/// Lines are split at `|`.
pub fn assemble_text(processor: Processor, text: &str, flags: &[&str]) -> Option<Program> {
    let lines = Vec::from_iter(text.split(" | ").map(|line| translate(processor, line)));
    let file = tempfile::Builder::new().suffix(".s").tempfile().unwrap();
    std::fs::write(file.path(), lines.join("\n")).unwrap();
    let target = format!("-mcpu={}", processor.name());
    build(processor, file.path(), &[&["--target=amdgcn-amd-amdhsa", &target], flags].concat())
}

pub fn processor(name: &str) -> Processor {
    Processor::named(name).unwrap()
}

/// Device buffers, which a kernel is given as its arguments.
#[derive(Default)]
pub struct Buffers(Vec<Arc<Allocation>>);

impl Buffers {
    pub fn unwritten(mut self, len: usize) -> Self {
        let base = (1 << 47) + ((self.0.len() as u64) << 32);
        self.0.push(Arc::new(Allocation::new(base, len).unwrap()));
        self
    }

    pub fn holding<T: bytemuck::Pod>(self, values: &[T]) -> Self {
        let buffers = self.unwritten(size_of_val(values));
        buffers.0.last().unwrap().region().write(0, bytemuck::cast_slice(values)).unwrap();
        buffers
    }

    pub fn read<T: bytemuck::Pod>(&self, index: usize) -> Vec<T> {
        let region = self.0[index].region();
        let mut values = vec![T::zeroed(); region.len / size_of::<T>()];
        region.read(0, bytemuck::cast_slice_mut(&mut values)).unwrap();
        values
    }

    pub fn run(&self, kernel: &Kernel, items: u32, workgroup: u32) -> Result<(), Fault> {
        self.run_grid(kernel, [items, 1, 1], [workgroup, 1, 1])
    }

    pub fn run_grid(
        &self,
        kernel: &Kernel,
        grid: [u32; 3],
        workgroup: [u32; 3],
    ) -> Result<(), Fault> {
        let kernarg = &self.kernarg();
        let dispatch = Dispatch {
            grid,
            workgroup,
            dynamic_lds: 0,
            kernarg,
            instruction_budget: 1 << 20,
            race_check_limit: 1 << 20,
        };
        kernel.run(&dispatch, &self.0).map(drop)
    }

    /// Runs it with 8 KiB more of LDS.
    pub fn count(&self, kernel: &Kernel, items: u32, workgroup: u32) -> Counts {
        let (grid, workgroup, kernarg) = ([items, 1, 1], [workgroup, 1, 1], &self.kernarg());
        let dispatch = Dispatch {
            grid,
            workgroup,
            dynamic_lds: 8 << 10,
            kernarg,
            instruction_budget: 1 << 20,
            race_check_limit: 1 << 20,
        };
        kernel.run_counting(&dispatch, &self.0).unwrap()
    }

    fn kernarg(&self) -> Vec<u8> {
        let addresses = self.0.iter().flat_map(|buffer| buffer.region().base.to_le_bytes());
        // The rest is room for the hidden arguments.
        addresses.chain(std::iter::repeat(0)).take(512).collect()
    }
}
