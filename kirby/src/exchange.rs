//! What the mod asks of the console in a step, on whichever thread that runs.

use framelab_console::{Console, ConsoleError, Framing, post_input, read_mailbox};
use framelab_guest::{Input, Keys, Mailbox, Picture};
use framelab_sim::Failure;

pub(crate) const IN_A_STEP: &str = "a guest step";

pub(crate) struct Request {
    pub(crate) input: Input,
    pub(crate) keys: Keys,
    /// The mailbox's count of steps, which this one must change.
    pub(crate) steps_before: u32,
}

pub(crate) struct Answer {
    pub(crate) mailbox: Mailbox,
    pub(crate) warning: Option<&'static str>,
}

/// Posts the input, runs one frame and collects the answer.
pub(crate) fn step(console: &mut dyn Console, request: &Request) -> Result<Answer, Failure> {
    let mailbox = run(console, request).map_err(|error| failure(console, IN_A_STEP, &error))?;
    Ok(Answer { mailbox, warning: console.take_warning() })
}

fn run(console: &mut dyn Console, request: &Request) -> Result<Mailbox, ConsoleError> {
    post_input(console, &request.input)?;
    console.set_keys(request.keys);
    console.step()?;
    let (mailbox, steps) = (read_mailbox(console)?, request.steps_before);
    if mailbox.header.steps == steps {
        return Err(ConsoleError::NoAnswer(format!("its count of steps stays at {steps}")));
    }
    Ok(mailbox)
}

pub(crate) fn read_picture(
    console: &mut dyn Console,
    picture: &mut Picture,
) -> Result<(), Failure> {
    let read = console.read_picture(&Framing::default(), picture);
    read.map_err(|error| failure(console, "the guest's picture", &error))
}

fn failure(console: &dyn Console, place: &str, error: &ConsoleError) -> Failure {
    let culprit = format!("the console `{}`", console.name());
    Failure { culprit, place: place.to_owned(), cause: error.to_string() }
}
