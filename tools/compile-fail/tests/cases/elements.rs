#[derive(Clone, Copy)]
#[repr(C)]
struct Padded(u8, u32);

fn invalid_bit_patterns(stream: &hip_rs::Stream) {
    let _ = stream.zeros::<bool>(1);
    let _ = stream.zeros::<String>(1);
    let _ = stream.zeros::<&'static u8>(1);
    let _ = stream.zeros::<Padded>(1);
    let _ = stream.device().pinned::<bool>(1);
}

fn main() {}
