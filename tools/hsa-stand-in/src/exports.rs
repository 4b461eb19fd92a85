//! Every function that HIP 5.2 to 7.2 imports. From 5.7 on, it does not load if one is missing.

use crate::abi::{Implements, Outcome};
use crate::memory::{copy, host, pointer, pool};
use crate::signal::handlers;
use crate::{agent, loader, queue, report, signal, sys, system};

/// rustc would give a `no_mangle` function no version, so the symbol is a jump in assembly.
macro_rules! export {
    ($name:ident, $function:path) => {
        std::arch::global_asm!(
            concat!(".globl ", stringify!($name)),
            concat!(".type ", stringify!($name), ", @function"),
            concat!(stringify!($name), ": jmp {}"),
            sym $function,
        );
    };
}

const fn check_signature<C: Copy>(_declared: C, _ours: impl Implements<C> + Copy) {}

/// `cargo xtask bindings` declares the functions that are named here.
macro_rules! implemented {
    ($($module:ident::$function:ident as $name:ident($($parameter:ty),*);)*) => {$(
        export!($name, $module::$function);
        const _: () = check_signature(
            sys::$name as unsafe extern "C" fn($($parameter),*) -> _,
            $module::$function as extern "C" fn($($parameter),*) -> _,
        );
    )*};
}

implemented! {
    system::init as hsa_init();
    system::shut_down as hsa_shut_down();
    system::info as hsa_system_get_info(_, _);
    system::has_extension as hsa_system_extension_supported(_, _, _, _);
    system::extension_table as hsa_system_get_major_extension_table(_, _, _, _);
    system::status_text as hsa_status_string(_, _);
    system::register_event_handler as hsa_amd_register_system_event_handler(_, _);

    agent::iterate as hsa_iterate_agents(_, _);
    agent::info as hsa_agent_get_info(_, _, _);
    agent::has_extension as hsa_agent_extension_supported(_, _, _, _, _);
    agent::iterate_isas as hsa_agent_iterate_isas(_, _, _);
    agent::isa_info as hsa_isa_get_info_alt(_, _, _);

    pool::iterate as hsa_amd_agent_iterate_memory_pools(_, _, _);
    pool::info as hsa_amd_memory_pool_get_info(_, _, _);
    pool::agent_info as hsa_amd_agent_memory_pool_get_info(_, _, _, _);
    pool::allocate as hsa_amd_memory_pool_allocate(_, _, _, _);
    pool::free as hsa_amd_memory_pool_free(_);
    host::pin as hsa_amd_memory_lock_to_pool(_, _, _, _, _, _, _);
    host::unpin as hsa_amd_memory_unlock(_);
    pointer::allow_access as hsa_amd_agents_allow_access(_, _, _, _);
    pointer::info as hsa_amd_pointer_info(_, _, _, _, _);
    copy::now as hsa_memory_copy(_, _, _);
    copy::later as hsa_amd_memory_async_copy(_, _, _, _, _, _, _, _);
    copy::on_engine as hsa_amd_memory_async_copy_on_engine(_, _, _, _, _, _, _, _, _, _);
    copy::engines as hsa_amd_memory_copy_engine_status(_, _, _);
    copy::engines as hsa_amd_memory_get_preferred_copy_engine(_, _, _);
    copy::enable_profiling as hsa_amd_profiling_async_copy_enable(_);

    signal::create as hsa_signal_create(_, _, _, _);
    signal::create_with_attributes as hsa_amd_signal_create(_, _, _, _, _);
    signal::destroy as hsa_signal_destroy(_);
    signal::load as hsa_signal_load_relaxed(_);
    signal::store as hsa_signal_store_relaxed(_, _);
    signal::store as hsa_signal_store_screlease(_, _);
    signal::store_silently as hsa_signal_silent_store_relaxed(_, _);
    signal::add as hsa_signal_add_relaxed(_, _);
    signal::subtract as hsa_signal_subtract_relaxed(_, _);
    signal::wait as hsa_signal_wait_scacquire(_, _, _, _, _);
    signal::dispatch_time as hsa_amd_profiling_get_dispatch_time(_, _, _);
    signal::copy_time as hsa_amd_profiling_get_async_copy_time(_, _);
    handlers::register as hsa_amd_signal_async_handler(_, _, _, _, _);

    queue::create as hsa_queue_create(_, _, _, _, _, _, _, _);
    queue::destroy as hsa_queue_destroy(_);
    queue::read_index as hsa_queue_load_read_index_relaxed(_);
    queue::read_index as hsa_queue_load_read_index_scacquire(_);
    queue::write_index as hsa_queue_load_write_index_relaxed(_);
    queue::add_to_write_index as hsa_queue_add_write_index_screlease(_, _);
    queue::set_priority as hsa_amd_queue_set_priority(_, _);
    queue::enable_profiling as hsa_amd_profiling_set_profiler_enabled(_, _);

    loader::create_reader as hsa_code_object_reader_create_from_memory(_, _, _);
    loader::destroy_reader as hsa_code_object_reader_destroy(_);
    loader::create as hsa_executable_create_alt(_, _, _, _);
    loader::destroy as hsa_executable_destroy(_);
    loader::define_variable as hsa_executable_agent_global_variable_define(_, _, _, _);
    loader::load as hsa_executable_load_agent_code_object(_, _, _, _, _);
    loader::freeze as hsa_executable_freeze(_, _);
    loader::find_symbol as hsa_executable_get_symbol_by_name(_, _, _, _);
    loader::iterate_symbols as hsa_executable_iterate_symbols(_, _, _);
    loader::symbol_info as hsa_executable_symbol_get_info(_, _, _);
}

/// Each of these returns a status, and may ignore its arguments since the caller removes them.
macro_rules! unsupported {
    ($($name:ident)*) => {$(
        extern "C" fn $name() -> Outcome {
            report::unsupported(stringify!($name))
        }
        export!($name, $name);
    )*};
}

unsupported! {
    hsa_amd_agent_set_async_scratch_limit hsa_amd_coherency_set_type hsa_amd_enable_logging
    hsa_amd_memory_async_copy_rect hsa_amd_queue_cu_set_mask hsa_amd_signal_value_pointer
    hsa_memory_deregister hsa_memory_register

    hsa_amd_ais_file_read hsa_amd_ais_file_write hsa_amd_portable_export_dmabuf
    hsa_amd_interop_map_buffer hsa_amd_interop_unmap_buffer
    hsa_amd_ipc_memory_attach hsa_amd_ipc_memory_create hsa_amd_ipc_memory_detach
    hsa_amd_svm_attributes_get hsa_amd_svm_attributes_set hsa_amd_svm_prefetch_async

    hsa_amd_vmem_address_free hsa_amd_vmem_address_reserve hsa_amd_vmem_address_reserve_align
    hsa_amd_vmem_export_shareable_handle hsa_amd_vmem_import_shareable_handle
    hsa_amd_vmem_get_access hsa_amd_vmem_set_access hsa_amd_vmem_map hsa_amd_vmem_unmap
    hsa_amd_vmem_handle_create hsa_amd_vmem_handle_release hsa_amd_vmem_retain_alloc_handle

    hsa_amd_image_create hsa_ext_image_create hsa_ext_image_create_with_layout
    hsa_ext_image_data_get_info hsa_ext_image_destroy hsa_ext_image_export hsa_ext_image_import
    hsa_ext_sampler_create hsa_ext_sampler_create_v2 hsa_ext_sampler_destroy
}
