//! The process tree, with each process's time in the Update and PostUpdate phases.

use bevy_ecs::prelude::{Children, Entity, World};
use framelab_mobs::LevelView;
use framelab_sim::{Nanos, Phase, Process, RootProcess, Span};

use super::OverlayContext;
use super::panel::{Panel, Side};

/// Times are averaged, since figures that changed with every frame would be unreadable.
const FRAMES_AVERAGED: usize = 60;

struct TreeRow {
    name: &'static str,
    depth: usize,
    state: String,
}

pub(super) fn panel<'a>(context: &OverlayContext, _: Option<&LevelView>) -> Panel<'a> {
    let (frames, period): (Vec<&[Span]>, _) = if context.is_paused() {
        (vec![context.ledger().spans()], "this frame".to_owned())
    } else {
        let latest = context.history.frames.iter().rev().take(FRAMES_AVERAGED);
        let frames: Vec<_> = latest.map(|past| &past.spans[..]).collect();
        let period = format!("mean of {} frames", frames.len());
        (frames, period)
    };
    let mut rows = Vec::new();
    visit(context.world, context.world.resource::<RootProcess>().0, 0, &frames, &mut rows);

    let time = |phase: Phase, name: &str| {
        if !context.history.phases.iter().any(|work| work.phase == phase) {
            return "-".to_owned();
        }
        let total: Nanos = frames.iter().map(|spans| time_in(spans, phase, name)).sum();
        format!("{:.3}", total.millis() / frames.len().max(1) as f64)
    };
    let heading = Panel::on(Side::Left)
        .note(format!("{} ms, {period}", context.origin()))
        .note(format!("{:<21}{:>7}{:>12}", "with its children", "update", "postUpdate"));
    // The phase itself also holds the host's fixed cost per frame, and the cost of hooks on Boot.
    let [update, post_update] = [Phase::Update, Phase::PostUpdate].map(|it| time(it, it.name()));
    let heading = heading.text(format!("{:<21}{update:>7}{post_update:>12}", "the whole phase"));
    rows.iter().fold(heading, |panel, TreeRow { name, depth, state }| {
        let label = format!("{:depth$}{name}{state}", "");
        let [update, post_update] = [Phase::Update, Phase::PostUpdate].map(|it| time(it, name));
        panel.text(format!("{label:<21}{update:>7}{post_update:>12}"))
    })
}

fn visit(world: &World, entity: Entity, depth: usize, frames: &[&[Span]], out: &mut Vec<TreeRow>) {
    let Some(process) = world.get::<Process>(entity) else { return };
    let state = match (process.paused, process.time_multiplier) {
        (true, _) => " (paused)".to_owned(),
        (false, 1.0) => String::new(),
        (false, multiplier) => format!(" (time x{multiplier:.2})"),
    };
    out.push(TreeRow { name: process.name(), depth, state });
    let first_child = out.len();
    for &child in world.get::<Children>(entity).into_iter().flatten() {
        visit(world, child, depth + 1, frames, out);
    }
    // A process with no children may time parts of its own work, as the level does its steps.
    if out.len() == first_child {
        for name in frames.iter().flat_map(|spans| inside(spans, process.name())).map(|it| it.name)
        {
            if out[first_child..].iter().all(|row| row.name != name) {
                out.push(TreeRow { name, depth: depth + 1, state: String::new() });
            }
        }
    }
}

/// The spans nested in the first span called `name`.
fn inside<'a>(spans: &'a [Span], name: &str) -> impl Iterator<Item = &'a Span> + use<'a> {
    let mut rest =
        spans[spans.iter().position(|it| it.name == name).unwrap_or(spans.len())..].iter();
    let depth = rest.next().map_or(0, |outer| outer.depth);
    rest.take_while(move |span| span.depth > depth)
}

fn time_in(spans: &[Span], phase: Phase, name: &str) -> Nanos {
    let whole = spans.iter().filter(|span| span.name == phase.name());
    let named = whole.chain(inside(spans, phase.name())).filter(|span| span.name == name);
    named.map(|span| span.end - span.start).sum()
}
