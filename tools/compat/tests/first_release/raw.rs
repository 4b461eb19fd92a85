use std::ffi::c_void;
use std::path::Path;

use hip_sys::*;

use crate::{Outcome, stream};

#[test]
fn hip_is_called_through_its_table() -> Outcome {
    let stream = stream();
    let api: &'static Api = stream.device().runtime().api();
    assert!(api.has(c"hipMalloc") && api.require(&[c"hipMalloc"]).is_ok());
    let _: (*const c_void, Option<&Path>) = (api.address(c"hipFree"), api.path());

    let (source, mut copy) = (stream.upload(&[5u8, 6])?, stream.zeros::<u8>(2)?);
    let status: hipError_t = stream.submit(|access: &mut hip_rs::Access<'_>| {
        let (from, to): (*const u8, *mut u8) = (access.read(&source)?, access.write(&mut copy)?);
        let (kind, raw): (_, hipStream_t) =
            (hipMemcpyKind::hipMemcpyDeviceToDevice, access.raw_stream());
        // SAFETY: both buffers have 2 bytes.
        hip_rs::Result::<_>::Ok(unsafe { api.hipMemcpyAsync(to.cast(), from.cast(), 2, kind, raw) })
    })??;
    assert_eq!((status, stream.download(&copy)?), (hipError_t(0), vec![5, 6]));
    let _: (hipStream_t, hipEvent_t) = (stream.as_raw(), stream.record()?.as_raw());
    Ok(())
}

#[test]
fn an_absent_function_is_not_supported() {
    // SAFETY: the table is empty.
    let (api, miopen) = unsafe {
        (Api::from_lookup(|_| std::ptr::null()), miopen_sys::Api::from_lookup(|_| std::ptr::null()))
    };
    // SAFETY: it calls nothing.
    assert_eq!(unsafe { api.hipInit(0) }, hipError_t::hipErrorNotSupported);
    assert_eq!(api.require(&[c"hipInit"]).unwrap_err().kind(), LoadErrorKind::Unusable);
    let missing: miopen_sys::LoadError = miopen.require(&[c"miopenCreate"]).unwrap_err();
    assert_eq!(missing.kind(), miopen_sys::LoadErrorKind::Unusable);

    let _: fn() -> Result<&'static Api, LoadError> = Api::system;
    let _: fn() -> Result<&'static RtcApi, LoadError> = RtcApi::system;
    let _: fn() -> Result<&'static miopen_sys::Api, _> = miopen_sys::Api::system;
    let _: unsafe fn(&'static Api) -> hip_rs::Result<hip_rs::Runtime> = hip_rs::Runtime::from_api;
}
