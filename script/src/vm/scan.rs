//! Reading all that a mod can reach, and writing to it from outside.
//!
//! A scan allocates nothing in Lua and runs no instruction, so a mod costs the same with it as without.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ffi::{CStr, c_int};
use std::mem::MaybeUninit;

use foldhash::fast::FixedState;
use mlua_sys::*;

use super::slots::Slot;
use super::{Error, Frame, Heap, Holder, Item, ObjectId, Origin, Value};

/// A longer list is data: the tables in it are not looked into.
const MAX_OPENED_LIST: usize = 256;
/// A longer list is not even read.
const MAX_LIST: usize = 10_000;
const LIGHT_FUNCTION: u8 = 22;

/// The address of a C function that a script has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NativeFunction(u64);

impl NativeFunction {
    pub(crate) fn push(self, stack: &Frame) {
        // SAFETY: only `item` makes one, from a value with this tag, and code is never freed.
        unsafe { stack.push_slot(Slot { bits: MaybeUninit::new(self.0), tag: LIGHT_FUNCTION }) };
    }
}

/// Keeps scanned values alive in a table of the registry, so that they can be written back.
pub(crate) struct Anchors {
    key: i64,
    places: HashMap<Item, i64, FixedState>,
}

impl Anchors {
    pub(crate) fn new(stack: &Frame, key: i64) -> Result<Self, Error> {
        stack.push_table()?;
        stack.register(key)?;
        Ok(Self { key, places: HashMap::default() })
    }

    /// Keeps the value on top of the stack, and leaves it there.
    pub(crate) fn keep(&mut self, stack: &Frame) -> Result<Item, Error> {
        let item = stack.item(-1);
        if self.has(item) {
            return Ok(item);
        }
        let place = self.places.len() as i64 + 1;
        stack.push_registered(self.key);
        stack.push_copy(-2);
        stack.set_element(-2, place)?;
        stack.pop(1);
        self.places.insert(item, place);
        Ok(item)
    }

    pub(crate) fn has(&self, item: Item) -> bool {
        matches!(item, Item::Nil | Item::Integer(_) | Item::Native(_))
            || self.places.contains_key(&item)
    }

    /// Pushes `item`, or nil if it is not kept.
    fn push(&self, stack: &Frame, item: Item) {
        match (item, self.places.get(&item)) {
            (Item::Integer(number), _) => stack.push_integer(number),
            (Item::Native(function), _) => function.push(stack),
            (_, Some(&place)) => {
                stack.push_registered(self.key);
                stack.push_integer(place);
                stack.get_field(-2);
                stack.remove(-2);
            }
            (_, None) => stack.push_nil(),
        }
    }

    /// Sets an entry of a table, or an upvalue of a function of the mod's own.
    pub(crate) fn write(
        &self,
        stack: &Frame,
        holder: Item,
        key: Item,
        value: Item,
    ) -> Result<(), Error> {
        let height = stack.height();
        self.push(stack, holder);
        match (stack.get(-1), key) {
            (Value::Table, _) if self.has(key) => {
                [key, value].into_iter().for_each(|it| self.push(stack, it));
                stack.set_field(-3)?;
            }
            (Value::Function, Item::Integer(number)) if stack.origin_of(-1).is_some() => {
                self.push(stack, value);
                // SAFETY: the function is in Lua, so any value suits its upvalues. The number is checked.
                unsafe { lua_setupvalue(stack.state, -2, number as c_int) };
            }
            _ => {}
        }
        stack.pop(stack.height() - height);
        Ok(())
    }

    pub(crate) fn release(self, stack: &Frame) -> Result<(), Error> {
        stack.push_nil();
        stack.register(self.key)
    }
}

