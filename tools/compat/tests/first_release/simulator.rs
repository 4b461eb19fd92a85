use hip_sim::hip_rs::{self, hip_sys::hipError_t};
use hip_sim::{ErrorKind, Options, Report};

use crate::Outcome;

#[test]
fn a_simulated_device_is_configured_and_reports() -> Outcome {
    let targets: &[&str] = hip_sim::TARGETS;
    assert!(targets.contains(&"gfx1100"));
    let options = Options::new().seed(1u64).memory(1usize << 20).instruction_budget(1u64 << 20);
    let device = options.race_check_limit(1usize << 10).reports(true).device("gfx1100")?;
    let stream = device.create_stream()?;
    assert_eq!(stream.zeros::<u8>(2 << 20).unwrap_err().kind(), hip_rs::ErrorKind::OutOfMemory);

    hip_nn::Unary::Relu.forward(&stream, &hip_nn::Tensor::<f32>::zeros(&stream, &[4])?)?;
    let reports: Vec<Report> = hip_sim::take_reports(&device)?;
    let report = reports.last().unwrap();
    assert_eq!((report.global_bytes_written(), report.lds_conflict_cycles()), (16u64, 0u64));
    let _: (&str, u64, u32, std::time::Duration) =
        (report.kernel(), report.instructions(), report.vgpr_count(), report.time_lower_bound());

    hip_sim::inject(&device, "hipDeviceSynchronize", hipError_t::hipErrorIllegalAddress)?;
    assert_eq!(device.synchronize().unwrap_err().kind(), hip_rs::ErrorKind::DeviceLost);
    assert_eq!(hip_sim::device("sm_80").unwrap_err().kind(), ErrorKind::UnsupportedTarget);
    Ok(())
}
