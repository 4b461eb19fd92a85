//! What a set of bindings declares.

use std::collections::{BTreeMap, BTreeSet};

use super::shape::Shape;

#[derive(Default)]
pub struct Declarations {
    /// Structs and unions, other than opaque and nested ones.
    pub records: BTreeMap<String, Vec<Field>>,
    /// Each enum's enumerators.
    pub enums: BTreeMap<String, Vec<String>>,
    pub constants: BTreeSet<String>,
    pub functions: BTreeMap<String, Shape>,
    /// The enum or record that each typedef of one stands for.
    pub aliases: BTreeMap<String, String>,
    /// Every item, typedefs and opaque types too.
    pub names: BTreeSet<String>,
    /// The doc comment of each item that has one.
    pub docs: BTreeMap<String, String>,
}

pub struct Field {
    /// The way to it from the outermost record, such as `res.linear.devPtr`.
    pub c_path: String,
    /// The same with bindgen's names for anonymous members and keywords.
    pub rust_path: String,
    pub shape: Shape,
    pub is_bit_field: bool,
}

impl Declarations {
    /// The enums and records.
    pub fn types(&self) -> impl Iterator<Item = &String> {
        self.enums.keys().chain(self.records.keys())
    }

    pub fn enumerators(&self) -> impl Iterator<Item = &String> {
        self.enums.values().flatten()
    }

    /// The type behind `name` if that is a typedef, or else `name`.
    pub fn resolve<'a>(&'a self, name: &'a str) -> &'a str {
        self.aliases.get(name).map_or(name, String::as_str)
    }

    /// What `other` calls our type `name`. A tag may change between releases while a typedef stays.
    pub fn counterpart<'a>(&self, name: &str, other: &'a Declarations) -> Option<&'a str> {
        let aliases = self.aliases.iter().filter(|(_, target)| *target == name);
        let mut names = [name].into_iter().chain(aliases.map(|(alias, _)| alias.as_str()));
        names
            .find_map(|name| other.types().find(|their| *their == other.resolve(name)))
            .map(|n| &**n)
    }
}
