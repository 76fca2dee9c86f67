//! Values that are written in a file as they are on the command line. A single name
//! or number needs no quotes.

use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A type that one word stands for.
pub(crate) trait Word: Sized {
    fn from_word(word: &str) -> Result<Self, String>;
    fn to_word(&self) -> String;
}

/// Lets serde read and write a [`Word`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Written<T>(pub(crate) T);

impl<'de, T: Word> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw = Box::<ron::value::RawValue>::deserialize(from)?;
        let word = raw.into_rust::<String>().unwrap_or_else(|_| raw.trim().get_ron().to_owned());
        T::from_word(word.trim()).map(Self).map_err(D::Error::custom)
    }
}

impl<T: Word> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.0.to_word())
    }
}

/// For a list of words, of which one alone needs no brackets.
pub(crate) fn one_or_more<'de, D: Deserializer<'de>, T: Word>(
    from: D,
) -> Result<Vec<Written<T>>, D::Error> {
    struct Words<T>(PhantomData<T>);
    impl<'de, T: Word> Visitor<'de> for Words<T> {
        type Value = Vec<Written<T>>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a text in quotes, or a list of them")
        }

        fn visit_str<E: Error>(self, word: &str) -> Result<Self::Value, E> {
            T::from_word(word.trim()).map(|it| vec![Written(it)]).map_err(E::custom)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }
    }
    from.deserialize_any(Words(PhantomData))
}

/// For the types whose word is their `FromStr` and `Display`.
macro_rules! parsed_words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            fn from_word(word: &str) -> Result<Self, String> {
                word.parse()
            }

            fn to_word(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

parsed_words!(
    framelab_sim::Pace,
    crate::Budget,
    crate::ConsoleChoice,
    crate::WhatIf,
    crate::Threads
);

impl Word for String {
    fn from_word(word: &str) -> Result<Self, String> {
        Ok(word.to_owned())
    }

    fn to_word(&self) -> String {
        self.clone()
    }
}

/// A list, `["detour", "keyboard"]`, means the same as `"detour,keyboard"`.
impl Word for crate::Fixes {
    fn from_word(word: &str) -> Result<Self, String> {
        ron::from_str::<Vec<String>>(word).map_or(word.to_owned(), |names| names.join(",")).parse()
    }

    fn to_word(&self) -> String {
        self.to_string()
    }
}

impl<T: crate::Choice> Word for T {
    fn from_word(word: &str) -> Result<Self, String> {
        T::named(word).map_err(|error| error.to_string())
    }

    fn to_word(&self) -> String {
        self.name().to_owned()
    }
}
