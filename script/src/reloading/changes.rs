//! Finding the code that a file's top level has put into the heap, by comparing two scans.
//!
//! Data is state, and is never noted. Code is a function, or a small table that was made to hold one,
//! such as an entry in a library's list of listeners.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::journal::{Journal, Owner};
use crate::outline::Outline;
use crate::vm::{Heap, Item, ObjectId};

/// How many tables deep a record may keep its function.
const RECORD_DEPTH: u32 = 2;

/// One piece of code, in one table or in the upvalues of one function.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) holder: Item,
    pub(super) place: Place,
    pub(super) value: Item,
}

#[derive(Clone)]
pub(super) enum Place {
    /// It is under `key`, in place of `previous`, which came from `previous_file`.
    Slot { key: Item, previous: Item, previous_file: Option<String> },
    /// It is a key of a set, or in a list. The holders and keys in `lengths` count that list.
    Member { lengths: Vec<(Item, Item)> },
}

impl Change {
    /// What it has replaced, if it is in the slot `key` of `holder`.
    pub(super) fn previous_in(&self, holder: Item, key: Item) -> Option<Item> {
        let Place::Slot { key: own, previous, .. } = self.place else { return None };
        (self.holder == holder && own == key).then_some(previous)
    }
}

/// How a table or a function came to be looked at, which decides what counts in it.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// It is older than this run of the file.
    Old,
    /// It is new, and hangs from an old one.
    UnderOld,
    /// It is new, and the file names it as a global. It may be kept as state, so only the file's own
    /// functions count: those that a class library put there would not come back.
    Named,
    UnderNamed,
}

/// A stretch of one file's top level, with no other file's in between.
pub(super) struct Stretch<'a> {
    pub(super) journal: &'a Journal,
    pub(super) file: &'a str,
    pub(super) outline: &'a Outline,
    /// The objects that this run of the file has made so far.
    pub(super) made: &'a [Range<ObjectId>],
    pub(super) before: &'a Heap,
    pub(super) after: &'a Heap,
}

