//! A serde adapter under which fields and variants may be named in any letter case, with or without `_`.
//!
//! Serde tells a deserializer the valid names of each struct and enum. The adapter wraps every step from
//! there to the name in the file, and swaps that for the valid name which it matches.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use framelab_sim::same_name;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use crate::tidy::capitalised;

type Names = &'static [&'static str];

/// Any of serde's steps, with the names that are valid in it.
pub(crate) struct LooseNames<T>(pub(crate) T, pub(crate) Names);

/// Methods that pass a wrapped visitor on. `=> names` says which argument has the valid names.
macro_rules! pass_visitor_on {
    ($($method:ident($($argument:ident: $type:ty),*) $(=> $names:ident)?),*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Self::Error> {
            let names = [$($names,)? self.1][0];
            self.0.$method($($argument,)* LooseNames(visitor, names))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for LooseNames<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        // The parser compares the name itself, and takes only one that lives for ever.
        static NAMES: Mutex<BTreeMap<&str, &str>> = Mutex::new(BTreeMap::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let name = *names.entry(name).or_insert_with(|| capitalised(name).leak());
        drop(names);
        self.0.deserialize_struct(name, fields, LooseNames(visitor, fields))
    }

    pass_visitor_on! {
        deserialize_enum(name: &'static str, variants: Names) => variants,
        deserialize_identifier(), deserialize_any(), deserialize_ignored_any(), deserialize_option(),
        deserialize_seq(), deserialize_map(), deserialize_unit(), deserialize_tuple(length: usize),
        deserialize_unit_struct(name: &'static str), deserialize_newtype_struct(name: &'static str),
        deserialize_tuple_struct(name: &'static str, length: usize),
        deserialize_bool(), deserialize_char(), deserialize_str(), deserialize_string(),
        deserialize_bytes(), deserialize_byte_buf(), deserialize_f32(), deserialize_f64(),
        deserialize_i8(), deserialize_i16(), deserialize_i32(), deserialize_i64(),
        deserialize_u8(), deserialize_u16(), deserialize_u32(), deserialize_u64()
    }
}

macro_rules! pass_value_on {
    ($($method:ident($($value:ident: $type:ty)?)),*) => {$(
        fn $method<E: Error>(self, $($value: $type)?) -> Result<V::Value, E> {
            self.0.$method($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for LooseNames<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_str<E: Error>(self, typed: &str) -> Result<V::Value, E> {
        self.0
            .visit_str(self.1.iter().copied().find(|name| same_name(name, typed)).unwrap_or(typed))
    }

    pass_value_on! {
        visit_bool(it: bool), visit_i64(it: i64), visit_u64(it: u64), visit_f32(it: f32), visit_f64(it: f64),
        visit_char(it: char), visit_bytes(it: &[u8]), visit_none(), visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(LooseNames(from, &[]))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(LooseNames(from, &[]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(LooseNames(list, &[]))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(LooseNames(map, self.1))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(LooseNames(variant, self.1))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for LooseNames<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(LooseNames(from, self.1))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for LooseNames<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(LooseNames(seed, &[]))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for LooseNames<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(LooseNames(seed, self.1))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(LooseNames(seed, &[]))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for LooseNames<A> {
    type Error = A::Error;
    type Variant = LooseNames<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, variant) = self.0.variant_seed(LooseNames(seed, self.1))?;
        Ok((name, LooseNames(variant, &[])))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for LooseNames<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.0.newtype_variant_seed(LooseNames(seed, &[]))
    }

    pass_visitor_on! { tuple_variant(length: usize), struct_variant(fields: Names) => fields }
}
