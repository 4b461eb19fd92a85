//! Offers each GPU to ONNX Runtime, and makes the objects that work on it.

use std::ffi::{CStr, c_char};
use std::ptr;

use anyhow::{Context, Result, bail};

use super::api::{Log, c_text, check, get, guard, ort, release, slice, text};
use super::devices::{self, Offer};
use super::generated::*;
use super::memory::Allocator;
use super::provider::{Provider, Settings};
use super::transfer::Transfer;
use super::{AMD, NAME};

/// The key under which a device's metadata has its number.
const NUMBER: &CStr = c"device_id";

#[repr(C)]
pub struct Factory {
    table: OrtEpFactory,
    offers: Vec<Offer>,
    log: Log,
    memories: Vec<*mut OrtMemoryInfo>,
}

impl Factory {
    pub fn new(log: Log) -> Result<Self> {
        let table = OrtEpFactory {
            ort_version_supported: ORT_API_VERSION,
            GetName: Some(name),
            GetVendor: Some(vendor),
            GetVendorId: Some(vendor_id),
            GetVersion: Some(version),
            GetSupportedDevices: Some(supported_devices),
            CreateEp: Some(create_provider),
            ReleaseEp: Some(release_provider),
            CreateAllocator: Some(create_allocator),
            ReleaseAllocator: Some(release_allocator),
            CreateDataTransfer: Some(create_transfer),
            IsStreamAware: Some(is_stream_aware),
            ..Default::default()
        };
        Ok(Self { table, offers: devices::offer(log)?, log, memories: Vec::new() })
    }

    /// The hardware that ONNX Runtime has found at the GPU's address, or else a new entry.
    unsafe fn hardware_of(
        offer: &Offer,
        found: &[*const OrtHardwareDevice],
    ) -> Result<*const OrtHardwareDevice> {
        let address = offer.stand_in.is_none().then(|| offer.gpu.device.pci_address());
        // SAFETY: the devices are ONNX Runtime's, and it copies the new one's vendor.
        unsafe {
            let address_of = |device| {
                text(ort!(GetKeyValue(
                    ort!(HardwareDevice_Metadata(device)),
                    c"pci_bus_id".as_ptr()
                )))
            };
            if let Some(&own) = found.iter().find(|&&device| Some(address_of(device)) == address) {
                return Ok(own);
            }
            let kind = OrtHardwareDeviceType::OrtHardwareDeviceType_GPU;
            Ok(get!(plugin CreateHardwareDevice(kind, AMD, 0, c"AMD".as_ptr(), ptr::null()))?)
        }
    }

    unsafe fn describe(
        &mut self,
        number: usize,
        found: &[*const OrtHardwareDevice],
    ) -> Result<*mut OrtEpDevice> {
        let offer = self.offers[number].clone();
        let facts = [
            (NUMBER, number.to_string()),
            (c"name", offer.gpu.device.name().into()),
            (c"target", offer.stand_in.clone().unwrap_or(offer.gpu.device.target().to_string())),
        ];
        // SAFETY: the device copies its metadata, and the rest of what it points to is never released.
        unsafe {
            let memory = get!(CreateMemoryInfo_V2(
                c"Hip".as_ptr(),
                OrtMemoryInfoDeviceType::OrtMemoryInfoDeviceType_GPU,
                AMD,
                number as i32,
                OrtDeviceMemoryType::OrtDeviceMemoryType_DEFAULT,
                0,
                OrtAllocatorType::OrtDeviceAllocator
            ))?;
            self.memories.push(memory);
            let (hardware, mut metadata) = (Self::hardware_of(&offer, found)?, ptr::null_mut());
            ort!(CreateKeyValuePairs(&mut metadata));
            for (key, value) in facts {
                ort!(AddKeyValuePair(metadata, key.as_ptr(), c_text(value).as_ptr()));
            }
            let device = get!(plugin CreateEpDevice(ptr::from_mut(self).cast(), hardware, metadata, ptr::null()));
            ort!(ReleaseKeyValuePairs(metadata));
            let device = device?;
            check(ort!(plugin EpDevice_AddAllocatorInfo(device, memory))).map(|()| device)
        }
    }
}

extern "C" fn name(_: *const OrtEpFactory) -> *const c_char {
    NAME.as_ptr()
}

extern "C" fn vendor(_: *const OrtEpFactory) -> *const c_char {
    c"hip-rs".as_ptr()
}

