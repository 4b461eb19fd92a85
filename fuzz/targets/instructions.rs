//! Machine code for each processor: decoded, disassembled for a fault's report, and run briefly.

#![no_main]

use std::sync::Arc;

use hip_sim_isa::{Allocation, Dispatch, Kernel, Processor};

const ADDRESS: u64 = 0x1000;
const MOST_CODE: usize = 256;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let code = &bytes[..bytes.len().min(MOST_CODE) / 4 * 4];
    for processor in Processor::representatives() {
        let image = [&descriptor(processor), code].concat();
        let memory = vec![Arc::new(Allocation::new(ADDRESS, image.len()).unwrap())];
        memory[0].region().write(0, &image).unwrap();
        let kernel = Kernel::at(processor, "fuzzed", ADDRESS, &memory).unwrap();
        // With no budget, the fault names the first instruction, whatever it is.
        for instruction_budget in [0, 100] {
            let dispatch = Dispatch {
                grid: [3, 1, 1],
                workgroup: [3, 1, 1],
                dynamic_lds: 0,
                kernarg: &[],
                instruction_budget,
                race_check_limit: 1 << 20,
            };
            if let Err(fault) = kernel.run(&dispatch, &memory) {
                assert!(fault.site.is_some(), "{fault}");
            }
        }
    }
});

/// With some LDS and private memory, every register, and the code right after it.
fn descriptor(processor: Processor) -> Vec<u8> {
    let mut words = [0_u32; 16];
    (words[0], words[1], words[4], words[12]) = (256, 64, 64, 0x00af_03ff);
    words[14] = u32::from(processor.wave_size() == 32) << 10;
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
