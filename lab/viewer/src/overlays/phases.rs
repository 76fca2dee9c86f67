//! While the game is paused: where in the frame it stands, and what the last phase did.

use framelab_mobs::FIXED_STEP_METER;
use framelab_render_soft::{Colour, Screen};
use framelab_scenarios::{Choice, GUEST_STEP_METER};
use framelab_sim::{Collector, FrameTime, Key, Keyboard, LoopSettings, Phase, Timestep};
use glam::Vec2;

use super::OverlayContext;
use super::panel::{ACCENT, BACKDROP, FAINT, LINE, PADDING, TEXT, WINDOW};
use crate::canvas::{COLUMN, Canvas, area};
use crate::history::PhaseWork;

const BOX_HEIGHT: f32 = 2.0 * LINE + PADDING;
const HEIGHT: f32 = BOX_HEIGHT + 4.0 * LINE + 3.0 * PADDING;
const TOP: f32 = WINDOW.y - HEIGHT;
const COLUMNS: usize = ((WINDOW.x - 2.0 * PADDING) / COLUMN) as usize;

pub(super) fn title(phase: Phase) -> &'static str {
    ["Events", "Update", "PostUpdate", "ModFrame", "Draw", "Present"][phase as usize]
}

pub(super) fn colour(phase: Phase) -> Colour {
    match phase {
        Phase::Events => Colour::rgb(240, 228, 66),
        Phase::Update => Colour::rgb(86, 180, 233),
        Phase::PostUpdate => Colour::rgb(0, 190, 138),
        Phase::ModFrame => Colour::rgb(230, 159, 0),
        Phase::Draw => Colour::rgb(204, 121, 167),
        Phase::Present => Colour::rgb(150, 150, 170),
    }
}

pub(super) fn draw(canvas: &mut Canvas, context: &OverlayContext) {
    let Some(last) = context.history.phases.last() else { return };
    canvas.fill(area(Vec2::Y * TOP, Vec2::new(WINDOW.x, HEIGHT)), BACKDROP);
    for phase in Phase::ALL {
        draw_box(canvas, context, phase, phase == last.phase);
    }

    let lines = [
        (
            format!(
                "{} has just run. {}",
                title(last.phase),
                purpose(last.phase, context.world.resource())
            ),
            ACCENT,
        ),
        (outcome(context, last.phase), TEXT),
        (cost(last), TEXT),
        (busiest_calls(last), FAINT),
    ];
    let mut at = Vec2::new(PADDING, TOP + BOX_HEIGHT + 2.0 * PADDING);
    for (text, colour) in lines {
        canvas.text(at, &text, colour);
        at.y += LINE;
    }
}

fn draw_box(canvas: &mut Canvas, context: &OverlayContext, phase: Phase, is_last: bool) {
    let pitch = (WINDOW.x - PADDING) / Phase::ALL.len() as f32;
    let corner = Vec2::new(phase as usize as f32 * pitch, TOP).floor() + PADDING;
    let work = context.history.phases.iter().find(|work| work.phase == phase);
    let (strength, ink) = match work {
        Some(_) if is_last => (255, Colour::BLACK),
        Some(_) => (70, TEXT),
        None => (16, FAINT),
    };
    let time = work.map_or("not yet".to_owned(), |work| {
        format!("{:.2} ms {}", work.time.millis(), context.origin())
    });
    canvas
        .fill(area(corner, Vec2::new(pitch - PADDING, BOX_HEIGHT)), colour(phase).faded(strength));
    canvas.text(corner + 2.0, title(phase), ink);
    canvas.text(corner + 2.0 + Vec2::Y * LINE, &time, ink);
}

fn purpose(phase: Phase, settings: &LoopSettings) -> String {
    let is_fixed = settings.timestep == Timestep::Fixed;
    let steps = if is_fixed {
        format!("the {} Hz steps due", settings.step_rate)
    } else {
        "one step of dt".to_owned()
    };
    let text = match phase {
        Phase::Events => "The player's keys, and the plan's, went into the key table.",
        Phase::Update => {
            &format!("Every process updated. The level woke what is near, and ran {steps}.")
        }
        Phase::PostUpdate if is_fixed && settings.interpolates => {
            "Sprites moved to their entities, interpolated. The camera followed."
        }
        Phase::PostUpdate => "Sprites moved to where the last step ended. The camera followed.",
        Phase::ModFrame => "Mods got their frame event. The guest runs here, at 59.826 Hz.",
        Phase::Draw => "Each sprite in view was one call into a draw list, which became pixels.",
        Phase::Present => "The picture was shown, and the frame's costs were totalled.",
    };
    text.to_owned()
}

fn outcome(context: &OverlayContext, phase: Phase) -> String {
    let (ledger, origin) = (context.ledger(), context.origin());
    let counted = |meter| ledger.find_meter(meter).map_or(0, |meter| ledger.in_frame(meter));
    let dt = context.world.resource::<FrameTime>().dt().millis();
    let dt = format!("{dt:.2} ms, {}", context.game_time_origin());
    let old_picture = "The picture is still the last frame's.";
    match phase {
        Phase::Events => {
            let down = context.world.resource::<Keyboard>().down();
            let keys = Key::ALL.iter().map(|&(_, key)| key).filter(|&key| down.contains(key));
            let keys = keys.map(Key::name).collect::<Vec<_>>().join(", ");
            let keys = if keys.is_empty() { "none" } else { &keys };
            format!("Keys down: {keys}. This frame's dt is {dt}.")
        }
        Phase::Update => format!("Fixed steps: {}. {old_picture}", counted(FIXED_STEP_METER)),
        Phase::PostUpdate => old_picture.to_owned(),
        Phase::ModFrame => format!("Guest steps: {}. {old_picture}", counted(GUEST_STEP_METER)),
        Phase::Draw => {
            let sprites = context.world.resource::<Screen>().list.counts().sprites;
            format!("Sprites drawn: {sprites}. This is the new picture.")
        }
        Phase::Present => format!(
            "The frame took {:.2} ms, {origin}. Fixed steps: {}. Guest steps: {}. The next dt is \
             {dt}.",
            ledger.last_frame().work.millis(),
            counted(FIXED_STEP_METER),
            counted(GUEST_STEP_METER),
        ),
    }
}

fn cost(work: &PhaseWork) -> String {
    let calls: u64 = work.calls.iter().map(|(_, count)| count).sum();
    let mut text = format!(
        "In this phase, hookable calls: {calls}, of which {} crossed to a mod. Garbage: {:.1} KB.",
        work.crossings,
        work.garbage.kb()
    );
    if let Some(last) = work.collections.last() {
        let heap = if last.collector == Collector::Host { "Host" } else { ".NET" };
        let pause: f64 = work.collections.iter().map(|it| it.pause.millis()).sum();
        let measured = work.collections.iter().filter(|it| it.cpu_time.is_some()).count();
        let origin =
            framelab_study::words::origin(measured == work.collections.len(), measured > 0);
        text += &format!(" {heap} collection: {pause:.1} ms, {origin}.");
    }
    text
}

/// The most-called hook points, as many as fit on a line.
fn busiest_calls(work: &PhaseWork) -> String {
    let mut line = String::new();
    for call in work.calls.iter().map(|(name, count)| format!("{name} x{count}   ")) {
        if line.len() + call.len() > COLUMNS {
            return line + "...";
        }
        line += &call;
    }
    line
}
