//! One running mod.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::Write;
use std::rc::Rc;

use bevy_ecs::prelude::World;
use framelab_sim::{Failure, Ledger, ModId, Notices};

use crate::actors::{Actors, MindContext};
use crate::api::Canvas;
use crate::bill::Bill;
use crate::binding::{Temporaries, Units};
use crate::hooks::Hooks;
use crate::pacer::Pacer;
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

    /// Prints to standard error, because standard output is for results.
    pub(crate) fn print(&self, text: &str) {
        if let Some(line) = self.bill.allow_line(&text[..text.floor_char_boundary(MAX_LINE_LENGTH)])
        {
            _ = writeln!(std::io::stderr(), "[{}] {line}", self.name);
        }
    }

    /// Ends the last frame's temporaries and allowances. Loading is a frame of its own.
    pub(crate) fn begin_frame(&self, world: &World) {
        self.renew_allowances();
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
