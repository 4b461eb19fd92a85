// What the Rust probe prints with. prelude.h is its twin.

fn print_value(name: &str, value: i64) {
    println!("{name} {value}");
}

fn print_layout<F>(name: &str, offset: usize) {
    println!("{name} {} {} {}", 8 * offset, 8 * size_of::<F>(), align_of::<F>());
}

/// `_select` is never called: it lets the compiler infer the field's type.
fn print_field<T, F>(name: &str, offset: usize, _select: fn(*const T) -> *const F) {
    print_layout::<F>(name, offset);
}

fn print_set_bits<T>(name: &str, set: fn(&mut T)) {
    let mut record = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: zeros are a valid C record, and `set` leaves every byte initialised.
    let bytes = unsafe {
        set(record.assume_init_mut());
        std::slice::from_raw_parts(record.as_ptr().cast::<u8>(), size_of::<T>())
    };
    let bits: Vec<_> = (0..8 * bytes.len()).filter(|i| bytes[i / 8] >> (i % 8) & 1 == 1).collect();
    println!("{name} {} {} 0", bits[0], bits.len());
}
