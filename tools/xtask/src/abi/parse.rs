//! Reads [`Declarations`] from the Rust that bindgen writes.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use syn::{Expr, ExprLit, ForeignItem, ImplItem, Item, Lit, ReturnType, Type, UseTree};

use super::declarations::{Declarations, Field};
use super::shape::Shape;

/// The members that bindgen adds, which C does not have.
const FILLERS: [&str; 5] =
    ["_address", "_bindgen_align", "_bitfield_", "__bindgen_padding", "_unused"];

pub fn declarations(source: &str) -> Result<Declarations> {
    let file = syn::parse_file(source).context("cannot parse the bindings")?;
    let mut parser = Parser::default();
    file.items.iter().for_each(|item| parser.collect(item));
    parser.finish()
}

#[derive(Default)]
struct Parser<'a> {
    declarations: Declarations,
    members: BTreeMap<String, Vec<(String, &'a Type)>>,
    bit_fields: BTreeMap<String, Vec<String>>,
    typedefs: BTreeMap<String, Type>,
    functions: Vec<&'a syn::Signature>,
}

impl<'a> Parser<'a> {
    fn collect(&mut self, item: &'a Item) {
        match item {
            Item::Struct(item) if item.generics.params.is_empty() => {
                let name = self.documented(&item.ident, &item.attrs);
                match &item.fields {
                    syn::Fields::Named(fields) => self.collect_members(name, fields),
                    _ => _ = self.declarations.enums.entry(name).or_default(),
                }
            }
            Item::Union(item) => {
                let name = self.documented(&item.ident, &item.attrs);
                self.collect_members(name, &item.fields);
            }
            Item::Impl(item) if item.generics.params.is_empty() => self.collect_associated(item),
            Item::Const(item) => {
                let name = self.documented(&item.ident, &item.attrs);
                self.declarations.constants.insert(name);
            }
            Item::Type(item) => {
                let name = self.documented(&item.ident, &item.attrs);
                self.typedefs.insert(name, *item.ty.clone());
            }
            // bindgen writes an enum's typedef as `pub use self::tag as name`.
            Item::Use(syn::ItemUse { tree: UseTree::Path(path), .. }) => {
                if let UseTree::Rename(syn::UseRename { ident, rename, .. }) = &*path.tree {
                    self.typedefs.insert(rename.to_string(), syn::parse_quote!(#ident));
                }
            }
            Item::ForeignMod(block) => {
                for item in &block.items {
                    if let ForeignItem::Fn(function) = item {
                        self.documented(&function.sig.ident, &function.attrs);
                        self.functions.push(&function.sig);
                    }
                }
            }
            _ => {}
        }
    }

    fn collect_members(&mut self, record: String, fields: &'a syn::FieldsNamed) {
        let named =
            fields.named.iter().filter_map(|f| Some((f.ident.as_ref()?.to_string(), &f.ty)));
        let real = named.filter(|(name, _)| !FILLERS.iter().any(|filler| name.starts_with(filler)));
        self.members.insert(record, real.collect());
    }

    /// Enumerators are associated constants, and bit-fields are known by their setters.
    fn collect_associated(&mut self, block: &syn::ItemImpl) {
        let Type::Path(owner) = &*block.self_ty else { return };
        let owner = last_segment(owner).ident.to_string();
        for item in &block.items {
            match item {
                ImplItem::Const(constant) => {
                    let name = self.documented(&constant.ident, &constant.attrs);
                    self.declarations.enums.entry(owner.clone()).or_default().push(name);
                }
                ImplItem::Fn(method) if method.sig.receiver().is_some() => {
                    if let Some(name) = method.sig.ident.to_string().strip_prefix("set_") {
                        self.bit_fields.entry(owner.clone()).or_default().push(name.to_owned());
                    }
                }
                _ => {}
            }
        }
    }

    /// Keeps the item's name and doc comment, and returns the name.
    fn documented(&mut self, name: &syn::Ident, attributes: &[syn::Attribute]) -> String {
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
            if let Ok(pair) = attribute.meta.require_name_value()
                && let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &pair.value
            {
                *self.declarations.docs.entry(name.to_string()).or_default() += &line.value();
            }
        }
        self.declarations.names.insert(name.to_string());
        name.to_string()
    }

    fn finish(mut self) -> Result<Declarations> {
        let nested: BTreeSet<String> = (self.members.iter())
            .flat_map(|(parent, members)| members.iter().filter_map(|m| self.nested(parent, m.1)))
            .collect();
        for name in self.members.keys().filter(|name| !nested.contains(*name)) {
            if !self.is_opaque(name) {
                let fields = self.fields(name, "", "").with_context(|| format!("in {name}"))?;
                self.declarations.records.insert(name.clone(), fields);
            }
        }
        for (name, target) in &self.typedefs {
            if let Shape::Enum(target) | Shape::Record(target) = self.shape(target)? {
                self.declarations.aliases.insert(name.clone(), target);
            }
        }
        for function in &self.functions {
            let parameters = function.inputs.iter().filter_map(|input| match input {
                syn::FnArg::Typed(parameter) => Some(&*parameter.ty),
                syn::FnArg::Receiver(_) => None,
            });
            let shape = self.function(parameters, &function.output)?;
            self.declarations.functions.insert(function.ident.to_string(), shape);
        }
        Ok(self.declarations)
    }

    fn is_opaque(&self, record: &str) -> bool {
        self.members[record].is_empty() && !self.bit_fields.contains_key(record)
    }

    /// The name of `member`'s type if that is declared within `parent`, after which it is named.
    fn nested(&self, parent: &str, member: &Type) -> Option<String> {
        let Type::Path(path) = member else { return None };
        let name = last_segment(path).ident.to_string();
        (name.starts_with(&format!("{parent}_")) && self.members.contains_key(&name))
            .then_some(name)
    }

    fn fields(&self, record: &str, c_prefix: &str, rust_prefix: &str) -> Result<Vec<Field>> {
        let field = |name: &str, shape, is_bit_field| Field {
            c_path: format!("{c_prefix}{}", c_name(name)),
            rust_path: format!("{rust_prefix}{name}"),
            shape,
            is_bit_field,
        };
        let mut fields = Vec::new();
        for (name, member) in &self.members[record] {
            let Some(nested) = self.nested(record, member) else {
                fields.push(field(name, self.shape(member)?, false));
                continue;
            };
            let outer = field(name, Shape::Nested, false);
            let (c_inner, rust_inner) =
                (format!("{}.", outer.c_path), format!("{}.", outer.rust_path));
            if name.starts_with("__bindgen_anon") {
                fields.extend(self.fields(&nested, c_prefix, &rust_inner)?);
            } else {
                fields.push(outer);
                fields.extend(self.fields(&nested, &c_inner, &rust_inner)?);
            }
        }
        let bit_fields = self.bit_fields.get(record).into_iter().flatten();
        fields.extend(bit_fields.map(|name| field(name, Shape::Void, true)));
        Ok(fields)
    }

    fn shape(&self, ty: &Type) -> Result<Shape> {
        Ok(match ty {
            Type::Ptr(pointer) => Shape::Pointer(self.shape(&pointer.elem)?.into()),
            Type::Array(array) => {
                let Expr::Lit(ExprLit { lit: Lit::Int(len), .. }) = &array.len else {
                    bail!("an array's length is not a number");
                };
                Shape::Array(self.shape(&array.elem)?.into(), len.base10_parse()?)
            }
            Type::FnPtr(pointer) => {
                let parameters = pointer.inputs.iter().map(|parameter| &parameter.ty);
                Shape::Pointer(self.function(parameters, &pointer.output)?.into())
            }
            Type::Path(path) => self.named_shape(last_segment(path))?,
            _ => bail!("a type is of a kind that C does not have"),
        })
    }

    fn named_shape(&self, segment: &syn::PathSegment) -> Result<Shape> {
        let name = segment.ident.to_string();
        if let syn::PathArguments::AngleBracketed(generics) = &segment.arguments
            && let Some(syn::GenericArgument::Type(function)) = generics.args.first()
            && name == "Option"
        {
            self.shape(function)
        } else if let Some(target) = self.typedefs.get(&name) {
            self.shape(target)
        } else if self.declarations.enums.contains_key(&name) {
            Ok(Shape::Enum(name))
        } else if self.members.contains_key(&name) {
            Ok(if self.is_opaque(&name) { Shape::Void } else { Shape::Record(name) })
        } else {
            Shape::of_primitive(&name).with_context(|| format!("{name} is not a known type"))
        }
    }

    fn function<'t>(
        &self,
        parameters: impl Iterator<Item = &'t Type>,
        result: &ReturnType,
    ) -> Result<Shape> {
        let parameters =
            parameters.map(|parameter| self.shape(parameter)).collect::<Result<_>>()?;
        let result = match result {
            ReturnType::Default => Shape::Void,
            ReturnType::Type(_, result) => self.shape(result)?,
        };
        Ok(Shape::Function { parameters, result: result.into() })
    }
}

/// bindgen appends an underscore to a name that is a keyword in Rust.
fn c_name(member: &str) -> &str {
    let is_keyword = |name: &&str| syn::parse_str::<syn::Ident>(name).is_err();
    member.strip_suffix('_').filter(is_keyword).unwrap_or(member)
}

fn last_segment(path: &syn::TypePath) -> &syn::PathSegment {
    path.path.segments.last().expect("a path has a segment")
}
