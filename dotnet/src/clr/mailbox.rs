//! The memory that framelab shares with its assembly. csharp/Framelab/Mailbox.cs has the same layout.

use std::ffi::c_int;

use framelab_script::ApiValue;
use glam::Vec2;

/// What framelab asks of its assembly.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    Nothing,
    Cross,
    Allocate,
    Collect,
    KeepAlive,
    ForgetSetUp,
    LoadMod,
    InitializeMod,
    RaiseFrameEvent,
    RunHandler,
}

/// What the assembly asks of framelab, while it serves a request.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Callback {
    RunHandlers,
    CallApi,
    CallOriginal,
    AddHandler,
    RemoveHandler,
    Print,
}

impl Callback {
    pub(super) const ALL: [Self; 6] = [
        Self::RunHandlers,
        Self::CallApi,
        Self::CallOriginal,
        Self::AddHandler,
        Self::RemoveHandler,
        Self::Print,
    ];
}

const NIL: i32 = 0;
const BOOL: i32 = 1;
const INTEGER: i32 = 2;
const NUMBER: i32 = 3;
const TEXT: i32 = 4;
const VECTOR: i32 = 5;
const OBJECT: i32 = 6;

/// One value of a message. A text's bits are the address of its UTF-16.
#[repr(C)]
pub(super) struct Slot {
    kind: i32,
    length: i32,
    bits: u64,
}

/// The runtime's own counts, since it started. Times are in nanoseconds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    pub(super) allocated: u64,
    pub(super) padding: u64,
    pub(super) compiling: u64,
    pub(super) paused: u64,
    /// By generation. Each count includes the collections of older generations.
    pub(super) collections: [u64; 3],
    /// These two are of the last gen0 or gen1 collection.
    pub(super) survivors: u64,
    pub(super) finalizers: u64,
}

#[repr(C)]
pub(super) struct Mailbox {
    /// The last message, from either side. It lasts until the next.
    pub(super) message: *const Slot,
    pub(super) length: u64,
    pub(super) counters: Counters,
    pub(super) call_back: unsafe extern "C" fn(c_int) -> c_int,
    pub(super) report_exit: unsafe extern "C" fn(),
}

/// What framelab's last message points to.
#[derive(Default)]
pub(super) struct Outgoing {
    slots: Vec<Slot>,
    texts: Vec<Vec<u16>>,
}

impl Mailbox {
    pub(super) fn write(&mut self, values: &[ApiValue], Outgoing { slots, texts }: &mut Outgoing) {
        slots.clear();
        texts.clear();
        slots.extend(values.iter().map(|value| {
            let (kind, length, bits) = match *value {
                ApiValue::Nil => (NIL, 0, 0),
                ApiValue::Bool(it) => (BOOL, 0, it.into()),
                ApiValue::Integer(it) => (INTEGER, 0, it as u64),
                ApiValue::Number(it) => (NUMBER, 0, it.to_bits()),
                ApiValue::Text(ref it) => {
                    let letters = texts.push_mut(it.encode_utf16().collect());
                    (TEXT, letters.len() as i32, letters.as_ptr().expose_provenance() as u64)
                }
                ApiValue::Vector(Vec2 { x, y }) => {
                    (VECTOR, 0, u64::from(y.to_bits()) << 32 | u64::from(x.to_bits()))
                }
                ApiValue::Object(handle) => (OBJECT, 0, handle),
            };
            Slot { kind, length, bits }
        }));
        (self.message, self.length) = (slots.as_ptr(), slots.len() as u64);
    }

    /// # Safety
    ///
    /// Managed code has just written the message, or has left the one that `write` made.
    pub(super) unsafe fn read(&self) -> Vec<ApiValue> {
        // SAFETY: both sides keep a message's slots in place until they write the next.
        let slots = unsafe { std::slice::from_raw_parts(self.message, self.length as usize) };
        let value = |&Slot { kind, length, bits }: &Slot| match kind {
            BOOL => ApiValue::Bool(bits != 0),
            INTEGER => ApiValue::Integer(bits as i64),
            NUMBER => ApiValue::Number(f64::from_bits(bits)),
            TEXT => {
                let start = std::ptr::with_exposed_provenance(bits as usize);
                // SAFETY: they keep its letters too.
                let letters = unsafe { std::slice::from_raw_parts(start, length as usize) };
                ApiValue::Text(String::from_utf16_lossy(letters))
            }
            VECTOR => {
                ApiValue::Vector([bits as u32, (bits >> 32) as u32].map(f32::from_bits).into())
            }
            OBJECT => ApiValue::Object(bits),
            _ => ApiValue::Nil,
        };
        slots.iter().map(value).collect()
    }
}
