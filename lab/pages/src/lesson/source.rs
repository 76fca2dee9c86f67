//! Functions of the loop, taken from its source, with the lines that a page lights as they run.

use serde::Serialize;

/// A line's code, the span of a frame that it belongs to, and the value of the frame to show beside it.
const MARKS: [(&str, &str, &str); 16] = [
    ("let dt = world.resource::<FrameTime>().dt();", "events", "dt"),
    ("run_schedule(world, Events);", "events", "events"),
    ("processes.walk(world, Pass::Update);", "update", "update"),
    ("processes.walk(world, Pass::PostUpdate);", "post_update", "post_update"),
    ("run_schedule(world, ModFrame);", "mod_frame", "mod_frame"),
    ("run_schedule(world, Draw);", "draw", "draw"),
    ("run_schedule(world, Present);", "present", "present"),
    ("world.resource_mut::<Ledger>().close_frame(&mut time);", "present", "work"),
    ("for _ in 0..world.resource_mut::<LevelClock>().steps_due(dt) {", "update", "steps"),
    ("run_schedule(world, FixedStep);", "fixed step", ""),
    ("self.accumulated += self.rate.measure(dt);", "update", "dt"),
    ("let taken = due.min(self.most_steps.into());", "update", "steps"),
    ("self.step = Step::lasting(dt);", "update", "dt"),
    ("(self.accumulated as u64 as f64 / ONE_PERIOD as f64) as f32", "post_update", "fraction"),
    ("let missed_refreshes = rate.periods_to_fit(work) - 1;", "present", "missed"),
    ("let interval = self.pass_refreshes(rate, 1 + missed_refreshes);", "present", "interval"),
];

#[derive(Serialize)]
pub(super) struct Excerpt {
    file: &'static str,
    pub(super) lines: Vec<Line>,
}

#[derive(Serialize)]
pub(super) struct Line {
    number: usize,
    text: &'static str,
    pub(super) span: Option<&'static str>,
    value: Option<&'static str>,
}

impl Excerpt {
    /// `path` is a file's name and a function's, such as `frame.rs:render`. It comes with its comment.
    pub(super) fn of(path: &str) -> Option<Self> {
        let (name, function) = path.split_once(':')?;
        let mut files = framelab_sim::LOOP_SOURCE.into_iter().chain(framelab_mobs::LOOP_SOURCE);
        let (file, source) = files.find(|(file, _)| file.ends_with(&format!("/{name}")))?;
        let all = Vec::from_iter(source.lines());
        let head = all.iter().position(|it| it.contains(&format!("fn {function}(")))?;
        let indent = all[head].len() - all[head].trim_start().len();
        let first = head
            - all[..head].iter().rev().take_while(|it| it.trim_start().starts_with("///")).count();
        let last = head + all[head..].iter().position(|it| it.get(indent..) == Some("}"))?;
        let lines = (first..=last).map(|index| {
            let mark = MARKS.iter().find(|(code, ..)| *code == all[index].trim());
            let text = all[index].get(indent..).unwrap_or_default();
            Line { number: index + 1, text, span: mark.map(|it| it.1), value: mark.map(|it| it.2) }
        });
        Some(Self { file, lines: lines.collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_is_on_a_line_that_a_lesson_shows() {
        let paths = super::super::lessons().into_iter().flat_map(|it| it.code);
        let lines = Vec::from_iter(paths.flat_map(|it| Excerpt::of(&it).expect(&it).lines));
        for (code, ..) in MARKS {
            assert!(lines.iter().any(|it| it.text.trim() == code && it.span.is_some()), "{code}");
        }
    }
}
