//! The binary interface of a `-sys` crate, or of a release's headers.

use super::declarations::Declarations;
use super::measurements::{Layout, Measurements};
use super::shape::Shape;

pub struct Interface {
    pub declared: Declarations,
    pub measured: Measurements,
}

pub struct PlacedField<'a> {
    pub path: &'a str,
    pub shape: &'a Shape,
    pub layout: Layout,
}

impl Interface {
    /// Empty unless `name` is a record's.
    pub fn fields(&self, name: &str) -> Vec<PlacedField<'_>> {
        let fields = self.declared.records.get(name).into_iter().flatten();
        let placed = fields.map(|field| PlacedField {
            path: &field.c_path,
            shape: &field.shape,
            layout: self.measured.layouts[&format!("{name}.{}", field.c_path)],
        });
        placed.collect()
    }
}

impl PlacedField<'_> {
    pub fn namesake<'a>(&self, others: &'a [PlacedField]) -> Option<&'a PlacedField<'a>> {
        others.iter().find(|other| other.path == self.path)
    }

    /// Whether a union makes it one with a sibling that `others` has too, as a renaming does.
    pub fn is_second_name(&self, siblings: &[PlacedField], others: &[PlacedField]) -> bool {
        let mut twins =
            siblings.iter().filter(|s| s.layout == self.layout && s.shape == self.shape);
        twins.any(|twin| twin.namesake(others).is_some())
    }
}
