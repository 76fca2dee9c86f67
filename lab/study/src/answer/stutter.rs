//! Whether it stutters, how often and why.

use framelab_sim::Phase;
use indexmap::IndexMap;

use super::Runs;
use crate::statistics::ratio;
use crate::words::{figure, rate};

/// With more of its frames late than this, a game is slow all the time, and not now and then.
const SLOW_THROUGHOUT: f64 = 0.25;

/// How many frames a player would feel: those that miss a refresh, or without one those over 20 ms.
pub struct Stutters {
    pub count: f64,
    pub frames: f64,
    pub minutes: f64,
    pub refresh_hz: Option<f64>,
    pub longest_ms: f64,
}

impl Stutters {
    /// `cause` ends the sentence if it stutters now and then.
    pub fn sentence(&self, cause: &str) -> String {
        let (one_does, many_do) = match self.refresh_hz {
            Some(hertz) => {
                (format!("misses a refresh at {hertz} Hz"), format!("miss a refresh at {hertz} Hz"))
            }
            None => ("is over 20 ms".to_owned(), "are over 20 ms".to_owned()),
        };
        let (share, longest) = (ratio(self.count, self.frames), figure(self.longest_ms));
        if self.count == 0.0 {
            format!("It does not stutter: no frame {one_does}, and the longest takes {longest} ms.")
        } else if share > SLOW_THROUGHOUT {
            format!(
                "It is too slow throughout: {:.0}% of frames {many_do}, and the longest takes {longest} ms.",
                100.0 * share
            )
        } else if self.count == 1.0 {
            format!("It stutters once: a frame of {longest} ms {one_does}{cause}.")
        } else {
            let times = rate(self.count / self.minutes);
            format!(
                "It stutters {times} times a minute, in frames that {many_do} (up to {longest} ms){cause}."
            )
        }
    }
}

pub(super) fn sentence(runs: Runs) -> String {
    if let Some(spiral) = runs.0.iter().find_map(|run| run.spiral) {
        return format!(
            "It spirals: a step takes {} ms to simulate {} ms, so with no cap each frame is longer than the last, up to {} ms{}.",
            figure(spiral.step_ms),
            figure(spiral.step_simulates_ms),
            figure(spiral.last_frame_ms),
            if spiral.ended_the_run { ", where the run was stopped" } else { "" }
        );
    }
    let stutters = Stutters {
        count: runs.stutters(),
        frames: runs.sum(|run| run.frames as f64),
        minutes: runs.minutes(),
        refresh_hz: runs.first().vsync.as_ref().map(|vsync| vsync.hz),
        longest_ms: runs.0.iter().map(|run| run.work_ms.max).fold(0.0, f64::max),
    };
    let sentence = stutters.sentence(&causes(runs));
    if !runs.0.iter().any(|run| run.is_slowed()) {
        return sentence;
    }
    let percent = 100.0 * runs.mean(|run| run.game_speed.unwrap_or(1.0));
    format!("{}; the game runs at {percent:.0}% of its speed.", sentence.trim_end_matches('.'))
}

/// The commonest cause, and the next if it is not far behind.
fn causes(runs: Runs) -> String {
    let mut counts = IndexMap::<&str, u64>::new();
    for (cause, count) in runs.0.iter().flat_map(|run| run.stutters().1) {
        *counts.entry(cause).or_default() += count;
    }
    counts.sort_by(|_, a, _, b| b.cmp(a));
    let percent = |count: &u64| 100.0 * *count as f64 / runs.stutters();
    // On the wall clock, a cause is the name of a phase.
    let is_phase = |cause: &str| Phase::ALL.iter().any(|it| it.name() == cause);
    let counts = counts.into_iter().map(|(cause, count)| match is_phase(cause) {
        true => (format!("the {} phase", cause.replace('_', " ")), count),
        false => (cause.to_owned(), count),
    });
    match &Vec::from_iter(counts)[..] {
        [] => String::new(),
        [(only, _)] => format!(", from {only}"),
        [(first, a), (second, b), ..] if percent(b) >= 10.0 => {
            format!(": {:.0}% from {first}, {:.0}% from {second}", percent(a), percent(b))
        }
        [(first, a), ..] => format!(": {:.0}% from {first}", percent(a)),
    }
}
