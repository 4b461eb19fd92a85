//! Writes `declared.h`: what the kernels' sources share with their launchers, from the Rust side.
//!
//! It holds only macros, so a change to it rebuilds only the modules that use what changed.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use hip_kernels::Packing;
use hip_kernels::targets::{FAMILIES, Family};
use syn::{Attribute, Expr, GenericArgument, Item, Lit, PathArguments, Type};

use super::files_below;
use crate::tree::root;

pub const PATH: &str = "kernels/src/device/declared.h";

pub fn text() -> Result<String> {
    let mut text = String::from(
        "// Written by `cargo xtask kernels` from the Rust sources of this crate. Do not edit.\n\
         #pragma once\n",
    );
    let mut capabilities = BTreeMap::<String, Vec<&str>>::new();
    for Family { processors, packing, .. } in FAMILIES {
        let has_matrices = !matches!(packing, Packing::None | Packing::Dot2);
        let matrices = has_matrices.then(|| format!("PACKS_WITH_{packing:?}"));
        for name in matrices.into_iter().chain(packing.has_dot2().then(|| "HAS_DOT2".into())) {
            capabilities.entry(name).or_default().extend(*processors);
        }
    }
    for (capability, processors) in capabilities {
        let tests = Vec::from_iter(processors.iter().map(|name| format!("defined(__{name}__)")));
        let lines = Vec::from_iter(tests.chunks(4).map(|tests| tests.join(" || ")));
        let test = lines.join(" || \\\n    ");
        writeln!(text, "\n// targets.rs\n#if {test}\n#define {capability}\n#endif")?;
    }
    for list in hip_kernels::lists::lists() {
        write!(text, "\n// {}\n{}", list.meaning, define(list.head, &list.lines))?;
    }
    let sources = Path::new("kernels/src");
    for path in files_below(sources, "rs")? {
        let file = syn::parse_file(&fs::read_to_string(root().join(&path))?)?;
        let macros: Result<String> = file.items.iter().map(declaration).collect();
        let macros = macros.with_context(|| path.display().to_string())?;
        if !macros.is_empty() {
            write!(text, "\n// {}\n{macros}", path.strip_prefix(sources)?.display())?;
        }
    }
    Ok(text)
}

fn define(head: &str, lines: &[String]) -> String {
    format!("#define {head} \\\n    {}\n", lines.join(" \\\n    "))
}

/// The macro for `item`, which is empty if the kernels do not share it.
fn declaration(item: &Item) -> Result<String> {
    Ok(match item {
        Item::Struct(item) if has_repr(&item.attrs, "C") => {
            let fields = item.fields.iter().map(|field| {
                let name = field.ident.as_ref().context("a shared struct names its fields")?;
                Ok(format!("{};", declarator(&field.ty, name.to_string())?))
            });
            define(&format!("FIELDS_OF_{}", item.ident), &fields.collect::<Result<Vec<_>>>()?)
        }
        Item::Enum(item) if has_repr(&item.attrs, "u32") => {
            let variants = item.variants.iter().map(|variant| match &variant.discriminant {
                Some((_, value)) => Ok(format!("{} = {},", variant.ident, number(value)?)),
                None => Ok(format!("{},", variant.ident)),
            });
            define(&format!("VARIANTS_OF_{}", item.ident), &variants.collect::<Result<Vec<_>>>()?)
        }
        Item::Const(item) if type_name(&item.ty).is_ok_and(|name| name == "Declared") => {
            format!("#define {} {}\n", item.ident, number(&item.expr)?)
        }
        _ => String::new(),
    })
}

fn has_repr(attributes: &[Attribute], kind: &str) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists
        .filter(|list| list.path.is_ident("repr"))
        .any(|list| list.tokens.to_string().split([',', ' ']).next() == Some(kind))
}

/// `name: [[u32; 2]; 3]` becomes `u32 name[3][2]`.
fn declarator(of: &Type, name: String) -> Result<String> {
    match of {
        Type::Array(array) => declarator(&array.elem, format!("{name}[{}]", number(&array.len)?)),
        _ => Ok(format!("{} {name}", type_name(of)?)),
    }
}

fn type_name(of: &Type) -> Result<String> {
    let Type::Path(path) = of else { bail!("a shared field has a named type, or is an array") };
    let last = path.path.segments.last().context("a type has no name")?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else {
        return Ok(last.ident.to_string());
    };
    let arguments = arguments.args.iter().map(|argument| match argument {
        GenericArgument::Const(value) => number(value),
        GenericArgument::Type(name) => type_name(name),
        _ => bail!("a shared type's arguments are numbers or names"),
    });
    Ok(format!("{}<{}>", last.ident, arguments.collect::<Result<Vec<_>>>()?.join(", ")))
}

fn number(value: &Expr) -> Result<String> {
    match value {
        Expr::Lit(value) if let Lit::Int(number) = &value.lit => Ok(number.base10_digits().into()),
        Expr::Path(name) => Ok(name.path.require_ident()?.to_string()),
        _ => bail!("a shared number is a literal or a name"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_has_the_present_declarations() {
        let committed = fs::read_to_string(root().join(PATH)).unwrap();
        assert_eq!(committed, text().unwrap(), "run `cargo xtask kernels`");
    }

    #[test]
    fn an_array_of_arrays_keeps_its_layout() {
        let item = syn::parse_str("#[repr(C, packed)] struct S { a: [[Pair<N, 7>; 2]; M] }");
        let expected = "#define FIELDS_OF_S \\\n    Pair<N, 7> a[M][2];\n";
        assert_eq!(declaration(&item.unwrap()).unwrap(), expected);
    }
}
