//! Whatever the bytes, a kernel ends or faults. It never panics.

use std::sync::Arc;

use hip_sim_isa::{Allocation, Dispatch, Kernel, Processor};

const ADDRESS: u64 = 0x1000;

fn image(processor: Processor, code: &[u32]) -> Vec<Arc<Allocation>> {
    let mut words = vec![0_u32; 16];
    // LDS, private memory, the code's offset, every register, and the wave size.
    (words[0], words[1], words[4], words[12]) = (4096, 64, 64, 0x00af_03ff);
    words[11] = 63;
    words[14] = u32::from(processor.wave_size() == 32) << 10;
    words.extend(code);
    let allocation = Allocation::new(ADDRESS, 4 * words.len()).unwrap();
    allocation.region().write(0, bytemuck::cast_slice(&words)).unwrap();
    vec![Arc::new(allocation)]
}

#[test]
fn random_code_never_panics() {
    let mut random = fastrand::Rng::with_seed(580);
    let dispatch = Dispatch {
        grid: [3, 1, 1],
        workgroup: [3, 1, 1],
        dynamic_lds: 0,
        kernarg: &[],
        instruction_budget: 50,
        race_check_limit: 1 << 20,
    };
    for processor in Processor::representatives() {
        let mut got_past_the_first = 0;
        for _ in 0..40_000 {
            // Mostly clear or mostly set bits reach the first and the last registers.
            let mut word = || match random.u32(..3) {
                0 => random.u32(..),
                1 => random.u32(..) & (random.u32(..) & random.u32(..) | 0xfffc_0000),
                _ => random.u32(..) | random.u32(..) | random.u32(..) & 0x03ff_ffff,
            };
            let memory = image(processor, &[word(), word(), word(), word()]);
            let kernel = Kernel::at(processor, "garbage", ADDRESS, &memory).unwrap();
            let site = kernel.run(&dispatch, &memory).err().and_then(|fault| fault.site);
            got_past_the_first += u32::from(site.is_none_or(|site| site.address != ADDRESS + 64));
        }
        assert!(got_past_the_first > 5000, "{}: {got_past_the_first}", processor.name());
    }
}

#[test]
fn a_random_descriptor_never_panics() {
    let mut random = fastrand::Rng::with_seed(570);
    let dispatch = Dispatch {
        grid: [9, 9, 2],
        workgroup: [9, 9, 1],
        dynamic_lds: 0,
        kernarg: &[],
        instruction_budget: 50,
        race_check_limit: 1 << 20,
    };
    let mut ran = 0;
    for processor in Processor::representatives().cycle().take(4000) {
        let memory = image(processor, &[0; 4]);
        // Most counts of preloaded arguments would be refused.
        let preloading = [0xff8f_ffff, 0xffff][random.usize(..2)];
        let settings =
            [random.u32(..), random.u32(..), random.u32(..), random.u32(..) & preloading];
        memory[0].region().write(44, bytemuck::bytes_of(&settings)).unwrap();
        if let Ok(kernel) = Kernel::at(processor, "garbage", ADDRESS, &memory) {
            ran += u32::from(kernel.run(&dispatch, &memory).is_err());
        }
    }
    assert!(ran > 100, "{ran}");
}