impl Frame<'_> {
    pub(crate) fn item(&self, index: c_int) -> Item {
        let Slot { bits, tag } = self.read(index);
        // SAFETY: this is called for no nil or boolean, and every other value sets all 64 bits.
        let bits = || unsafe { bits.assume_init() };
        // SAFETY: this is called only for a table or a closure, which is alive while it is on the
        // stack. `allocate` has put its serial number in front of it.
        let id =
            || ObjectId(unsafe { lua_topointer(self.state, index).cast::<u32>().sub(1).read() });
        match self.get(index) {
            Value::Nil => Item::Nil,
            Value::Bool(_) => Item::Other(tag, 0),
            Value::Text => Item::text(self.copy_text(index).unwrap_or_default()),
            Value::Table => Item::Table(id()),
            Value::Function if tag == LIGHT_FUNCTION => Item::Native(NativeFunction(bits())),
            Value::Function => Item::Closure(id()),
            _ => self.integer_at(index).map_or_else(|| Item::Other(tag, bits()), Item::Integer),
        }
    }

    /// Where the function at `index` begins, unless it is built in.
    pub(crate) fn origin_of(&self, index: c_int) -> Option<Origin> {
        (self.get(index) == Value::Function).then(|| self.push_copy(index))?;
        // SAFETY: all zeros is a valid record. `>` pops the copy, which is a function, and the value
        // at `index` keeps it alive. `S` allocates nothing, and sets `source` to a C string.
        let (source, line) = unsafe {
            let mut function: lua_Debug = std::mem::zeroed();
            lua_getinfo(self.state, c">S".as_ptr(), &mut function);
            (CStr::from_ptr(function.source).to_string_lossy(), function.linedefined)
        };
        Some(Origin { file: source.strip_prefix('@')?.to_owned(), line: line as u32 })
    }

    /// Reads what the globals lead to, nearest first, up to about `most` values. With `anchors`, all
    /// of it is kept alive.
    pub(crate) fn scan(&self, anchors: Option<&mut Anchors>, most: usize) -> Result<Heap, Error> {
        let mut scan = Scan {
            stack: self,
            anchors,
            seen: HashSet::default(),
            has_seen_a_string: false,
            queue: VecDeque::new(),
        };
        let mut heap = Heap::default();
        self.push_globals();
        scan.take(true)?;
        while let Some((item, slot)) = scan.queue.pop_front().filter(|_| heap.size < most) {
            // SAFETY: the value is alive. Either it is anchored, or nothing has been allocated since
            // it was read, and so the collector has not run.
            unsafe { self.push_slot(slot) };
            let origin = self.origin_of(-1);
            let slots = match item {
                Item::Table(_) => scan.entries()?,
                _ if origin.is_some() => Some(scan.upvalues()?),
                _ => None,
            };
            heap.size += slots.as_ref().map_or(0, Vec::len) + 1;
            heap.holders.extend(slots.map(|slots| (item, Holder { slots, origin })));
            self.pop(1);
        }
        Ok(heap)
    }
}

struct Scan<'a> {
    stack: &'a Frame<'a>,
    anchors: Option<&'a mut Anchors>,
    seen: HashSet<Item, FixedState>,
    /// All strings share one metatable.
    has_seen_a_string: bool,
    queue: VecDeque<(Item, Slot)>,
}

impl Scan<'_> {
    /// Pops a value. If it is a new function, or a new table and `opens_tables`, it will be read in turn.
    fn take(&mut self, opens_tables: bool) -> Result<Item, Error> {
        let item = match &mut self.anchors {
            Some(anchors) => anchors.keep(self.stack)?,
            None => self.stack.item(-1),
        };
        if item.id().is_some() && (opens_tables || item.is_function()) && self.seen.insert(item) {
            self.queue.push_back((item, self.stack.read(-1)));
        }
        if item.is_text() && !std::mem::replace(&mut self.has_seen_a_string, true) {
            self.take_metatable()?;
        }
        self.stack.pop(1);
        Ok(item)
    }

    /// Takes the metatable of the value on top, if it has one.
    fn take_metatable(&mut self) -> Result<(), Error> {
        self.stack.check_exchange(1, 2);
        // SAFETY: a value is on top, and there is room for its metatable.
        let has_one = unsafe { lua_getmetatable(self.stack.state, -1) } != 0;
        if has_one { self.take(true).map(drop) } else { Ok(()) }
    }

    /// The entries of the table on top, unless there are too many.
    fn entries(&mut self) -> Result<Option<Vec<(Item, Item)>>, Error> {
        let (stack, length, mut entries) = (self.stack, self.stack.length_of(-1), Vec::new());
        if length > MAX_LIST {
            return Ok(None);
        }
        stack.push_nil();
        while stack.next_entry(-2)? {
            let value = self.take(length <= MAX_OPENED_LIST)?;
            stack.push_copy(-1);
            entries.push((self.take(length <= MAX_OPENED_LIST)?, value));
            if entries.len() > MAX_LIST {
                stack.pop(1);
                return Ok(None);
            }
        }
        self.take_metatable()?;
        Ok(Some(entries))
    }

    /// The upvalues of the function on top.
    fn upvalues(&mut self) -> Result<Vec<(Item, Item)>, Error> {
        let mut upvalues = Vec::new();
        self.stack.check_exchange(0, 1);
        for number in 1.. {
            // SAFETY: a function is on top, and there is room for one value. The number is checked.
            if unsafe { lua_getupvalue(self.stack.state, -1, number) }.is_null() {
                break;
            }
            upvalues.push((Item::Integer(number.into()), self.take(true)?));
        }
        Ok(upvalues)
    }
}
