//! The worker's end: it plays one run, and replies.

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use framelab_scenarios::Scenario;
use framelab_study::{BehaviourTrace, Error, Finished, FrameHistory, PricedRun, Run};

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

    let mut scenario = Scenario::parse("stdin", &request.scenario)?;
    scenario.is_unattended = true;
    let mut run = Run::start(scenario)?;
    let begin_saving = |out| SavedRun::begin(out, &mut run, DEFAULT_TRACE_FRAMES, true);
    let mut saved = out.map(begin_saving).transpose()?;
    let (mut history, _saves_first) = (FrameHistory::default(), Deferral::begin());
    let mut behaviour = request.traces_behaviour.then(|| BehaviourTrace::begin(&mut run));
    while !run.is_over() && !interrupt::is_asked() {
        let frame = run.next_frame();
        behaviour.iter_mut().for_each(|it| it.add_frame(&mut run));
        if request.keeps_history || saved.is_some() {
            history.add(&mut run, &frame);
        }
        saved.iter_mut().try_for_each(|saved| saved.add_frame(&mut run, &frame))?;
    }
    let summary = run.summary();
    saved.map_or(Ok(()), |saved| saved.finish(run.scenario(), &summary, &history))?;
    run.outcome()?;
    if summary.partial {
        Err(Error::Interrupted(String::new()))
    } else {
        let priced = if request.keeps_prices { PricedRun::of(&run) } else { PricedRun::default() };
        Ok(Finished { summary, history, behaviour: behaviour.unwrap_or_default(), priced })
    }
}
