//! Which files a reload runs again, and withdrawing what those did before.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::{FULL_SCAN, Journal, Run, dotted};
use crate::outline::Outline;
use crate::reloading::changes::{Change, Place};
use crate::reloading::undo::{Layer, Undo, cell_of};
use crate::vm::{Anchors, Error, Heap, Item, Stack};

/// The name and the file of a module.
type Module = (String, String);

/// What a reload does with a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    MayBeKept,
    /// Its text is as it was, but a function of it has to be made again.
    MustRun,
    Kept,
    Ran,
}

pub(super) struct Reload {
    pub(super) undo: Undo,
    fates: BTreeMap<String, Fate>,
    runs_before: IndexMap<String, Run>,
}

impl Journal {
    pub(crate) fn begin_reload(
        &mut self,
        stack: Stack,
        mut anchors: Anchors,
        print: Option<Item>,
    ) -> Result<(), Error> {
        let before = stack.scan(Some(&mut anchors), FULL_SCAN)?;
        let undo = Undo::new(anchors, before, print);
        // A mod that was stopped had no chance to leave its files.
        self.loading.clear();
        self.reload = Some(Reload { undo, fates: BTreeMap::new(), runs_before: self.runs.clone() });
        Ok(())
    }

    pub(super) fn fate(&self, file: &str) -> Option<Fate> {
        self.reload.as_ref()?.fates.get(file).copied()
    }

    pub(super) fn set_fate(&mut self, file: &str, fate: Fate) -> Option<Fate> {
        self.reload.as_mut()?.fates.insert(file.to_owned(), fate)
    }

    /// Says whether `file` is a module that this reload has yet to reach, and that nobody has edited.
    pub(crate) fn offer_to_keep(&mut self, file: &str, entry: &str) -> bool {
        let is_unedited = self.runs.get(file).map(|run| &run.text) == self.texts.get(file);
        let may_be_kept =
            is_unedited && file != entry && self.reload.is_some() && self.loading.is_empty();
        may_be_kept.then(|| self.set_fate(file, Fate::MayBeKept)).is_some()
    }

    /// Those of `modules` that `file` requires, or only those that its top level does.
    pub(crate) fn needs(&self, file: &str, modules: &[Module], only_at_top: bool) -> Vec<Module> {
        let Some(Run { outline, required, .. }) = self.runs.get(file) else { return Vec::new() };
        let mut needed: Vec<_> = modules.iter().filter(|it| required.contains(&it.1)).collect();
        for (written, _) in
            outline.requires.iter().filter(|(_, is_at_top)| **is_at_top || !only_at_top)
        {
            // A library that works out its own folder writes only the end of a name.
            let written = dotted(written);
            let exact = modules.iter().find(|it| dotted(&it.0) == written);
            let ends_so = |it: &&Module| {
                exact.is_none()
                    && dotted(&it.0).ends_with(&format!(".{}", written.trim_start_matches('.')))
            };
            needed.extend(modules.iter().filter(ends_so).chain(exact));
        }
        needed.sort_by_key(|it| self.runs.get_index_of(&it.1));
        needed.into_iter().cloned().collect()
    }

    /// Whether `file`, or anything that its top level requires, is not as it was when it last ran.
    pub(crate) fn must_run(&self, file: &str, modules: &[Module]) -> bool {
        let (mut open, mut seen) = (vec![file.to_owned()], BTreeSet::new());
        while let Some(file) = open.pop() {
            match self.fate(&file) {
                Some(Fate::MayBeKept) if self.has_new_inputs(&file) => return true,
                Some(Fate::MayBeKept) if seen.insert(file.clone()) => {
                    open.extend(self.needs(&file, modules, true).into_iter().map(|it| it.1));
                }
                Some(Fate::MayBeKept | Fate::Kept) => {}
                Some(Fate::MustRun | Fate::Ran) | None => return true,
            }
        }
        false
    }

    /// Whether this reload has replaced a global that the top level of `file` read, filled or called.
    fn has_new_inputs(&self, file: &str) -> bool {
        let (Some(run), Some(reload)) = (self.runs.get(file), &self.reload) else { return true };
        let is_wrapper = |function| {
            let mut changes = self.runs.values().flat_map(|run| &run.changes);
            changes.any(|it| {
                it.value == function
                    && matches!(it.place, Place::Slot { previous, .. } if previous.is_function())
            })
        };
        run.outline.paths.iter().zip(&run.inputs).any(|((path, &is_called), &seen)| {
            let (before, now) = (reload.undo.before.global(path), self.heap.global(path));
            let is_about_code = [seen, before, now].iter().any(|it| it.is_function());
            now != seen
                && now != before
                && (!is_about_code || is_called && now.is_function() && !is_wrapper(now))
        })
    }

    /// Leaves `file` as it is, with its wrappers on the functions that have been made anew.
    pub(crate) fn keep(&mut self, stack: Stack, file: &str) -> Result<(), Error> {
        self.set_fate(file, Fate::Kept);
        self.put_back(stack, |layer| layer.file.as_deref() == Some(file))
    }

    fn put_back(&mut self, stack: Stack, is_due: impl Fn(&Layer) -> bool) -> Result<(), Error> {
        let Some(Reload { undo, .. }) = &mut self.reload else { return Ok(()) };
        let layers: Vec<_> = undo.lifted.extract_if(.., |layer| is_due(layer)).collect();
        for layer in layers.iter().rev() {
            let inner = undo.put_back(stack, &mut self.heap, layer)?;
            let run = layer.file.as_ref().and_then(|file| self.runs.get_mut(file));
            for change in run.into_iter().flat_map(|run| &mut run.changes) {
                if let Place::Slot { key, previous, .. } = &mut change.place
                    && (change.holder, *key, change.value)
                        == (layer.holder, layer.key, layer.wrapper)
                {
                    *previous = inner;
                }
            }
        }
        if layers.is_empty() { Ok(()) } else { self.scan(stack).map(drop) }
    }

