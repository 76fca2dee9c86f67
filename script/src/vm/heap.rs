//! A picture of what a mod can reach, as a scan found it. It keeps nothing alive.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::scan::NativeFunction;

/// The serial number of a table or a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ObjectId(pub(crate) u32);

/// Which value something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Nil,
    Integer(i64),
    /// The hash of a string.
    Text(u64),
    Table(ObjectId),
    Closure(ObjectId),
    Native(NativeFunction),
    /// Anything else, by its tag and its bits.
    Other(u8, u64),
}

impl Item {
    pub(crate) fn text(text: impl AsRef<[u8]>) -> Self {
        Self::Text(xxhash_rust::xxh3::xxh3_64(text.as_ref()))
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Text(_))
    }

    pub(crate) fn is_table(self) -> bool {
        matches!(self, Self::Table(_))
    }

    pub(crate) fn is_function(self) -> bool {
        matches!(self, Self::Closure(_) | Self::Native(_))
    }

    pub(crate) fn is_object(self) -> bool {
        self.is_table() || self.is_function()
    }

    pub(crate) fn id(self) -> Option<ObjectId> {
        if let Self::Table(id) | Self::Closure(id) = self { Some(id) } else { None }
    }
}

/// Where a function of the mod's own begins.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Origin {
    pub(crate) file: String,
    pub(crate) line: u32,
}

/// A table with its entries, or a function with its upvalues by their numbers.
pub(crate) struct Holder {
    pub(crate) slots: Vec<(Item, Item)>,
    pub(crate) origin: Option<Origin>,
}

#[derive(Default)]
pub(crate) struct Heap {
    /// The globals are first, and the rest are in the order of their distance from those.
    pub(crate) holders: IndexMap<Item, Holder, FixedState>,
    /// How many values the scan read.
    pub(crate) size: usize,
}

impl Heap {
    /// The keys and values of `holder`.
    pub(crate) fn slots(&self, holder: Item) -> &[(Item, Item)] {
        self.holders.get(&holder).map_or(&[], |it| &it.slots)
    }

    pub(crate) fn get(&self, holder: Item, key: Item) -> Item {
        self.slots(holder).iter().find(|(it, _)| *it == key).map_or(Item::Nil, |&(_, value)| value)
    }

    pub(crate) fn origin(&self, function: Item) -> Option<&Origin> {
        self.holders.get(&function)?.origin.as_ref()
    }

    /// The values of `table` under the keys 1, 2, 3 and so on.
    pub(crate) fn list(&self, table: Item) -> Vec<Item> {
        let slots = if table.is_table() { self.slots(table) } else { &[] };
        let by_key: HashMap<_, _> = slots.iter().copied().collect();
        (1..).map_while(|index| by_key.get(&Item::Integer(index)).copied()).collect()
    }

    pub(crate) fn globals(&self) -> Item {
        self.holders.first().map_or(Item::Nil, |(&globals, _)| globals)
    }

    /// The global at `path`, such as `package.loaded`.
    pub(crate) fn global(&self, path: &[impl AsRef<[u8]>]) -> Item {
        path.iter().fold(self.globals(), |holder, name| self.get(holder, Item::text(name)))
    }

    /// `start`, and what it leads to within `depth` steps through objects that `is_open` allows.
    pub(crate) fn around(
        &self,
        start: Item,
        depth: u32,
        is_open: impl Fn(Item) -> bool,
    ) -> Vec<Item> {
        let (mut found, mut done) = (indexmap::IndexSet::from([start]), 0);
        for _ in 0..depth {
            let open = found[done..].iter().copied().filter(|&it| is_open(it));
            let next: Vec<_> =
                open.flat_map(|it| self.slots(it)).map(|&(_, value)| value).collect();
            done = found.len();
            found.extend(next);
        }
        found.into_iter().collect()
    }
}
