//! The console on a thread of its own. It runs a step while the frame goes on, and the mod takes
//! the answer when the next step is due.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;

use framelab_console::{Console, ConsoleError};
use framelab_guest::{PICTURE_SIZE, Picture};
use framelab_sim::{Clock, Failure, Lane, Ledger, Meter, Stopwatch};

use crate::exchange::{self, Answer, Request};

type Reply = Result<(Answer, Picture), Failure>;

pub(crate) struct ConsoleThread {
    pub(crate) lane: Lane,
    worker: Worker,
    is_stepping: bool,
    /// The picture of the last step that was answered.
    pub(crate) picture: Option<Box<Picture>>,
}

enum Worker {
    /// The ledger alone decides when a step ends, so it can be run at once.
    Modelled {
        console: Box<dyn Console>,
        reply: Box<Option<Reply>>,
    },
    Real(RealThread),
}

impl ConsoleThread {
    /// Frames that wait for the console pay for that on `wait_meter`.
    pub(crate) fn start(
        console: Box<dyn Console>,
        ledger: &mut Ledger,
        wait_meter: Meter,
    ) -> Result<Self, ConsoleError> {
        let (lane, stopwatch) = ledger.add_lane("console", wait_meter);
        let worker = match ledger.clock() {
            Clock::Model => Worker::Modelled { console, reply: Box::default() },
            Clock::Wall => Worker::Real(RealThread::spawn(console, stopwatch)?),
        };
        Ok(Self { lane, worker, is_stepping: false, picture: None })
    }

    /// Whether a step has begun whose answer is still to be taken.
    pub(crate) fn is_stepping(&self) -> bool {
        self.is_stepping
    }

    pub(crate) fn begin_step(&mut self, request: Request, ledger: &mut Ledger) {
        self.is_stepping = true;
        ledger.start_task(self.lane, "console step");
        match &mut self.worker {
            Worker::Modelled { console, reply } => **reply = Some(step(&mut **console, &request)),
            Worker::Real(thread) => thread.send(request),
        }
    }

    pub(crate) fn take_answer(&mut self, ledger: &mut Ledger) -> Result<Answer, Failure> {
        self.is_stepping = false;
        let reply = ledger.wait_for(self.lane, "wait for the console", || match &mut self.worker {
            Worker::Modelled { reply, .. } => reply.take(),
            Worker::Real(thread) => thread.receive(),
        });
        let (answer, picture) = reply.unwrap_or_else(|| {
            let [culprit, place, cause] =
                ["the console's thread", exchange::IN_A_STEP, "it stopped"].map(str::to_owned);
            Err(Failure { culprit, place, cause })
        })?;
        **self.picture.get_or_insert_with(|| Box::new(picture)) = picture;
        Ok(answer)
    }
}

/// The picture comes with each answer, since the console is busy again when the frame wants it.
fn step(console: &mut dyn Console, request: &Request) -> Reply {
    let answer = exchange::step(console, request)?;
    let mut picture = [0; PICTURE_SIZE * PICTURE_SIZE];
    exchange::read_picture(console, &mut picture)?;
    Ok((answer, picture))
}

struct RealThread {
    /// `None` while the thread is being ended.
    running: Option<(SyncSender<Request>, JoinHandle<()>)>,
    /// In a mutex only to be `Sync`.
    replies: Mutex<Receiver<Reply>>,
}

impl RealThread {
    fn spawn(mut console: Box<dyn Console>, stopwatch: Stopwatch) -> Result<Self, ConsoleError> {
        // One step at most is under way, so no send ever blocks.
        let (request_sender, requests) = mpsc::sync_channel(1);
        let (reply_sender, replies) = mpsc::sync_channel(1);
        let serve = move || {
            for request in requests {
                _ = reply_sender.send(stopwatch.time(|| step(&mut *console, &request)));
            }
        };
        let handle = std::thread::Builder::new()
            .name("console".to_owned())
            .spawn(serve)
            .map_err(|error| ConsoleError::Failed(format!("cannot start its thread: {error}")))?;
        Ok(Self { running: Some((request_sender, handle)), replies: Mutex::new(replies) })
    }

    /// A send fails only if the thread has stopped, which [`Self::receive`] finds out.
    fn send(&self, request: Request) {
        _ = self.running.as_ref().map(|(requests, _)| requests.send(request).is_ok());
    }

    fn receive(&mut self) -> Option<Reply> {
        self.replies.get_mut().unwrap_or_else(PoisonError::into_inner).recv().ok()
    }
}

impl Drop for RealThread {
    /// Waits until the console is gone: a process has one emulator, which the next run may want.
    fn drop(&mut self) {
        if let Some((requests, handle)) = self.running.take() {
            drop(requests);
            _ = handle.join();
        }
    }
}
