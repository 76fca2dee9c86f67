//! What each file's top level has done.

mod reload;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;

use super::changes::{Change, Place, Stretch};
use crate::outline::{Guard, Outline, Tokens};
use crate::vm::{Error, Heap, Item, ObjectId, Origin, Stack};
use reload::{Fate, Reload};

/// How many values a scan reads.
const FULL_SCAN: usize = 200_000;
/// Each file takes two scans. Once those of one load have read this many values, they are short, so
/// that hundreds of modules still load quickly.
const ALL_FULL_SCANS: usize = 4_000_000;
const SHORT_SCAN: usize = 4_000;

/// Whose work a function is, and so what takes it away.
pub(crate) enum Owner {
    /// It goes when this file runs again.
    File(String),
    /// It stays.
    State,
}

/// What one file's top level did when it last ran.
#[derive(Clone)]
struct Run {
    text: Rc<str>,
    outline: Rc<Outline>,
    /// Oldest first.
    changes: Vec<Change>,
    /// The files that it was the first to require.
    required: BTreeSet<String>,
    /// The value that each of its outline's paths had as it began.
    inputs: Vec<Item>,
}

/// A file that is being loaded.
struct Loading {
    file: String,
    outer: Option<String>,
    /// The objects that it has made. `None` unless its top level really runs.
    made: Option<Vec<Range<ObjectId>>>,
}

#[derive(Default)]
pub(crate) struct Journal {
    /// The Lua of each file, as it was last compiled.
    texts: BTreeMap<String, Rc<str>>,
    runs: IndexMap<String, Run>,
    /// Innermost last.
    loading: Vec<Loading>,
    /// The last scan, while files are loading, and the next object's number at that time.
    heap: Heap,
    scanned_at: ObjectId,
    values_read: usize,
    /// The number of the first object that the mod's own code made.
    first_own: Option<ObjectId>,
    reload: Option<Reload>,
}

impl Journal {
    pub(crate) fn note_text(&mut self, file: &str, text: &str) {
        self.texts.insert(file.to_owned(), text.into());
    }

    /// Who owns a function that is being stored now. `None` if no file's top level is running.
    pub(crate) fn owner_of(
        &self,
        origin: Option<&Origin>,
        is_stored_as: impl Fn(&str) -> bool,
    ) -> Option<Owner> {
        let running = &self.loading.last()?.file;
        let known = origin.and_then(|origin| Some((origin, self.runs.get(&origin.file)?)));
        let Some((Origin { file, line }, run)) = known else {
            return Some(Owner::File(running.clone()));
        };
        let modules = &self.runs.get(running)?.outline.guarded_modules;
        let module = dotted(file.trim_end_matches(".lua").trim_end_matches("/init"));
        Some(match run.outline.guard_of(*line, is_stored_as) {
            Some(Guard::State) => Owner::State,
            Some(Guard::Local) => Owner::File(file.clone()),
            None if file != running && modules.iter().any(|it| module.ends_with(&dotted(it))) => {
                Owner::State
            }
            None => Owner::File(running.clone()),
        })
    }

    pub(super) fn is_built_in(&self, object: Item) -> bool {
        object.id() < self.first_own
    }

    pub(super) fn has_run(&self, file: &str) -> bool {
        self.runs.contains_key(file)
    }

    /// Whether any file has put something of its own in place of a function called `name`.
    pub(super) fn has_replaced(&self, name: &str) -> bool {
        let mut changes = self.runs.values().flat_map(|run| &run.changes);
        changes.any(|it| it.previous_in(it.holder, Item::text(name)).is_some_and(Item::is_function))
    }

    /// Whether the innermost file that is being loaded was begun from `file`.
    pub(super) fn returns_to(&self, file: Option<&str>) -> bool {
        self.loading.last().is_some_and(|it| it.outer.as_deref() == file)
    }

