//! MIOpen's C functions. Each trusts its pointers as the real one does.

use std::ffi::{CStr, c_int, c_void};
use std::sync::LazyLock;

use hip_nn_reference::{Conv2d, Number};
use miopen_rs::half::f16;
use miopen_rs::hip_rs::hip_sys::{hipError_t, hipMemcpyKind, hipStream_t};
use miopen_rs::miopen_sys::{
    Api, miopenConvSolution_t, miopenConvolutionAttrib_t, miopenDataType_t,
    miopenStatus_t as Status,
};

use crate::descriptors::{Convolution, Handle, Tensor};
use crate::solutions::{ROLES, sum};
use crate::{Flaw, INSTALLED, NAIVE, OUR_TIME, Solution, clock};

const SUCCESS: Status = Status::miopenStatusSuccess;
const FAILURE: Status = Status::miopenStatusUnknownError;

pub(crate) fn api() -> &'static Api {
    // SAFETY: each function has the real one's parameters, with references for its pointers.
    static API: LazyLock<Api> = LazyLock::new(|| unsafe { Api::from_lookup(lookup) });
    &API
}

fn lookup(name: &CStr) -> *const c_void {
    match name.to_str().unwrap().trim_start_matches("miopen") {
        "GetVersion" => version as _,
        "CreateWithStream" => create_handle as _,
        "Destroy" => destroy::<Handle> as _,
        "CreateTensorDescriptor" => create::<Tensor> as _,
        "DestroyTensorDescriptor" => destroy::<Tensor> as _,
        "SetTensorDescriptor" => set_tensor as _,
        "CreateConvolutionDescriptor" => create::<Convolution> as _,
        "DestroyConvolutionDescriptor" => destroy::<Convolution> as _,
        "InitConvolutionNdDescriptor" => set_convolution as _,
        "SetConvolutionGroupCount" => set_groups as _,
        "SetConvolutionAttribute" => set_attribute as _,
        // The tests that add a bias on MIOpen use the real one.
        "ConvolutionForwardBias" => ignore_bias as _,
        name => [
            name.strip_prefix("ConvolutionForward").map(of_direction::<0>),
            name.strip_prefix("ConvolutionBackwardData").map(of_direction::<1>),
            name.strip_prefix("ConvolutionBackwardWeights").map(of_direction::<2>),
        ]
        .into_iter()
        .flatten()
        .next()
        .unwrap_or_default(),
    }
}

fn of_direction<const DIRECTION: usize>(name: &str) -> *const c_void {
    match name {
        "GetSolution" => list as _,
        "GetSolutionWorkspaceSize" => workspace as _,
        "CompileSolution" => compile::<DIRECTION> as _,
        "Immediate" => run::<DIRECTION> as _,
        _ => std::ptr::null(),
    }
}

extern "C" fn version(major: &mut usize, minor: &mut usize, patch: &mut usize) -> Status {
    INSTALLED.with_borrow_mut(|installed| {
        installed.calls.was_loaded = true;
        installed.version.map_or(FAILURE, |version| {
            [*major, *minor, *patch] = version;
            SUCCESS
        })
    })
}

extern "C" fn create_handle(result: &mut *mut Handle, stream: hipStream_t) -> Status {
    *result = Box::into_raw(Box::new(Handle { stream, compiled: Default::default() }));
    SUCCESS
}

extern "C" fn create<T: Default>(result: &mut *mut T) -> Status {
    *result = Box::into_raw(Box::default());
    SUCCESS
}

extern "C" fn destroy<T>(_: Box<T>) -> Status {
    SUCCESS
}

extern "C" fn set_tensor(
    tensor: &mut Tensor,
    element: miopenDataType_t,
    _rank: c_int,
    shape: &[c_int; 4],
    _strides: *const c_int,
) -> Status {
    let is_f16 = element == miopenDataType_t::miopenHalf;
    *tensor = Tensor { shape: shape.map(|length| length as usize), is_f16 };
    SUCCESS
}

extern "C" fn set_convolution(
    conv: &mut Convolution,
    _rank: c_int,
    padding: &[c_int; 2],
    stride: &[c_int; 2],
    dilation: &[c_int; 2],
    _mode: c_int,
) -> Status {
    [conv.padding, conv.stride, conv.dilation] =
        [padding, stride, dilation].map(|pair| pair.map(|value| value as usize));
    SUCCESS
}

extern "C" fn set_groups(conv: &mut Convolution, groups: c_int) -> Status {
    conv.groups = groups as usize;
    SUCCESS
}

/// MIOpen 2.18, of ROCm 5.3, is the first to know the attribute.
extern "C" fn set_attribute(
    conv: &mut Convolution,
    attribute: miopenConvolutionAttrib_t,
    value: c_int,
) -> Status {
    let is_known = attribute == miopenConvolutionAttrib_t::MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC
        && INSTALLED.with_borrow(|installed| installed.version >= Some([2, 18, 0]));
    conv.must_repeat = is_known && value == 1;
    if is_known { SUCCESS } else { Status::miopenStatusBadParm }
}

type Unused = *const c_void;

