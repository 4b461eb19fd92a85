//! A type, reduced to what matters when a value of it crosses the C boundary.

use std::ffi::c_long;
use std::fmt;

/// Typedefs, `const` and signedness are gone: none of them moves a byte.
#[derive(Clone, PartialEq)]
pub enum Shape {
    Void,
    Integer {
        bytes: usize,
    },
    Float {
        bytes: usize,
    },
    Enum(String),
    Record(String),
    /// A record declared within another, whose fields are listed with its parent's.
    Nested,
    Pointer(Box<Shape>),
    Array(Box<Shape>, usize),
    Function {
        parameters: Vec<Shape>,
        result: Box<Shape>,
    },
}

impl Shape {
    pub fn of_primitive(name: &str) -> Option<Shape> {
        let integer = |bytes| Some(Shape::Integer { bytes });
        match name {
            "c_void" => Some(Shape::Void),
            "bool" | "i8" | "u8" | "c_char" | "c_schar" | "c_uchar" => integer(1),
            "i16" | "u16" | "c_short" | "c_ushort" => integer(2),
            "i32" | "u32" | "c_int" | "c_uint" => integer(4),
            "i64" | "u64" | "c_longlong" | "c_ulonglong" => integer(8),
            "c_long" | "c_ulong" => integer(size_of::<c_long>()),
            "isize" | "usize" => integer(size_of::<usize>()),
            "f32" => Some(Shape::Float { bytes: 4 }),
            "f64" => Some(Shape::Float { bytes: 8 }),
            _ => None,
        }
    }

    /// Whether a value made as `self` can be read as `other`, given which named types are one.
    pub fn fits(&self, other: &Shape, same_type: &dyn Fn(&str, &str) -> bool) -> bool {
        use Shape::*;
        match (self, other) {
            (Enum(ours), Enum(theirs)) | (Record(ours), Record(theirs)) => same_type(ours, theirs),
            (Enum(_), Integer { bytes: 4 }) | (Integer { bytes: 4 }, Enum(_)) => true,
            (Pointer(ours), Pointer(theirs)) => {
                **ours == Void || **theirs == Void || ours.fits(theirs, same_type)
            }
            (Array(ours, len), Array(theirs, their_len)) => {
                len == their_len && ours.fits(theirs, same_type)
            }
            (Function { .. }, Function { .. }) => {
                let (ours, theirs) = (self.parts(), other.parts());
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(ours, theirs)| ours.fits(theirs, same_type))
            }
            _ => self == other,
        }
    }

    /// The enums and records that it is, holds, points to, takes or returns.
    pub fn named_types(&self) -> Vec<&str> {
        match self {
            Shape::Enum(name) | Shape::Record(name) => vec![name],
            _ => self.parts().into_iter().flat_map(Shape::named_types).collect(),
        }
    }

    fn parts(&self) -> Vec<&Shape> {
        match self {
            Shape::Pointer(inner) | Shape::Array(inner, _) => vec![inner],
            Shape::Function { parameters, result } => {
                parameters.iter().chain([&**result]).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Void => f.write_str("void"),
            Shape::Integer { bytes } => write!(f, "int{}", bytes * 8),
            Shape::Float { bytes } => write!(f, "float{}", bytes * 8),
            Shape::Enum(name) | Shape::Record(name) => f.write_str(name),
            Shape::Nested => f.write_str("struct"),
            Shape::Pointer(pointee) => write!(f, "{pointee}*"),
            Shape::Array(element, len) => write!(f, "{element}[{len}]"),
            Shape::Function { parameters, result } => {
                let parameters: Vec<_> = parameters.iter().map(Shape::to_string).collect();
                write!(f, "{result}({})", parameters.join(", "))
            }
        }
    }
}
