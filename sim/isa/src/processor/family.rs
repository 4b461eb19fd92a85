//! The families of instruction encodings.

/// Processors that lay out their instructions, descriptors and hardware registers alike.
///
/// Families have no order and no equality, because a later one need not keep what an earlier one
/// had. Match on a family with an arm for each, never with `_` or `matches!`, so that the compiler
/// lists what a new family must decide. For a question with a yes or a no, ask for a
/// [`Feature`](crate::Feature).
#[derive(Clone, Copy, Debug)]
pub enum Family {
    /// GCN 3 and 4.
    Gfx8,
    /// Vega, and CDNA 1 to 3.
    Gfx9,
    /// RDNA 1 and 2.
    Gfx10,
    /// RDNA 3 and 3.5.
    Gfx11,
    /// RDNA 4.
    Gfx12,
}
