//! One running mod.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::Write;
use std::rc::Rc;

use bevy_ecs::prelude::World;
use framelab_sim::{Failure, FrameTime, Ledger, ModId, Notices};

use crate::actors::{Actors, MindContext};
use crate::api::Canvas;
use crate::bill::Bill;
use crate::binding::{Temporaries, Units};
use crate::hooks::Hooks;
use crate::pacer::Pacer;
use crate::reloading::Journal;
use crate::standard::{Clock, Standard};
use crate::translation::name_lines;
use crate::vm::{self, Error, Stack, Vm};
use crate::{OnError, Options, Source};

/// A run keeps all its warnings, and a mod could add one in every frame.
const MAX_WARNINGS: u32 = 10;
const MAX_LINE_LENGTH: usize = 4_000;

pub(crate) struct Script {
    pub(crate) vm: Vm,
    pub(crate) name: String,
    pub(crate) owner: ModId,
    pub(crate) options: Options,
    pub(crate) source: Source,
    /// Files as they have been changed during the run.
    pub(crate) edited: RefCell<BTreeMap<String, String>>,
    /// The hash of each file as it was first compiled.
    pub(crate) files_run: RefCell<BTreeMap<String, String>>,
    /// The file whose top level is running.
    pub(crate) loading: RefCell<Option<String>>,
    /// The file that `package.path` has led to, for each that `require` looked for in vain.
    pub(crate) found_elsewhere: RefCell<BTreeMap<String, String>>,
    pub(crate) journal: RefCell<Journal>,
    pub(crate) standard: Standard,
    pub(crate) clock: Clock,
    /// What `io.write` has written of the next line.
    unfinished_line: RefCell<String>,
    pub(crate) is_on: Cell<bool>,
    pub(crate) temporaries: RefCell<Temporaries>,
    pub(crate) units: RefCell<Units>,
    pub(crate) hooks: RefCell<Hooks>,
    pub(crate) canvas: RefCell<Canvas>,
    pub(crate) pacer: RefCell<Pacer>,
    pub(crate) bill: Bill,
    /// The mod's actors. Empty except in its main state.
    pub(crate) actors: RefCell<Actors>,
    /// `None` except in a state that holds minds.
    pub(crate) context: RefCell<Option<MindContext>>,
    /// The name that errors give each line of the entry file, if that was translated.
    pub(crate) line_names: RefCell<Vec<String>>,
    warnings: Cell<u32>,
}

impl Script {
    pub(crate) fn new(world: &mut World, source: Source, options: Options) -> Rc<Self> {
        let mut ledger = world.resource_mut::<Ledger>();
        Self::with_bill(
            ledger.register_mod(&source.name()),
            Bill::new(&mut ledger),
            source,
            options,
        )
    }

    pub(crate) fn with_bill(
        owner: ModId,
        bill: Bill,
        source: Source,
        options: Options,
    ) -> Rc<Self> {
        let name = source.name();
        Rc::new(Self {
            vm: Vm::new(&name),
            owner,
            bill,
            actors: RefCell::default(),
            context: RefCell::default(),
            line_names: RefCell::default(),
            name,
            options,
            source,
            edited: RefCell::default(),
            files_run: RefCell::default(),
            loading: RefCell::default(),
            found_elsewhere: RefCell::default(),
            journal: RefCell::default(),
            standard: Standard::default(),
            clock: Clock::default(),
            unfinished_line: RefCell::default(),
            is_on: Cell::new(true),
            temporaries: RefCell::default(),
            units: RefCell::default(),
            hooks: RefCell::default(),
            canvas: RefCell::default(),
            pacer: RefCell::default(),
            warnings: Cell::default(),
        })
    }

    /// Runs `work` in Lua, and bills it to the ledger's current account.
    pub(crate) fn run<T>(
        &self,
        world: &mut World,
        work: impl FnOnce(Stack) -> Result<T, Error>,
    ) -> Result<T, String> {
        let result = vm::enter(self, world, work);
        self.bill.count_call();
        self.bill.settle(&self.vm, &mut world.resource_mut());
        result.map_err(|error| name_lines(&error, &self.source.entry(), &self.line_names.borrow()))
    }

    /// The file that stands for the one that `require` knows as `file`.
    pub(crate) fn real_file(&self, file: String) -> String {
        self.found_elsewhere.borrow().get(&file).cloned().unwrap_or(file)
    }

    /// Prints to standard error, because standard output is for results.
    pub(crate) fn print(&self, text: &str) {
        let text = self.unfinished_line.take() + text;
        if let Some(line) = self.bill.allow_line(&text[..text.floor_char_boundary(MAX_LINE_LENGTH)])
        {
            _ = writeln!(std::io::stderr(), "[{}] {line}", self.name);
        }
    }

    /// Prints each line that `text` completes, and keeps the rest for later.
    pub(crate) fn write(&self, text: &str) {
        let mut lines = text.split('\n');
        let rest = lines.next_back().unwrap_or_default();
        lines.for_each(|line| self.print(line));
        let mut unfinished = self.unfinished_line.borrow_mut();
        let room = MAX_LINE_LENGTH.saturating_sub(unfinished.len());
        *unfinished += &rest[..rest.floor_char_boundary(room)];
    }

    /// Prints what [`Self::write`] has kept.
    pub(crate) fn finish_line(&self) {
        if !self.unfinished_line.borrow().is_empty() {
            self.print("");
        }
    }

    /// Ends the last frame's temporaries and allowances. Loading is a frame of its own.
    pub(crate) fn begin_frame(&self, world: &World) {
        self.renew_allowances();
        self.clock.begin_frame(world.resource::<FrameTime>().now(), &self.vm);
        self.temporaries.borrow_mut().rewind(0);
        self.units.borrow_mut().forget_dead(world);
    }

    pub(crate) fn renew_allowances(&self) {
        self.vm.renew();
        self.bill.renew();
        self.hooks.borrow_mut().renew();
    }

    pub(crate) fn turn_off(&self, world: &mut World) {
        self.is_on.set(false);
        self.hooks.borrow_mut().suspend(world, self.owner);
    }

    pub(crate) fn warn(&self, notices: &mut Notices, warning: &str) {
        self.warnings.update(|it| it.saturating_add(1));
        if self.warnings.get() <= MAX_WARNINGS {
            notices.warn(format!("mod `{}`: {warning}", self.name));
        }
    }

    /// Turns the mod off. Under [`OnError::Stop`], that ends the run too.
    pub(crate) fn fail(&self, world: &mut World, place: &str, cause: String) {
        if !self.is_on.get() {
            return;
        }
        self.turn_off(world);
        self.finish_line();
        let failure =
            Failure { culprit: format!("mod `{}`", self.name), place: place.to_owned(), cause };
        let frame = world.resource::<Ledger>().frames();
        let mut notices = world.resource_mut::<Notices>();
        match self.options.on_error {
            OnError::Stop => notices.fail(failure),
            OnError::TurnOff => notices.turn_off(failure, frame),
        }
    }
}
