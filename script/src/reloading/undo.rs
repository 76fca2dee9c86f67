//! Taking a file's code out of the heap, and putting things back.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexSet;

use super::changes::Place;
use crate::vm::{Anchors, Error, Heap, Item, Stack};

/// How many functions and tables deep a wrapper may keep the function that it wraps.
const WRAPPER_DEPTH: u32 = 3;

/// A wrapper that has been lifted off a function, until that function is made anew.
pub(super) struct Layer {
    /// The file whose top level put it on, if one did.
    pub(super) file: Option<String>,
    pub(super) holder: Item,
    pub(super) key: Item,
    pub(super) wrapper: Item,
    /// The holder and the key where it keeps the function that it wraps.
    pub(super) cell: Option<(Item, Item)>,
}

/// Writes to the heap during one reload.
pub(super) struct Undo {
    pub(super) anchors: Anchors,
    /// The heap as the reload began.
    pub(super) before: Heap,
    /// The holders whose code has changed since.
    pub(super) touched: IndexSet<Item>,
    /// Outermost first.
    pub(super) lifted: Vec<Layer>,
    /// Slots that held a function which has been freed, and that will be replaced again.
    pub(super) lost: Vec<(Item, Place)>,
    /// A function that does what the built-in `print` does, if one may be needed.
    pub(super) print: Option<Item>,
}

impl Undo {
    pub(super) fn new(anchors: Anchors, before: Heap, print: Option<Item>) -> Self {
        Self {
            anchors,
            before,
            touched: IndexSet::new(),
            lifted: Vec::new(),
            lost: Vec::new(),
            print,
        }
    }

    /// Sets a slot, both in Lua and in `heap`.
    pub(super) fn write(
        &mut self,
        stack: Stack,
        heap: &mut Heap,
        (holder, key): (Item, Item),
        value: Item,
    ) -> Result<(), Error> {
        self.touched.insert(holder);
        if let Some(holder) = heap.holders.get_mut(&holder) {
            holder.slots.retain(|it| it.0 != key);
            holder.slots.extend((value != Item::Nil).then_some((key, value)));
        }
        self.anchors.write(stack, holder, key, value)
    }

    /// Takes `value` out of a list or a set, and lowers those of `lengths` that still count the list.
    pub(super) fn remove(
        &mut self,
        stack: Stack,
        heap: &mut Heap,
        holder: Item,
        value: Item,
        lengths: &[(Item, Item)],
    ) -> Result<(), Error> {
        let (list, number) = (heap.list(holder), |it: usize| Item::Integer(it as i64));
        let Some(place) = list.iter().position(|&it| it == value) else {
            let slot = heap
                .slots(holder)
                .iter()
                .find(|it| it.0 == value || it.1 == value && !it.0.is_text());
            return slot
                .copied()
                .map_or(Ok(()), |(key, _)| self.write(stack, heap, (holder, key), Item::Nil));
        };
        for (index, &next) in (place + 1..).zip(list[place + 1..].iter().chain([&Item::Nil])) {
            self.write(stack, heap, (holder, number(index)), next)?;
        }
        for &(holder, key) in lengths {
            if heap.get(holder, key) == number(list.len()) {
                self.write(stack, heap, (holder, key), number(list.len() - 1))?;
            }
        }
        Ok(())
    }

    /// Puts a wrapper on whatever its slot holds now, which it returns.
    pub(super) fn put_back(
        &mut self,
        stack: Stack,
        heap: &mut Heap,
        layer: &Layer,
    ) -> Result<Item, Error> {
        let inner = heap.get(layer.holder, layer.key);
        if let Some(cell) = layer.cell.filter(|_| inner != layer.wrapper) {
            // The wrapper may take it for granted that there is a function to call.
            stack.push_native(|_| Ok(0));
            let nothing = self.anchors.keep(stack)?;
            stack.pop(1);
            self.write(stack, heap, cell, if inner == Item::Nil { nothing } else { inner })?;
        }
        self.write(stack, heap, (layer.holder, layer.key), layer.wrapper)?;
        Ok(inner)
    }

    /// Gives `holder` the slots that it had as the reload began.
    fn restore(&self, stack: Stack, heap: &Heap, holder: Item) -> Result<(), Error> {
        let Some(old) = self.before.holders.get(&holder) else { return Ok(()) };
        let cleared = heap.slots(holder).iter().map(|&(key, _)| (key, Item::Nil));
        cleared
            .chain(old.slots.iter().copied())
            .try_for_each(|(key, value)| self.anchors.write(stack, holder, key, value))
    }

    pub(super) fn restore_all(self, stack: Stack, heap: &Heap) -> Result<(), Error> {
        self.touched.iter().try_for_each(|&holder| self.restore(stack, heap, holder))?;
        self.anchors.release(stack)
    }

    /// Restores each table that has lost its name to a new one. Old instances may still use its methods.
    pub(super) fn restore_replaced(self, stack: Stack, heap: &Heap) -> Result<(), Error> {
        let globals = self.before.globals();
        let (mut heirs, mut queue) =
            (HashMap::from([(globals, globals)]), VecDeque::from([globals]));
        while let Some(table) = queue.pop_front() {
            let now: HashMap<_, _> = heap.slots(heirs[&table]).iter().copied().collect();
            for &(key, inner) in self.before.slots(table) {
                if key.is_text() && inner.is_table() && !heirs.contains_key(&inner) {
                    heirs.insert(inner, now.get(&key).copied().unwrap_or(Item::Nil));
                    queue.push_back(inner);
                }
            }
        }
        let replaced =
            self.touched.iter().filter(|&it| heirs.get(it).is_some_and(|heir| heir != it));
        replaced.into_iter().try_for_each(|&holder| self.restore(stack, heap, holder))?;
        self.anchors.release(stack)
    }
}

/// The holder and the key where `wrapper` keeps `inner`.
pub(super) fn cell_of(heap: &Heap, wrapper: Item, inner: Item) -> Option<(Item, Item)> {
    let is_open = |it| it != heap.globals();
    let holders =
        heap.around(wrapper, WRAPPER_DEPTH - 1, is_open).into_iter().filter(|&it| is_open(it));
    let mut cells =
        holders.flat_map(|holder| heap.slots(holder).iter().map(move |slot| (holder, slot)));
    cells
        .find(|(_, slot)| slot.1 == inner && inner.is_function())
        .map(|(holder, slot)| (holder, slot.0))
}