impl Stretch<'_> {
    /// Each change, with the file that it belongs to.
    pub(super) fn changes(&self) -> Vec<(String, Change)> {
        let Self { before, after, outline, .. } = *self;
        let is_changed = |it: &Item| {
            !self.is_new(*it)
                && before.holders.contains_key(it)
                && before.slots(*it) != after.slots(*it)
        };
        let old: Vec<_> = after.holders.keys().copied().filter(is_changed).collect();
        let named = outline.paths.keys().map(|path| after.global(path));
        let named =
            named.filter(|&it| it.is_table() && self.is_new(it)).map(|it| (it, Reach::Named));
        let mut queue: VecDeque<_> = named.chain(old.iter().map(|&it| (it, Reach::Old))).collect();

        let state = outline.guarded_paths.iter().map(|path| after.global(path));
        let state: HashSet<_> = state.filter(|it| it.is_table()).collect();
        let roots = [after.globals(), after.global(&["package", "loaded"])];
        let (mut changes, mut seen) = (Vec::new(), HashSet::new());
        while let Some((holder, reach)) = queue.pop_front() {
            if !seen.insert(holder) {
                continue;
            }
            let under = match reach {
                Reach::Old | Reach::UnderOld => Reach::UnderOld,
                Reach::Named | Reach::UnderNamed => Reach::UnderNamed,
            };
            for (key, Change { place, value, .. }) in self.differences(holder, &old) {
                let is_member = matches!(place, Place::Member { .. });
                if reach == Reach::Old
                    && holder != roots[1]
                    && !state.contains(&value)
                    && self.stands_in_for_code(&place, value)
                {
                    changes.push((self.file.to_owned(), Change { holder, place, value }));
                    continue;
                }
                let is_code = match (value.is_function(), is_member) {
                    (true, _) => is_member || matches!(reach, Reach::Old | Reach::Named),
                    _ if !value.is_table() || !self.is_new(value) || roots.contains(&holder) => {
                        continue;
                    }
                    _ if state.contains(&value) => false,
                    (_, true) => !self.is_collection(value),
                    (_, false) => self.is_record(key, value, reach),
                };
                if is_code {
                    let owner = self.owner_of(value, key, under == Reach::UnderNamed);
                    changes.extend(owner.map(|file| (file, Change { holder, place, value })));
                } else if value.is_table() {
                    queue.push_back((value, under));
                }
            }
        }
        changes
    }

    fn is_new(&self, item: Item) -> bool {
        item.id().is_some_and(|id| self.made.iter().any(|range| range.contains(&id)))
    }

    fn is_own(&self, function: Item) -> bool {
        self.after.origin(function).is_some_and(|origin| origin.file == self.file)
    }

    /// Whether `value` is nil or a new table, in place of a function or of a whole library.
    fn stands_in_for_code(&self, place: &Place, value: Item) -> bool {
        let Place::Slot { previous, .. } = *place else { return false };
        let modules = self.before.slots(self.before.global(&["package", "loaded"]));
        let is_library =
            || self.journal.is_built_in(previous) || modules.iter().any(|it| it.1 == previous);
        value == Item::Nil
            || value.is_table()
                && self.is_new(value)
                && (previous.is_function() || previous.is_table() && is_library())
    }

    /// Each value that `holder` has gained, with its key, and nil for each built-in function that it
    /// has lost. `changed` are the old holders that differ.
    fn differences(&self, holder: Item, changed: &[Item]) -> Vec<(Item, Change)> {
        let Self { before, after, .. } = *self;
        let old_slots: HashMap<_, _> = before.slots(holder).iter().copied().collect();
        let (mut old_list, list) = (before.list(holder), after.list(holder));
        let lengths = self.lengths_of(holder, [old_list.len(), list.len()], changed);
        let member =
            |value| Change { holder, place: Place::Member { lengths: lengths.clone() }, value };
        let members: HashSet<_> = list.iter().copied().collect();
        let mut found = Vec::new();
        for &(key, value) in after.slots(holder) {
            let previous = old_slots.get(&key).copied().unwrap_or(Item::Nil);
            let is_listed =
                matches!(key, Item::Integer(index) if (1..=list.len() as i64).contains(&index));
            if !key.is_object() && !value.is_object() {
                continue;
            } else if is_listed && (previous == Item::Nil || members.contains(&previous)) {
                // An insertion moves others along, which are not new.
                match old_list.iter().position(|&it| it == value) {
                    Some(index) => _ = old_list.remove(index),
                    None => found.push((key, member(value))),
                }
            } else if previous == Item::Nil && (key.is_function() || self.is_new(key)) {
                found.push((key, member(key)));
            } else if previous != value {
                let previous_file = before.origin(previous).map(|origin| origin.file.clone());
                found.push((
                    key,
                    Change { holder, place: Place::Slot { key, previous, previous_file }, value },
                ));
            }
        }
        for &(key, previous) in before.slots(holder) {
            if key.is_text()
                && matches!(previous, Item::Native(_))
                && after.get(holder, key) == Item::Nil
            {
                let place = Place::Slot { key, previous, previous_file: None };
                found.push((key, Change { holder, place, value: Item::Nil }));
            }
        }
        found
    }

    /// The slots whose numbers have grown just as the length of `list` has.
    fn lengths_of(&self, list: Item, lengths: [usize; 2], changed: &[Item]) -> Vec<(Item, Item)> {
        let [old, new] = lengths.map(|it| Item::Integer(it as i64));
        let counts = |&(holder, key): &(Item, Item)| match self.before.get(holder, key) {
            Item::Nil => holder == list && key.is_text(),
            number => number == old,
        };
        let holders = changed.iter().chain([&list]).filter(|_| old != new);
        let slots = holders.flat_map(|&holder| {
            self.after.slots(holder).iter().filter(|it| it.1 == new).map(move |it| (holder, it.0))
        });
        slots.filter(counts).collect()
    }

    /// Whether `table` is nothing but a list or a set of objects, which others may add to.
    fn is_collection(&self, table: Item) -> bool {
        self.after
            .slots(table)
            .iter()
            .all(|&(key, value)| !key.is_text() && (key.is_object() || value.is_object()))
    }

    /// Whether the `table` under `key` was made to hold a function. One that this file
    /// has added methods to is a class or a namespace, and may hold state.
    fn is_record(&self, key: Item, table: Item, reach: Reach) -> bool {
        let Outline { assigned, guarded_paths, methods, .. } = self.outline;
        let is_key = |name: &String| Item::text(name) == key;
        let fields = self.after.slots(table).iter().filter(|it| it.0.is_text());
        let fields: Vec<_> = fields.map(|&(_, value)| value).collect();
        let is_method = |&it: &Item| {
            self.is_own(it) && self.after.origin(it).is_some_and(|it| methods.contains(&it.line))
        };
        // With a library's functions and tables of its own, it is an object of that library's.
        let is_flat = !fields.iter().any(|it| it.is_table());
        fields.iter().any(|&it| self.is_own(it) || is_flat && it.is_function())
            && !fields.iter().any(is_method)
            && (reach == Reach::Old || reach == Reach::Named && assigned.iter().any(is_key))
            && !guarded_paths.iter().filter_map(|path| path.last()).any(is_key)
    }

    /// The file that `code` belongs to, unless it is state or holds no function that counts.
    fn owner_of(&self, code: Item, key: Item, needs_own: bool) -> Option<String> {
        let mut functions = self.after.around(code, RECORD_DEPTH, |it| self.is_new(it));
        functions.retain(|it| it.is_function());
        let own = functions.iter().find(|&&it| self.is_own(it));
        let function = *own.or(functions.first().filter(|_| !needs_own))?;
        match self.journal.owner_of(self.after.origin(function), |name| Item::text(name) == key)? {
            Owner::File(file) => Some(file),
            Owner::State => None,
        }
    }
}
