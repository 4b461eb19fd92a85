//! The code of each finding. Scripts match on these, so none is ever renamed.

macro_rules! catalogue {
    ($($(#[$meaning:meta])* $name:ident = $code:literal;)*) => {
        $($(#[$meaning])* pub const $name: &str = $code;)*

        /// Every code. `docs/troubleshooting.md` explains each.
        pub const ALL: &[&str] = &[$($name),*];
    };
}

catalogue! {
    /// Nothing shows an AMD GPU.
    NO_AMD_GPU = "no-amd-gpu";
    /// The amdgpu module is not loaded.
    DRIVER_NOT_LOADED = "driver-not-loaded";
    /// The amdgpu module is loaded, and did not take a card.
    DRIVER_NOT_BOUND = "driver-not-bound";
    /// Another driver holds a card.
    DRIVER_OTHER = "driver-other";
    /// amdgpu runs without its compute interface.
    KFD_MISSING = "kfd-missing";
    /// A sandbox hides the driver's list of GPUs.
    SYSFS_HIDDEN = "sysfs-hidden";
    /// amdgpu drives a card, and does not offer it for compute.
    GPU_NOT_IN_KFD = "gpu-not-in-kfd";
    /// Neither the kernel nor the PCI id tells a GPU's target.
    GPU_UNIDENTIFIED = "gpu-unidentified";
    /// The driver's list of GPUs cannot be read.
    TOPOLOGY_DAMAGED = "topology-damaged";
    /// Some other file that the diagnosis needs cannot be read.
    FILE_DAMAGED = "file-damaged";
    /// A card's slot has no PCIe atomics.
    PCIE_ATOMICS_MISSING = "pcie-atomics-missing";
    /// `/dev/kfd`, or every render node, does not exist.
    DEVICE_MISSING = "device-missing";
    /// The owner or mode of a device node keeps the user out.
    DEVICE_PERMISSION = "device-permission";
    /// A device node does not open, for another reason than its mode.
    DEVICE_OPEN_FAILED = "device-open-failed";
    /// A container or cgroup keeps GPUs from this process.
    GPU_WITHHELD = "gpu-withheld";
    /// This is WSL, with a runtime that is made for it.
    WSL = "wsl";
    /// This is WSL without `/dev/dxg`.
    WSL_NO_GPU = "wsl-no-gpu";
    /// This is WSL, with a runtime that needs `/dev/kfd`.
    WSL_RUNTIME_MISSING = "wsl-runtime-missing";
    /// This is WSL, and the runtime is not told to look for its bridge.
    WSL_DETECTION_OFF = "wsl-detection-off";
    /// `HSA_OVERRIDE_GFX_VERSION` cannot be parsed.
    OVERRIDE_MALFORMED = "override-malformed";
    /// It names no GPU that the runtime knows.
    OVERRIDE_UNKNOWN_TARGET = "override-unknown-target";
    /// It names a target whose code is not valid on the GPU.
    OVERRIDE_INCOMPATIBLE = "override-incompatible";
    /// It names a sibling with a larger register file.
    OVERRIDE_FEWER_REGISTERS = "override-fewer-registers";
    /// The GPU or the target that it names is too new to judge it.
    OVERRIDE_UNVERIFIED = "override-unverified";
    /// It is harmless, and hip-rs does without it.
    OVERRIDE_UNNEEDED = "override-unneeded";
    /// It is what lets an old HIP accept the GPU.
    OVERRIDE_IN_USE = "override-in-use";
    /// A per-node override applies to no GPU.
    OVERRIDE_IGNORED = "override-ignored";
    /// A `*_VISIBLE_DEVICES` variable hides every GPU.
    VISIBLE_DEVICES_NONE = "visible-devices-none";
    /// Such a list ends early, at a bad entry.
    VISIBLE_DEVICES_CUT = "visible-devices-cut";
    /// Such a list leaves a GPU out.
    GPU_HIDDEN = "gpu-hidden";
    /// A variable is set, and has no effect on HIP.
    VARIABLE_IGNORED = "variable-ignored";
    /// No HIP runtime is installed.
    HIP_NOT_FOUND = "hip-not-found";
    /// `HIP_RS_LIBRARY` names no HIP runtime.
    HIP_CHOICE_NOT_FOUND = "hip-choice-not-found";
    /// HIP's file, or one that it needs, cannot be loaded.
    HIP_DAMAGED = "hip-damaged";
    /// A library that HIP needs is not found.
    HIP_DEPENDENCY_MISSING = "hip-dependency-missing";
    /// The system's loader refuses HIP, or a library that it needs, although the files are whole.
    HIP_REFUSED = "hip-refused";
    /// A broken HIP comes before the one in use.
    HIP_PASSED_OVER = "hip-passed-over";
    /// HIP is older than hip-rs supports.
    HIP_TOO_OLD = "hip-too-old";
    /// HIP's major version is later than any that hip-rs has been checked against.
    HIP_NEWER = "hip-newer";
    /// HIP does not know a GPU.
    HIP_TOO_OLD_FOR_GPU = "hip-too-old-for-gpu";
    /// HIP no longer supports a GPU.
    HIP_DROPPED_GPU = "hip-dropped-gpu";
    /// The kernel, alone or with this HIP, has a known fault with a GPU.
    BAD_PAIRING = "bad-pairing";
    /// The kernel offers only a part of an integrated GPU's reserved memory.
    MEMORY_OUT_OF_REACH = "memory-out-of-reach";
    /// hipRTC is installed, and does not load.
    HIPRTC_UNUSABLE = "hiprtc-unusable";
    /// A variable names a folder of ROCm's that does not exist.
    VARIABLE_STALE = "variable-stale";
    /// Libraries of two ROCm installations would share a process.
    MIXED_INSTALLS = "mixed-installs";
    /// No MIOpen is installed, or none where `MIOPEN_RS_LIBRARY` says.
    MIOPEN_NOT_FOUND = "miopen-not-found";
    /// MIOpen's file, or one that it needs, cannot be loaded.
    MIOPEN_DAMAGED = "miopen-damaged";
    /// A library that MIOpen needs is not found.
    MIOPEN_DEPENDENCY_MISSING = "miopen-dependency-missing";
    /// The system's loader refuses MIOpen, or a library that it needs, although the files are whole.
    MIOPEN_REFUSED = "miopen-refused";
    /// MIOpen is the OpenCL build.
    MIOPEN_OPENCL = "miopen-opencl";
    /// MIOpen needs another major version of HIP.
    MIOPEN_OTHER_HIP = "miopen-other-hip";
    /// MIOpen is older than miopen-rs supports.
    MIOPEN_TOO_OLD = "miopen-too-old";
    /// MIOpen cannot write its database, cache or lock files.
    MIOPEN_FOLDER_UNWRITABLE = "miopen-folder-unwritable";
    /// MIOpen's compiler finds no C++ headers.
    MIOPEN_HEADERS_MISSING = "miopen-headers-missing";
    /// rocBLAS has no files for a GPU.
    ROCBLAS_TARGET_MISSING = "rocblas-target-missing";
    /// rocBLAS computes wrongly on gfx803.
    ROCBLAS_GFX803 = "rocblas-gfx803";
    /// From `hip-doctor`: hip-rs ships no code for a GPU.
    NO_CODE_OBJECT = "no-code-object";
    /// From `hip-doctor`: the real runtime did not start.
    RUNTIME_FAILED = "runtime-failed";
    /// From `hip-doctor`: the real runtime crashed.
    RUNTIME_CRASHED = "runtime-crashed";
    /// From `hip-doctor`: the real runtime did not answer in time.
    RUNTIME_HUNG = "runtime-hung";
}
