//! Each page that has Rust in it, as a doctest. hip-build's tests build `custom-kernels.md`'s crate.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/getting-started.md")]
struct GettingStarted;

#[doc = include_str!("../../../docs/graphs.md")]
struct Graphs;

#[doc = include_str!("../../../docs/hiprtc.md")]
struct Hiprtc;

#[doc = include_str!("../../../docs/kernel-report.md")]
struct KernelReport;

#[doc = include_str!("../../../docs/miopen.md")]
struct Miopen;

#[doc = include_str!("../../../docs/simulator.md")]
struct Simulator;

#[doc = include_str!("../../../docs/timing-model.md")]
struct TimingModel;

#[doc = include_str!("../../../docs/writing-a-model.md")]
struct WritingAModel;
