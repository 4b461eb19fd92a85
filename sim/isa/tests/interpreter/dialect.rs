//! Lets one snippet of assembly serve every processor, by rewriting it for gfx12.

use hip_sim_isa::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use hip_sim_isa::Processor;

/// `line` as it is written for `processor`, which may take several lines.
pub fn translate(processor: Processor, line: &str) -> String {
    match processor.family() {
        Gfx8 | Gfx9 | Gfx10 | Gfx11 => line.into(),
        Gfx12 => for_gfx12(line.trim()),
    }
}

fn for_gfx12(line: &str) -> String {
    match line {
        "s_barrier" => "s_barrier_signal -1\ns_barrier_wait -1".into(),
        "s_waitcnt_vscnt null, 0" => "s_wait_storecnt 0".into(),
        "buffer_gl0_inv" => "global_inv scope:SCOPE_SE".into(),
        "s_mov_b32 s8, s2" => "s_mov_b32 s8, ttmp9".into(),
        "s_waitcnt 0" => for_gfx12("s_waitcnt vmcnt(0) lgkmcnt(0)"),
        _ if line.starts_with("s_waitcnt ") => {
            String::from_iter(line.split(' ').filter_map(|wait| {
                let (counter, count) = wait.strip_suffix(')')?.split_once('(')?;
                Some(match counter {
                    "vmcnt" => format!("s_wait_loadcnt {count}\n"),
                    _ => format!("s_wait_dscnt {count}\ns_wait_kmcnt {count}\n"),
                })
            }))
        }
        _ => line.replace("s[4:7], 0", "s[4:7], null"),
    }
}