extern "C" fn ignore_bias(
    _: Unused,
    _: Unused,
    _: Unused,
    _: Unused,
    _: Unused,
    _: Unused,
    _: Unused,
) -> Status {
    SUCCESS
}

/// The naive solutions are there even when they are not listed.
fn solution(id: u64) -> Option<Solution> {
    let listed =
        INSTALLED.with_borrow(|all| all.solutions.iter().copied().find(|each| each.id == id));
    listed.or(NAIVE.contains(&id).then(|| Solution::new(id, OUR_TIME)))
}

extern "C" fn list(
    _: &Handle,
    _: &Tensor,
    _: &Tensor,
    _: &Convolution,
    _: &Tensor,
    room: usize,
    count: &mut usize,
    listed: *mut miopenConvSolution_t,
) -> Status {
    let solutions = INSTALLED.with_borrow(|installed| installed.solutions.clone());
    *count = solutions.len().min(room);
    for (at, Solution { id, algorithm, workspace, .. }) in (0..room).zip(solutions) {
        let (solution_id, workspace_size) = (id, workspace);
        let entry = miopenConvSolution_t { time: 1.0, workspace_size, solution_id, algorithm };
        // SAFETY: the caller has room for that many.
        unsafe { listed.add(at).write(entry) };
    }
    SUCCESS
}

extern "C" fn workspace(
    _: &Handle,
    _: &Tensor,
    _: &Tensor,
    _: &Convolution,
    _: &Tensor,
    id: u64,
    bytes: &mut usize,
) -> Status {
    *bytes = solution(id).map_or(0, |solution| solution.workspace);
    SUCCESS
}

/// Like the real one, it does not check that the solution is listed.
extern "C" fn compile<const DIRECTION: usize>(
    handle: &mut Handle,
    _: &Tensor,
    _: &Tensor,
    conv: &Convolution,
    _: &Tensor,
    id: u64,
) -> Status {
    INSTALLED.with_borrow_mut(|installed| installed.calls.compiled.push(id));
    handle.compiled.entry((DIRECTION, id)).or_insert(conv.must_repeat);
    let flaw = solution(id).and_then(|solution| solution.flaw);
    if flaw == Some(Flaw::DoesNotCompile) { FAILURE } else { SUCCESS }
}

extern "C" fn run<const DIRECTION: usize>(
    handle: &mut Handle,
    a: &Tensor,
    a_at: *mut c_void,
    b: &Tensor,
    b_at: *mut c_void,
    conv: &Convolution,
    out: &Tensor,
    out_at: *mut c_void,
    workspace_at: *mut c_void,
    workspace: usize,
    id: u64,
) -> Status {
    INSTALLED.with_borrow_mut(|installed| installed.calls.ran.push(id));
    let solution = solution(id).expect("a solution that does not apply must never run");
    let given = if workspace_at.is_null() { 0 } else { workspace };
    assert!(given >= solution.workspace, "solution {id} would write outside its workspace");
    let must_repeat = *handle.compiled.entry((DIRECTION, id)).or_insert(conv.must_repeat);
    let flaw = match solution.flaw {
        Some(Flaw::DoesNotCompile | Flaw::DoesNotRun) => return FAILURE,
        Some(Flaw::VariesUnlessForbidden) => Some(Flaw::Varies).filter(|_| !must_repeat),
        flaw => flaw,
    };
    clock::advance(solution.milliseconds);

    let tensors = [(*a, a_at), (*b, b_at), (*out, out_at)];
    let [x, w] =
        [0, 1].map(|role| tensors[ROLES[DIRECTION].iter().position(|&r| r == role).unwrap()].0);
    let compute = if a.is_f16 { compute::<f16> } else { compute::<f32> };
    compute(handle.stream, conv.between(x, w), DIRECTION, flaw, tensors);
    SUCCESS
}

fn compute<T: Number>(
    stream: hipStream_t,
    conv: Conv2d,
    direction: usize,
    flaw: Option<Flaw>,
    tensors: [(Tensor, *mut c_void); 3],
) {
    let copy = |to: *mut c_void, from: *mut c_void, values: usize, kind| {
        let hip = clock::simulator();
        // SAFETY: both sides hold that many values, and stay until the wait has ended.
        let statuses = unsafe {
            let bytes = values * size_of::<T>();
            [hip.hipMemcpyAsync(to, from, bytes, kind, stream), hip.hipStreamSynchronize(stream)]
        };
        assert_eq!(statuses, [hipError_t::hipSuccess; 2]);
    };
    let [mut a, mut b, mut out] =
        tensors.map(|(tensor, _)| vec![T::nearest(0.0); tensor.shape.iter().product()]);
    for (host, (_, device)) in [&mut a, &mut b].into_iter().zip(tensors) {
        copy(host.as_mut_ptr().cast(), device, host.len(), hipMemcpyKind::hipMemcpyDeviceToHost);
    }
    sum(conv, direction, flaw, [&a, &b], &mut out);
    copy(tensors[2].1, out.as_mut_ptr().cast(), out.len(), hipMemcpyKind::hipMemcpyHostToDevice);
}
