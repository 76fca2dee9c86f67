//! A hook point's arguments and results as untyped values, for scripts.

use bevy_ecs::prelude::Entity;

/// No hook point takes or gives more values than this.
const MOST_VALUES: usize = 3;

/// One argument or result, without its Rust type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "they are named as Lua's types are")]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    /// An entity, which scripts call a unit.
    Unit(Entity),
}

impl Value {
    /// The value as a register would hold it.
    pub(super) fn to_word(self) -> u64 {
        match self {
            Self::Nil => 0,
            Self::Bool(it) => it.into(),
            Self::Number(it) => it.to_bits(),
            Self::Unit(it) => it.to_bits(),
        }
    }
}

/// A call's arguments or its results, with [`Value::Nil`] after the last.
pub type Values = [Value; MOST_VALUES];

/// A type that can be a hook point's arguments or result, since it converts to untyped values.
pub trait Wire: Copy + PartialEq + Send + Sync + 'static {
    /// The names of its values' types.
    const TYPES: &'static [&'static str];

    /// Converts to untyped values.
    fn to_values(self) -> Values;

    /// Converts from untyped values, if they are of the right types.
    fn from_values(values: Values) -> Option<Self>;
}

macro_rules! single_value {
    ($type:ty, $name:literal, $this:ident => $value:expr, $pattern:pat $(if $guard:expr)? => $back:expr) => {
        impl Wire for $type {
            const TYPES: &'static [&'static str] = &[$name];

            fn to_values(self) -> Values {
                let $this = self;
                [$value, Value::Nil, Value::Nil]
            }

            fn from_values(values: Values) -> Option<Self> {
                match values[0] {
                    $pattern $(if $guard)? => Some($back),
                    _ => None,
                }
            }
        }
    };
}

single_value!(bool, "boolean", it => Value::Bool(it), Value::Bool(it) => it);
single_value!(Entity, "Unit", it => Value::Unit(it), Value::Unit(it) => it);
single_value!(f32, "number", it => Value::Number(it.into()),
    Value::Number(it) if (it as f32).is_finite() => it as f32);
single_value!(u32, "integer", it => Value::Number(it.into()),
    Value::Number(it) if f64::from(it as u32) == it => it as u32);

impl Wire for () {
    const TYPES: &'static [&'static str] = &[];

    fn to_values(self) -> Values {
        Values::default()
    }

    fn from_values(_: Values) -> Option<()> {
        Some(())
    }
}

/// Tuples of single values.
macro_rules! tuple {
    ($($part:ident $index:tt),+) => {
        impl<$($part: Wire),+> Wire for ($($part,)+) {
            const TYPES: &'static [&'static str] = &[$($part::TYPES[0]),+];

            fn to_values(self) -> Values {
                let mut values = Values::default();
                $(values[$index] = self.$index.to_values()[0];)+
                values
            }

            fn from_values(values: Values) -> Option<Self> {
                Some(($($part::from_values([values[$index], Value::Nil, Value::Nil])?,)+))
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tuple_survives_the_round_trip() {
        let args = (true, 2.5_f32, 7_u32);
        assert_eq!(Wire::from_values(args.to_values()), Some(args));
        assert_eq!(<(bool, f32, u32)>::TYPES, ["boolean", "number", "integer"]);
    }

    #[test]
    fn values_of_the_wrong_kind_are_refused() {
        assert_eq!(bool::from_values(1.0_f32.to_values()), None);
        assert_eq!(u32::from_values(1.5_f32.to_values()), None);
        assert_eq!(f32::from_values(f32::NAN.to_values()), None);
    }
}