    /// Takes each module's wrappers off until the reload reaches it, so that they nest as in a fresh start.
    pub(super) fn lift_wrappers(&mut self, stack: Stack) -> Result<(), Error> {
        let Self { reload: Some(Reload { undo, .. }), runs, heap, .. } = self else {
            return Ok(());
        };
        for &Change { holder, ref place, value } in runs.values().flat_map(|run| &run.changes) {
            if let Place::Slot { key, previous, .. } = *place
                && cell_of(heap, value, previous).is_some()
                && let Some(layers) = layers_over(runs, heap, (holder, key), previous)
            {
                undo.lifted.extend(layers);
                undo.write(stack, heap, (holder, key), previous)?;
            }
        }
        Ok(())
    }

    /// Takes out the code that `file` has put anywhere. `next` is the outline of what will run instead.
    pub(super) fn withdraw(
        &mut self,
        stack: Stack,
        file: &str,
        next: &Outline,
    ) -> Result<(), Error> {
        let Self { reload: Some(Reload { undo, fates, .. }), runs, heap, .. } = self else {
            return Ok(());
        };
        undo.lifted.retain(|layer| layer.file.as_deref() != Some(file));
        let changes = runs.shift_remove(file).map(|run| run.changes).unwrap_or_default();
        for Change { holder, place, value } in changes.into_iter().rev() {
            let (key, mut previous, previous_file) = match place {
                Place::Slot { key, previous, previous_file } => (key, previous, previous_file),
                Place::Member { lengths } => {
                    undo.remove(stack, heap, holder, value, &lengths)?;
                    continue;
                }
            };
            let Some(layers) = layers_over(runs, heap, (holder, key), value) else { continue };
            if !undo.anchors.has(previous) {
                // The collector has freed what was replaced, so only its own file can bring it back.
                let is_print = (holder, key) == (heap.globals(), Item::text("print"));
                let has_key =
                    |names: &BTreeSet<String>| names.iter().any(|it| Item::text(it) == key);
                let is_needed = !has_key(&next.assigned) || has_key(&next.captured);
                match (undo.print.filter(|_| is_print), previous_file) {
                    (Some(print), _) => previous = print,
                    (None, None) => continue,
                    (None, Some(file)) if fates.get(&file) != Some(&Fate::MayBeKept) => {}
                    (None, Some(file)) if is_needed => _ = fates.insert(file, Fate::MustRun),
                    (None, previous_file) => {
                        undo.lost.push((holder, Place::Slot { key, previous, previous_file }))
                    }
                }
                previous = if undo.anchors.has(previous) { previous } else { Item::Nil };
            }
            undo.lifted.extend(layers);
            undo.write(stack, heap, (holder, key), previous)?;
        }
        Ok(())
    }

    /// Withdraws the files that the reload did not reach, and returns the others.
    pub(crate) fn commit(&mut self, stack: Stack) -> Result<Vec<String>, Error> {
        self.scan(stack)?;
        let is_reached = |file: &String| matches!(self.fate(file), Some(Fate::Kept | Fate::Ran));
        let (reached, dropped): (Vec<_>, Vec<_>) = self.runs.keys().cloned().partition(is_reached);
        for file in dropped.iter().rev() {
            self.withdraw(stack, file, &Outline::default())?;
        }
        self.put_back(stack, |_| true)?;
        let (reload, heap) = (self.reload.take(), std::mem::take(&mut self.heap));
        reload.map_or(Ok(()), |it| it.undo.restore_replaced(stack, &heap)).map(|()| reached)
    }

    pub(crate) fn roll_back(&mut self, stack: Stack) -> Result<(), Error> {
        self.values_read = 0;
        let ended = self.end_stretch(stack);
        self.loading.clear();
        let Some(Reload { undo, runs_before, .. }) = self.reload.take() else { return ended };
        self.runs = runs_before;
        undo.restore_all(stack, &std::mem::take(&mut self.heap))
    }
}

/// The wrappers that others have put over `value` in a slot, outermost first. `None` if it has been
/// replaced since, and so is gone already.
fn layers_over(
    runs: &IndexMap<String, Run>,
    heap: &Heap,
    (holder, key): (Item, Item),
    value: Item,
) -> Option<Vec<Layer>> {
    let mut others: Vec<_> = (runs.iter())
        .flat_map(|(file, run)| run.changes.iter().map(move |change| (file, change)))
        .filter_map(|(file, it)| Some((file, it.value, it.previous_in(holder, key)?)))
        .collect();
    let (mut wrapper, mut layers) = (heap.get(holder, key), Vec::new());
    while wrapper != value {
        let (file, inner) = match others.iter().position(|it| it.1 == wrapper) {
            Some(index) => {
                Some(others.remove(index)).map(|(file, _, inner)| (Some(file.clone()), inner))?
            }
            // `init` or a frame put this one on.
            None => {
                let known = |it: &Item| *it == value || others.iter().any(|other| other.1 == *it);
                let inner = heap.around(wrapper, 3, |it| it != heap.globals() && it != holder);
                (None, inner.into_iter().find(known).filter(|_| wrapper.is_function())?)
            }
        };
        layers.push(Layer { file, holder, key, wrapper, cell: cell_of(heap, wrapper, inner) });
        wrapper = inner;
    }
    Some(layers)
}
