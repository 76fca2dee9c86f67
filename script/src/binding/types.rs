//! What messages and the manual call each type that a binding takes or returns.

use super::{AddedText, AnyUnit, Colour, Function, Table, Tag, Text, Unit, Vector, VectorBox};

pub(crate) trait Typed {
    /// The type of each Lua value that it stands for, as LuaLS writes it.
    fn type_names() -> Vec<String>;

    /// The type of an argument, which is always one value.
    fn type_name() -> String {
        Self::type_names().concat()
    }
}

/// Implements [`Typed`] for types that stand for one Lua value.
macro_rules! typed {
    ($($($type:ty),+ => $name:expr;)+) => {$($(
        impl $crate::binding::Typed for $type {
            fn type_names() -> Vec<String> {
                vec![$name.to_owned()]
            }
        }
    )+)+};
}
pub(crate) use typed;

typed! {
    bool => "boolean";
    f32, f64 => "number";
    u32, i64, Colour => "integer";
    &str, String, AddedText<'_> => "string";
    Text<'_> => "string|number";
    Function => "function";
    Table => "Unit[]";
    Unit, AnyUnit => Tag::Unit.name();
    Vector => Tag::Vector.name();
    VectorBox => Tag::VectorBox.name();
}

impl Typed for () {
    fn type_names() -> Vec<String> {
        Vec::new()
    }
}

impl<T: Typed> Typed for Option<T> {
    fn type_names() -> Vec<String> {
        T::type_names().into_iter().map(|name| name + "?").collect()
    }
}

impl<T: Typed, const N: usize> Typed for [T; N] {
    fn type_names() -> Vec<String> {
        vec![T::type_names(); N].concat()
    }
}
