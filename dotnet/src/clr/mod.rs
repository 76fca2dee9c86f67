//! The border with .NET. All of the crate's `unsafe` is in this module.
//!
//! framelab sends a [`Request`], and while our assembly serves it, that may send [`Callback`]s. Either may
//! nest in the other. Each side copies a message out of the mailbox before it does anything else.
//! A process has one runtime, which belongs to the thread that started it.

mod guard;
mod host;
mod mailbox;
mod usage;

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use framelab_script::ApiValue;
use framelab_sim::{HeapSizes, Usage};
pub use guard::exit_if_lost;
pub(crate) use guard::{Loss, renew_time_limit, with_time_limit};
pub(crate) use mailbox::{Callback, Request};
use mailbox::{Counters, Mailbox, Outgoing};
use usage::UsageMeter;

use crate::{Assembly, Sdk};

/// Enough empty requests for .NET to optimise their code, and for their median to be steady.
const EMPTY_REQUESTS: usize = 20_000;

/// An answer's values, or else an error. One side's error is the other side's exception.
pub(crate) type Reply = Result<Vec<ApiValue>, String>;
/// Answers callbacks. It is given each one's values, and the usage since framelab last ran.
type Server<'a> = &'a mut dyn FnMut(Callback, Vec<ApiValue>, Usage) -> Reply;

pub(crate) struct Clr {
    serve: guard::Function,
    mailbox: *mut Mailbox,
    outgoing: RefCell<Outgoing>,
    meter: RefCell<UsageMeter>,
    /// The [`Server`] of the innermost request.
    server: Cell<*mut ()>,
    /// A server's panic, on its way past managed code.
    panic: Cell<Option<Box<dyn Any + Send>>>,
    /// The error behind [`Loss::Broken`].
    own_error: OnceCell<String>,
    /// What it was started with.
    pub(crate) heaps: Option<HeapSizes>,
}

thread_local! {
    static CLR: Cell<Option<&'static Clr>> = const { Cell::new(None) };
}
static HAS_STARTED: AtomicBool = AtomicBool::new(false);

impl Clr {
    /// The runtime, if this thread has started it.
    pub(crate) fn get() -> Option<&'static Self> {
        CLR.get()
    }

    /// Starts the process's runtime. With no `heaps`, .NET chooses its own young budget.
    pub(crate) fn start(
        sdk: &Sdk,
        library: &Assembly,
        heaps: Option<HeapSizes>,
    ) -> Result<&'static Self, String> {
        if HAS_STARTED.swap(true, Relaxed) {
            return Err("a process can start .NET only once, on one thread".to_owned());
        }
        // SAFETY: this is the only call, and only this thread will find the runtime in `CLR`.
        unsafe { guard::install(answer_callback) };
        let mailbox = Box::into_raw(Box::new(Mailbox {
            message: std::ptr::dangling(),
            length: 0,
            counters: Counters::default(),
            call_back: guard::framelab_call_back,
            report_exit: guard::framelab_report_exit,
        }));
        let clr = Box::leak(Box::new(Self {
            serve: host::start(sdk, library, heaps, mailbox).map_err(|it| it.to_string())?,
            mailbox,
            outgoing: RefCell::default(),
            meter: RefCell::new(UsageMeter::new()),
            server: Cell::new(std::ptr::null_mut()),
            panic: Cell::new(None),
            own_error: OnceCell::new(),
            heaps,
        }));
        CLR.set(Some(clr));
        Ok(clr)
    }

    /// Times requests that do nothing, so that later times can leave the measuring out.
    pub(crate) fn measure_overhead(&self) {
        let mut times =
            Vec::from_iter((0..EMPTY_REQUESTS).map(|_| self.tell(Request::Nothing, &[]).time));
        self.meter.borrow_mut().overhead += *times.select_nth_unstable(EMPTY_REQUESTS / 2).1;
    }

    /// Sends a request. Gives its reply, and the usage since `server` last ran.
    pub(crate) fn request(
        &self,
        request: Request,
        values: &[ApiValue],
        mut server: Server,
    ) -> (Reply, Usage) {
        let outer = self.server.replace((&raw mut server).cast());
        self.hand_over(values);
        // SAFETY: this is the guarded thread, and `serve` is our assembly's.
        let status = unsafe { guard::framelab_enter(self.serve, request as c_int) };
        self.server.set(outer);
        if let Some(panic) = self.panic.take() {
            resume_unwind(panic);
        } else if let Some(cause) = self.why_lost() {
            return (Err(cause), Usage::default());
        }
        let (values, usage) = self.take_over();
        match (status, values.first()) {
            (1, Some(ApiValue::Text(exception))) => (Err(exception.clone()), usage),
            _ => (Ok(values), usage),
        }
    }

    /// Sends a request that runs only our own code. If that fails, the runtime is lost.
    pub(crate) fn tell(&self, request: Request, values: &[ApiValue]) -> Usage {
        self.tell_with(request, values, &mut |_, _, _| Ok(Vec::new()))
    }

    /// Like [`Self::tell`], for a request that calls back.
    pub(crate) fn tell_with(&self, request: Request, values: &[ApiValue], server: Server) -> Usage {
        let (reply, usage) = self.request(request, values, server);
        if let Err(error) = reply {
            _ = self.own_error.set(error);
            Loss::Broken.declare();
        }
        usage
    }

    /// Why the runtime can never be entered again, if it cannot.
    pub(crate) fn why_lost(&self) -> Option<String> {
        let loss = Loss::so_far()?;
        Some(self.own_error.get().filter(|_| loss == Loss::Broken).cloned().unwrap_or(loss.cause()))
    }

    fn hand_over(&self, values: &[ApiValue]) {
        // SAFETY: the mailbox is never freed, and managed code uses it only on this thread.
        unsafe { (*self.mailbox).write(values, &mut self.outgoing.borrow_mut()) };
        self.meter.borrow_mut().begin();
    }

    fn take_over(&self) -> (Vec<ApiValue>, Usage) {
        // SAFETY: as in `hand_over`.
        let mailbox = unsafe { &*self.mailbox };
        let usage = self.meter.borrow_mut().end(mailbox.counters);
        // SAFETY: managed code has just handed over.
        (unsafe { mailbox.read() }, usage)
    }
}

/// Gives 0, or else leaves an error's text as the message.
extern "C" fn answer_callback(callback: c_int) -> c_int {
    let Some(clr) = Clr::get() else { return 1 };
    let (values, usage) = clr.take_over();
    // SAFETY: a callback comes only while `request` waits, which has lent its server for that long.
    // A request that the server makes itself lends another.
    let server = unsafe { &mut *clr.server.get().cast::<Server>() };
    let answer = || server(Callback::ALL[callback as usize], values, usage);
    match catch_unwind(AssertUnwindSafe(answer)) {
        Ok(Ok(values)) => {
            clr.hand_over(&values);
            0
        }
        Ok(Err(error)) => {
            clr.hand_over(&[ApiValue::Text(error)]);
            1
        }
        Err(panic) => {
            clr.panic.set(Some(panic));
            Loss::Broken.declare();
            1
        }
    }
}
