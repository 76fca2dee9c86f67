//! A map that keeps its order, and refuses a name given twice where a plain one would keep the last.

use std::fmt;
use std::marker::PhantomData;

use framelab_sim::same_name;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Far more than there are meters, and than a graph can show.
const MOST_ENTRIES: usize = 500;

/// A map's names and values, in the file's order.
pub struct Entries<T>(pub Vec<(String, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Collector(PhantomData))
    }
}

struct Collector<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Collector<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map whose keys are names in quotes")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries: Vec<(String, T)> = Vec::new();
        while let Some(name) = map.next_key::<String>()? {
            if entries.len() == MOST_ENTRIES {
                let cause = format!("at most {MOST_ENTRIES} entries are allowed here");
                return Err(A::Error::custom(cause));
            } else if entries.iter().any(|(known, _)| same_name(known, &name)) {
                return Err(A::Error::custom(format!("`{name}` is given twice")));
            }
            entries.push((name, map.next_value()?));
        }
        Ok(Entries(entries))
    }
}
