//! Raw bindings to HIP and hipRTC, loaded at run time.