/// ONNX Runtime prefers the provider whose vendor is the hardware's.
extern "C" fn vendor_id(_: *const OrtEpFactory) -> u32 {
    AMD
}

extern "C" fn version(_: *const OrtEpFactory) -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Each subgraph waits for its own work, so ONNX Runtime has none to order.
extern "C" fn is_stream_aware(_: *const OrtEpFactory) -> bool {
    false
}

unsafe extern "C" fn supported_devices(
    this: *mut OrtEpFactory,
    found: *const *const OrtHardwareDevice,
    found_count: usize,
    offered: *mut *mut OrtEpDevice,
    room: usize,
    offered_count: *mut usize,
) -> OrtStatusPtr {
    // SAFETY: no other thread has the factory yet, and `offered` has `room`.
    guard(|| unsafe {
        let factory = &mut *this.cast::<Factory>();
        offered_count.write(0);
        for number in 0..factory.offers.len().min(room) {
            offered.add(number).write(factory.describe(number, slice(found, found_count))?);
            offered_count.write(number + 1);
        }
        Ok(())
    })
}

unsafe extern "C" fn create_provider(
    _: *mut OrtEpFactory,
    _: *const *const OrtHardwareDevice,
    metadata: *const *const OrtKeyValuePairs,
    count: usize,
    options: *const OrtSessionOptions,
    logger: *const OrtLogger,
    provider: *mut *mut OrtEp,
) -> OrtStatusPtr {
    // SAFETY: there is metadata for each device.
    guard(|| unsafe {
        let &[metadata] = slice(metadata, count) else {
            bail!("a session runs on one GPU, and was given {count}: pass just the first device");
        };
        let number = text(ort!(GetKeyValue(metadata, NUMBER.as_ptr())))
            .parse()
            .context("the device has no number")?;
        provider.write(
            Box::into_raw(Box::new(Provider::new(
                devices::numbered(number)?,
                Log(logger),
                settings(options)?,
            )))
            .cast(),
        );
        Ok(())
    })
}

unsafe fn settings(options: *const OrtSessionOptions) -> Result<Settings> {
    // SAFETY: the options are valid, and the copy of their entries is ours to release.
    unsafe {
        let entries = get!(GetSessionOptionsConfigEntries(options))?;
        let [no_cpu, graphs] = [c"session.disable_cpu_ep_fallback", c"ep.hip.enable_graphs"]
            .map(|key| text(ort!(GetKeyValue(entries, key.as_ptr()))));
        ort!(ReleaseKeyValuePairs(entries));
        anyhow::ensure!(
            ["", "0", "1"].contains(&&*graphs),
            "ep.hip.enable_graphs is {graphs:?}, and must be 0 or 1"
        );
        Ok(Settings { forbids_cpu: no_cpu == "1", uses_graphs: graphs != "0" })
    }
}

unsafe extern "C" fn release_provider(_: *mut OrtEpFactory, provider: *mut OrtEp) {
    // SAFETY: it is from `create_provider`.
    unsafe { release::<Provider>(provider.cast()) }
}

unsafe extern "C" fn create_allocator(
    this: *mut OrtEpFactory,
    memory: *const OrtMemoryInfo,
    _: *const OrtKeyValuePairs,
    allocator: *mut *mut OrtAllocator,
) -> OrtStatusPtr {
    // SAFETY: the memory is one that the factory has described, and the factory outlives its allocators.
    guard(|| unsafe {
        let number = usize::try_from(get!(MemoryInfoGetId(memory))?)?;
        let factory = &*this.cast::<Factory>();
        let own = *factory.memories.get(number).context("the memory is not ours")?;
        allocator.write(
            Box::into_raw(Box::new(Allocator::new(devices::numbered(number)?, own, factory.log)))
                .cast(),
        );
        Ok(())
    })
}

unsafe extern "C" fn release_allocator(_: *mut OrtEpFactory, allocator: *mut OrtAllocator) {
    // SAFETY: it is from `create_allocator`.
    unsafe { release::<Allocator>(allocator.cast()) }
}

unsafe extern "C" fn create_transfer(
    _: *mut OrtEpFactory,
    transfer: *mut *mut OrtDataTransferImpl,
) -> OrtStatusPtr {
    // SAFETY: ONNX Runtime has room for the pointer.
    unsafe { transfer.write(Box::into_raw(Box::new(Transfer::new())).cast()) };
    ptr::null_mut()
}