    pub(super) fn enter(
        &mut self,
        stack: Stack,
        file: String,
        outer: Option<String>,
    ) -> Result<(), Error> {
        if self.loading.last().is_none_or(|it| it.made.is_some()) {
            self.end_stretch(stack)?;
        }
        let running = self.loading.last().filter(|it| it.made.is_some());
        if let Some(run) = running.and_then(|it| self.runs.get_mut(&it.file)) {
            run.required.insert(file.clone());
        }
        let is_undecided =
            matches!(self.fate(&file), Some(Fate::MayBeKept | Fate::MustRun | Fate::Kept));
        self.loading.push(Loading { file, outer, made: None });
        if is_undecided { Ok(()) } else { self.begin_run(stack) }
    }

    pub(super) fn leave(&mut self, stack: Stack) -> Result<(), Error> {
        if self.loading.last().is_some_and(|it| it.made.is_some()) {
            self.end_stretch(stack)?;
        }
        self.loading.pop();
        if self.loading.is_empty() {
            (self.heap, self.values_read) = (Heap::default(), 0);
        }
        Ok(())
    }

    /// The top level of the innermost file is about to run.
    pub(super) fn begin_run(&mut self, stack: Stack) -> Result<(), Error> {
        let Some(loading) = self.loading.last_mut() else { return Ok(()) };
        loading.made = Some(Vec::new());
        let file = loading.file.clone();
        let text = self.texts.get(&file).cloned().unwrap_or_default();
        let outline = Rc::new(Outline::of(&Tokens::of(&text)));
        if self.reload.is_some() && self.set_fate(&file, Fate::Ran) != Some(Fate::Ran) {
            self.withdraw(stack, &file, &outline)?;
            if self.loading.len() == 1 && file == stack.script.source.entry() {
                self.lift_wrappers(stack)?;
            }
            self.scan(stack)?;
        }
        let inputs = outline.paths.keys().map(|path| self.heap.global(path)).collect();
        let changes = self.runs.shift_remove(&file).map(|run| run.changes).unwrap_or_default();
        self.runs.insert(file, Run { text, outline, changes, required: BTreeSet::new(), inputs });
        Ok(())
    }

    /// Scans the heap, and returns the scan before.
    fn scan(&mut self, stack: Stack) -> Result<Heap, Error> {
        let most = if self.values_read < ALL_FULL_SCANS { FULL_SCAN } else { SHORT_SCAN };
        let heap = stack.scan(self.reload.as_mut().map(|it| &mut it.undo.anchors), most)?;
        self.values_read += heap.size;
        self.scanned_at = ObjectId(stack.script.vm.memory().last_serial().wrapping_add(1));
        self.first_own.get_or_insert(self.scanned_at);
        Ok(std::mem::replace(&mut self.heap, heap))
    }

    /// Notes what the innermost file has done since the last scan.
    fn end_stretch(&mut self, stack: Stack) -> Result<(), Error> {
        let (start, before) = (self.scanned_at, self.scan(stack)?);
        let made = self.loading.last_mut().and_then(|it| it.made.as_mut());
        made.into_iter().for_each(|made| made.push(start..self.scanned_at));
        let Some(Loading { file, made: Some(made), .. }) = self.loading.last() else {
            return Ok(());
        };
        let Some(Run { outline, .. }) = self.runs.get(file) else { return Ok(()) };
        let stretch =
            Stretch { journal: self, file, outline, made, before: &before, after: &self.heap };
        for (file, mut change) in stretch.changes() {
            if let Some(Reload { undo, .. }) = &mut self.reload {
                undo.touched.insert(change.holder);
                let lost = undo.lost.iter().find(|(holder, place)| match place {
                    Place::Slot { key, .. } => change.previous_in(*holder, *key) == Some(Item::Nil),
                    Place::Member { .. } => false,
                });
                change.place = lost.map_or(change.place, |it| it.1.clone());
                if let Place::Member { lengths } = &change.place {
                    undo.touched.extend(lengths.iter().map(|it| it.0));
                }
            }
            self.runs[&file].changes.push(change);
        }
        Ok(())
    }
}

/// `require` takes `/` for `.`.
fn dotted(name: &str) -> String {
    name.replace('/', ".")
}
