//! HIP's own graphs, for runs of kernels, under the releases in which they can be trusted.

use std::ffi::OsStr;
use std::ops::Range;
use std::ptr;
use std::sync::LazyLock;

use hip_sys::{dim3, hipGraph_t, hipGraphExec, hipKernelNodeParams};
use hsaco::HipVersion;

use super::{KernelCall, Step};
use crate::context::{Context, Handle, call, call_with_room};
use crate::internal::note;
use crate::{Error, ErrorKind, Result, Stream};

const VARIABLE: &str = "HIP_RS_GRAPHS";
/// HIP 5.2 crashes on a module's kernel as a node (ROCm/hip#2450), and this is the next release that we have run.
const OLDEST: HipVersion = HipVersion::new(5, 7);
/// HIP 5.7 launches each node as we would, and 6.0 to 6.2 are untested. From 7.2 on, replays are reported to
/// corrupt results (ROCm/clr#279, ROCm/hip#3902).
const TRUSTED: Range<HipVersion> = HipVersion::new(6, 3)..HipVersion::new(7, 2);
/// A graph's launch adds markers to the queue, and each graph has a pool of 128 KiB.
const FEWEST_NODES: usize = 4;
/// HIP walks a graph by recursion.
const MOST_NODES: usize = 1024;
/// HIP sets these up for the stream that a kernel is launched on.
const SERVICES: [&str; 3] = ["hidden_hostcall_buffer", "hidden_printf_buffer", "hidden_heap_v1"];

/// Cuts `steps` into runs that can each be one of HIP's graphs, and what is between those.
pub(super) fn runs(steps: Vec<Step>) -> Vec<Vec<Step>> {
    let mut runs: Vec<Vec<Step>> = Vec::new();
    for step in steps {
        let is_alike = |run: &[Step]| as_node(&run[0]).is_some() == as_node(&step).is_some();
        match runs.last_mut() {
            Some(run) if run.len() < MOST_NODES && is_alike(run) => run.push(step),
            _ => runs.push(vec![step]),
        }
    }
    runs
}

/// Fills and copies are never nodes. A fill's node can have its pattern overwritten (ROCm/rocm-systems#1068),
/// and a copy's can be overtaken (ROCm/hip#3882).
fn as_node(step: &Step) -> Option<&KernelCall> {
    let Step::Kernel(call) = step else { return None };
    let mut arguments = call.function.metadata().arguments().iter();
    (!arguments.any(|argument| SERVICES.contains(&argument.kind_name()))).then_some(call)
}

fn is_wanted(setting: &OsStr, version: HipVersion) -> Result<bool> {
    match setting.to_str() {
        Some("" | "auto") => Ok(TRUSTED.contains(&version)),
        Some("native") => Ok(version >= OLDEST),
        Some("launches") => Ok(false),
        _ => Err(Error::new(
            ErrorKind::InvalidArgument,
            format_args!("{VARIABLE} is {setting:?}, and must be auto, native or launches"),
        )),
    }
}

/// A chain of kernels that HIP launches with one call.
pub(super) struct Native {
    handle: Handle<hipGraphExec>,
    stream: Stream,
}

impl Native {
    /// `None` if the steps should be queued one by one. The device must be current.
    pub(super) fn new(stream: &Stream, steps: &[Step]) -> Result<Option<Native>> {
        static SETTING: LazyLock<std::ffi::OsString> =
            LazyLock::new(|| std::env::var_os(VARIABLE).unwrap_or_default());
        let is_wanted = is_wanted(&SETTING, stream.device().runtime().version())?;
        let calls = steps.iter().map(as_node).collect::<Option<Vec<_>>>();
        let Some(calls) = calls.filter(|calls| is_wanted && calls.len() >= FEWEST_NODES) else {
            return Ok(None);
        };
        let context = stream.device().context();
        match Template::of(context, &calls).and_then(|template| template.instantiate()) {
            Ok(handle) => Ok(Some(Native { handle, stream: stream.clone() })),
            Err(error) => {
                context.ensure_alive()?;
                note!(info, "{} launches will be replayed one by one: {error}", calls.len());
                Ok(None)
            }
        }
    }

    /// # Safety
    /// As for [`Step::queue`], and its kernels must be loaded.
    pub(super) unsafe fn launch(&self) -> Result<()> {
        let context = self.stream.device().context();
        // It is not tried again, since a part of it may have been queued.
        // SAFETY: both handles are alive, and the caller vouches for the rest.
        unsafe { call!(context, hipGraphLaunch(self.handle.0, self.stream.as_raw())) }
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        let context = self.stream.device().context();
        // It holds the arguments of its kernels, so it is leaked if they may still be running.
        if let Ok(_entered) = context.enter()
            && self.stream.raw().synchronize().is_ok()
        {
            // SAFETY: this is its only owner, and its work has ended.
            let _ = unsafe { call!(context, hipGraphExecDestroy(self.handle.0)) };
        }
    }
}

/// The description from which HIP makes a graph that it can launch. It lives while the device is current.
struct Template {
    handle: hipGraph_t,
    context: &'static Context,
}

impl Template {
    fn of(context: &'static Context, calls: &[&KernelCall]) -> Result<Template> {
        let mut handle = ptr::null_mut();
        // SAFETY: `handle` outlives the call.
        unsafe { call!(context, hipGraphCreate(&mut handle, 0)) }?;
        let (template, mut last) = (Template { handle, context }, None);
        let dimensions = |[x, y, z]: [u32; 3]| dim3 { x, y, z };
        for call in calls {
            let kernel = hipKernelNodeParams {
                func: call.function.as_raw().cast(),
                gridDim: dimensions(call.config.grid),
                blockDim: dimensions(call.config.block),
                sharedMemBytes: call.config.shared_memory as u32,
                kernelParams: call.arguments(),
                extra: ptr::null_mut(),
            };
            let (mut node, count) = (ptr::null_mut(), last.iter().len());
            let after = last.as_ref().map_or(ptr::null(), ptr::from_ref);
            // SAFETY: the launch has been checked, HIP copies its arguments, and `after` has `count` nodes.
            unsafe {
                call!(context, hipGraphAddKernelNode(&mut node, handle, after, count, &kernel))
            }?;
            last = Some(node);
        }
        Ok(template)
    }

    fn instantiate(&self) -> Result<Handle<hipGraphExec>> {
        let mut handle = ptr::null_mut();
        // SAFETY: the graph is alive, and `handle` outlives the call.
        unsafe {
            call_with_room!(self.context, hipGraphInstantiateWithFlags(&mut handle, self.handle, 0))
        }?;
        Ok(Handle(handle))
    }
}

impl Drop for Template {
    fn drop(&mut self) {
        // SAFETY: this is its only owner, and what was made from it has its own copy.
        let _ = unsafe { call!(self.context, hipGraphDestroy(self.handle)) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_overrides_the_release() {
        let wanted = |setting: &str, minor| is_wanted(setting.as_ref(), HipVersion::new(7, minor));
        assert!(wanted("", 1).unwrap() && !wanted("", 2).unwrap());
        assert!(wanted("native", 2).unwrap() && !wanted("launches", 1).unwrap());
        assert!(wanted("yes", 1).unwrap_err().to_string().contains("auto, native or launches"));
    }
}
