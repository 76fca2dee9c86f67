//! The worker's end: it plays one run, and replies.

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use framelab_study::{Error, Finished, Playing};

use super::protocol::{Reply, Request, WORKER_FLAG, to_line};
use crate::interrupt::{self, Deferral};
use crate::output::print;
use crate::save::{DEFAULT_TRACE_FRAMES, SavedRun};

/// If this process was started as a worker, does that job and gives the exit code.
pub(crate) fn work_if_asked() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    args.next().filter(|first| first == WORKER_FLAG)?;
    interrupt::watch();
    reply(&play(args.next().as_deref().map(Path::new)).map_err(Into::into));
    framelab_dotnet::exit_if_lost(0);
    Some(ExitCode::SUCCESS)
}

fn reply(reply: &Reply) {
    // A mod may have left a line unfinished. If nobody reads the reply, nobody is left to tell.
    _ = print(&format!("\n{}", to_line(reply)));
}

fn play(out: Option<&Path>) -> Result<Finished, Error> {
    let line = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let request: Request = serde_json::from_str(&line).map_err(|it| Error::input("stdin", it))?;
    std::thread::spawn(|| {
        _ = std::io::stdin().read_to_end(&mut Vec::new());
        interrupt::ask();
    });

    let mut job = request.into_job()?;
    job.scenario.is_unattended = true;
    job.keeps_history |= out.is_some();
    let mut playing = Playing::start(job)?;
    let begin_saving = |out| SavedRun::begin(out, &mut playing.run, DEFAULT_TRACE_FRAMES, true);
    let mut saved = out.map(begin_saving).transpose()?;
    let _saves_first = Deferral::begin();
    while !playing.run.is_over() && !interrupt::is_asked() {
        let frame = playing.next_frame();
        saved.iter_mut().try_for_each(|saved| saved.add_frame(&mut playing.run, &frame))?;
    }
    let (finished, run) = (playing.finish(), playing.run);
    saved.map_or(Ok(()), |it| it.finish(run.scenario(), &finished.summary, &finished.history))?;
    run.outcome()?;
    if finished.summary.partial { Err(Error::Interrupted(String::new())) } else { Ok(finished) }
}
