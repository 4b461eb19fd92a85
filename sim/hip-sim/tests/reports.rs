//! Reports, as a user takes them. The interpreter's tests hold the counts to figures from paper.

use hip_rs::{CodeObjects, Device, LaunchConfig, Module};
use hip_sim::{ErrorKind, Options, Report, take_reports};

static IMAGES: CodeObjects = CodeObjects::from_static(&[include_bytes!(
    "../../../hip-rs/tests/kernels/hsaco/gfx803/axpy.hsaco"
)]);

fn reporting() -> Device {
    // Every workgroup turns the same values round.
    Options::new().race_check_limit(0).reports(true).device("gfx803").unwrap()
}

/// Queues, for each config, a kernel that turns 64 values round through 256 bytes of LDS.
fn reverse(device: &Device, length: usize, configs: &[LaunchConfig], then: impl FnOnce()) {
    let stream = device.create_stream().unwrap();
    let mut values = stream.zeros::<u32>(length).unwrap();
    // SAFETY: the image is our own.
    let kernel = unsafe { Module::load(device, &IMAGES) }.unwrap().function("reverse").unwrap();
    for &config in configs {
        // SAFETY: the arguments are the kernel's, and the simulator catches a short buffer.
        unsafe { stream.launch(&kernel, config).arg(&mut values).enqueue() }.unwrap();
    }
    then();
}

fn grid(workgroups: [u32; 3]) -> LaunchConfig {
    LaunchConfig::new(workgroups, [64, 1, 1])
}

#[test]
fn queued_launches_are_reported_once_and_in_order() {
    let device = reporting();
    reverse(&device, 64, &[grid([1; 3]), grid([2, 3, 4]).shared_memory(30_000)], || {
        let reports = take_reports(&device).unwrap();
        let figures =
            |report: &Report| (report.workgroups(), report.lds_size(), report.lds_bytes_read());
        assert_eq!(
            Vec::from_iter(reports.iter().map(figures)),
            [(1, 256, 256), (24, 30_256, 24 * 256)]
        );
        assert!(take_reports(&device).unwrap().is_empty());
    });
}

#[test]
fn a_report_reads_well_and_labels_its_bound() {
    let device = reporting();
    reverse(&device, 64, &[grid([1; 3])], || {
        let report = &take_reports(&device).unwrap()[0];
        insta::assert_snapshot!(format!("{report:#}"), @r"
        reverse, simulated on gfx803
          workgroups       1 of 64 work-items
          resources        5 VGPRs, 8 SGPRs, 256 bytes of LDS: 10 waves per SIMD
          instructions     16
            multiply-add   0, 0.0% of the vector ALU's
            other vector   5
            scalar         2
            LDS            2
            global memory  2
            branch, wait   5
          global bytes     264 read, 256 written
          LDS bytes        256 read, 256 written
          LDS cycles       4, 0.0% lost to bank conflicts
          lower bound      44 cycles to issue, set by the longest wave
                           at least 32ns on a Radeon RX 580 at 1340 MHz
          estimate         7.5µs, busy with arithmetic 0%, LDS 0%, memory 1%
          opcodes, with each half of a pair
                       4 s_waitcnt
                       1 ds_read_b32
                       1 ds_write_b32
                       1 flat_load_dword
                       1 flat_store_dword
                       1 s_endpgm
                       1 s_load_dwordx2
                       1 s_mov_b32
                       1 v_add_u32
                       1 v_addc_u32
                       1 v_lshlrev_b32
                       1 v_mov_b32
                       1 v_xor_b32
        ");
    });
}

#[test]
fn a_sample_of_a_grid_gives_the_estimate_of_the_whole() {
    let [whole, sampled] = [reporting(), Options::new().estimate_only().device("gfx803").unwrap()]
        .map(|device| {
            let reports = std::cell::RefCell::new(Vec::new());
            reverse(&device, 64, &[grid([1; 3]), grid([2, 3, 4])], || {
                *reports.borrow_mut() = take_reports(&device).unwrap()
            });
            reports.into_inner()
        });
    assert_eq!((whole.len(), sampled.len()), (2, 2));
    for (whole, sampled) in whole.iter().zip(&sampled) {
        assert!(whole.estimated_time() > whole.time_lower_bound());
        assert_eq!((sampled.estimated_time(), sampled.instructions()), (whole.estimated_time(), 0));
    }
}

#[test]
fn a_device_with_no_reports_says_why() {
    let error = take_reports(&hip_sim::device("gfx803").unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoReports);
    assert!(error.to_string().ends_with("`hip_sim::Options::new().reports(true)`"), "{error}");

    let device = reporting();
    reverse(&device, 63, &[grid([1; 3])], || {
        let error = take_reports(&device).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::DeviceLost);
        assert!(error.to_string().contains("kernel reverse: it reads 4 bytes"), "{error}");
    });
}
