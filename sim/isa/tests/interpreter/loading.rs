use hip_sim_isa::Processor;

use crate::build::{Buffers, compile};

#[test]
fn addresses_in_variables_are_relocated() {
    for processor in Processor::representatives() {
        let Some(program) = compile(processor, "pointers.hip", &["-O2"]) else { return };
        let buffers = Buffers::default().unwritten(8);
        buffers.run(&program.kernel("follow").unwrap(), 2, 2).unwrap();
        assert_eq!(buffers.read::<u32>(0), [12, 22]);
    }
}
