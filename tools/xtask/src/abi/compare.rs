//! Finds how a release differs from our declarations.

use std::collections::BTreeMap;

use super::interface::{Interface, PlacedField};
use super::shape::Shape;

/// How many changed fields or enumerators are spelled out for one type.
const MAX_DETAILS: usize = 3;

/// They only mark the end of their enum, so their moving does not change it.
const END_MARKERS: [&str; 3] = ["hipGraphNodeTypeCount", "hipJitOptionNumOptions", "hipLimitRange"];

#[derive(Debug, Clone, PartialEq)]
pub enum Difference {
    /// The release does not declare the item.
    Absent,
    /// It does, in a way that our declaration does not fit. The text says how.
    Changed(String),
}

/// By the item's name.
pub type Differences = BTreeMap<String, Difference>;

pub fn differences(ours: &Interface, theirs: &Interface) -> Differences {
    let comparison = Comparison { ours, theirs };
    let declared = &ours.declared;
    let values = ours.measured.values.keys().map(|name| (name, comparison.value(name)));
    let types = declared.types().map(|name| (name, comparison.named_type(name)));
    let functions = declared.functions.keys().map(|name| (name, comparison.function(name)));
    let mut differences: Differences = (values.chain(types).chain(functions))
        .filter_map(|(name, difference)| Some((name.clone(), difference?)))
        .collect();
    while let Some((user, used)) = next_affected(ours, &differences) {
        differences.insert(user, Difference::Changed(format!("it uses [`{used}`], which differs")));
    }
    differences
}

/// A record or function that is the same in itself, and a changed type that it uses.
fn next_affected(ours: &Interface, differences: &Differences) -> Option<(String, String)> {
    let fields = (ours.declared.records.iter())
        .flat_map(|(record, fields)| fields.iter().map(move |field| (record, &field.shape)));
    let mut unchanged =
        fields.chain(&ours.declared.functions).filter(|(user, _)| !differences.contains_key(*user));
    unchanged.find_map(|(user, shape)| {
        let is_changed =
            |used: &&str| matches!(differences.get(*used), Some(Difference::Changed(_)));
        Some((user.clone(), shape.named_types().into_iter().find(is_changed)?.to_owned()))
    })
}

struct Comparison<'a> {
    ours: &'a Interface,
    theirs: &'a Interface,
}

impl Comparison<'_> {
    fn value(&self, name: &str) -> Option<Difference> {
        let ours = self.ours.measured.values[name];
        match self.theirs.measured.values.get(name) {
            None => Some(Difference::Absent),
            Some(&theirs) if theirs == ours => None,
            Some(theirs) => Some(Difference::Changed(format!("it is {theirs}, not {ours}"))),
        }
    }

    fn function(&self, name: &str) -> Option<Difference> {
        let ours = &self.ours.declared.functions[name];
        match self.theirs.declared.functions.get(name) {
            None => Some(Difference::Absent),
            Some(theirs) if self.fits(ours, theirs) => None,
            Some(theirs) => Some(Difference::Changed(format!("it is `{theirs}`"))),
        }
    }

    fn named_type(&self, name: &str) -> Option<Difference> {
        let Some(their_name) = self.counterpart(name) else { return Some(Difference::Absent) };
        let (ours, theirs) =
            (self.ours.measured.layouts[name], self.theirs.measured.layouts[their_name]);
        let mut details = Vec::new();
        if ours.size != theirs.size {
            details.push(format!("it takes {} bytes, not {}", theirs.size / 8, ours.size / 8));
        }
        if ours.align != theirs.align {
            details.push(format!("it is aligned to {} bytes, not {}", theirs.align, ours.align));
        }
        let enumerators = self.ours.declared.enums.get(name).into_iter().flatten();
        details.extend(enumerators.filter_map(|enumerator| self.renumbering(enumerator)));
        details
            .extend(self.field_changes(&self.ours.fields(name), &self.theirs.fields(their_name)));

        if details.len() > MAX_DETAILS + 1 {
            let rest = details.split_off(MAX_DETAILS).len();
            details.push(format!("and {rest} more differences"));
        }
        (!details.is_empty()).then(|| Difference::Changed(details.join("; ")))
    }

    fn renumbering(&self, enumerator: &str) -> Option<String> {
        let ours = self.ours.measured.values[enumerator];
        let theirs = *self.theirs.measured.values.get(enumerator)?;
        (ours != theirs && !END_MARKERS.contains(&enumerator))
            .then(|| format!("`{enumerator}` is {theirs}, not {ours}"))
    }

    fn field_changes(&self, ours: &[PlacedField], theirs: &[PlacedField]) -> Vec<String> {
        let changed = ours.iter().filter_map(|field| match field.namesake(theirs) {
            Some(namesake) => self.field_change(field, namesake),
            None if field.is_second_name(ours, theirs) => None,
            None => Some(format!("it has no `{}`", field.path)),
        });
        let extra = (theirs.iter())
            .filter(|field| field.namesake(ours).is_none() && !field.is_second_name(theirs, ours))
            .map(|field| format!("it has `{}` in {}", field.path, field.layout));
        changed.chain(extra).collect()
    }

    fn field_change(&self, field: &PlacedField, namesake: &PlacedField) -> Option<String> {
        let (path, ours, theirs) = (field.path, field.layout, namesake.layout);
        if (ours.offset, ours.size) != (theirs.offset, theirs.size) {
            Some(format!("`{path}` is {theirs}, not {ours}"))
        } else if !self.fits(field.shape, namesake.shape) {
            Some(format!("`{path}` is `{}`, not `{}`", namesake.shape, field.shape))
        } else if ours.align != theirs.align {
            Some(format!("`{path}` is aligned to {} bytes, not {}", theirs.align, ours.align))
        } else {
            None
        }
    }

    fn fits(&self, ours: &Shape, theirs: &Shape) -> bool {
        ours.fits(theirs, &|name, their_name| self.counterpart(name) == Some(their_name))
    }

    fn counterpart(&self, name: &str) -> Option<&str> {
        self.ours.declared.counterpart(name, &self.theirs.declared)
    }
}
