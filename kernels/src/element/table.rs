/// The table of element types, which it passes to the macro in brackets, after any `$arguments`.
///
/// A row has the type's `ElementType` and its name in Rust and in the kernels' sources. The Rust
/// impls, the kernels' instantiations and the self-test's rows all follow from it.
#[macro_export]
macro_rules! element_types {
    ([$($then:tt)+] $($arguments:tt)*) => {
        $($then)+! {
            $($arguments)*
            floats { F32 f32, F16 f16, Bf16 bf16, }
            integers { I32 i32, I64 i64, U32 u32, U8 u8, }
            booleans { Bool Bool, }
        }
    };
}
