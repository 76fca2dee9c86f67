//! The latest frames' times, by phase, with collections marked.

use framelab_mobs::LevelView;
use framelab_render_soft::Colour;
use framelab_sim::{Area, FrameRecord, Phase};
use framelab_study::statistics::{SLOW, VERY_SLOW};
use glam::Vec2;

use super::panel::{FAINT, LINE, Panel, Side, TEXT};
use super::{OverlayContext, phases};
use crate::canvas::{Canvas, area};
use crate::history::{FRAMES_KEPT, History};

const HEIGHT: f32 = 72.0;
/// Taller bars are cut off. The scale never changes, so that graphs can be compared over time.
const TOP_MS: f32 = 40.0;
/// The room above the bars, for the marks of collections.
const MARK_ROOM: f32 = 6.0;
const LINES_MS: [f32; 2] = [SLOW.0 as f32 / 1e6, VERY_SLOW.0 as f32 / 1e6];
const MANAGED: Colour = Colour::rgb(255, 70, 70);
const HOST: Colour = Colour::WHITE;

pub(super) fn panel<'a>(context: &'a OverlayContext, _: Option<&LevelView>) -> Panel<'a> {
    let work = || context.history.frames.iter().map(|past| past.frame.record.work.millis());
    let mean = work().sum::<f64>() / work().count().max(1) as f64;
    let worst = work().fold(0.0, f64::max);
    let key = |&phase: &Phase| (phases::colour(phase), phases::title(phase));
    Panel::on(Side::Right)
        .text(format!("{} ms: mean {mean:.1}, worst {worst:.1}", context.origin()))
        .picture(HEIGHT, |canvas, space| draw(canvas, space, context.history))
        .legend(Phase::ALL[..3].iter().map(key))
        .legend(Phase::ALL[3..].iter().map(key))
        .legend([(MANAGED, ".NET collection"), (HOST, "host's (modelled)")])
}

fn draw(canvas: &mut Canvas, space: Area, history: &History) {
    let left = space.max.x - FRAMES_KEPT as f32;
    let y_of = |millis: f32| space.max.y - millis.min(TOP_MS) / TOP_MS * (HEIGHT - MARK_ROOM);
    canvas.fill(Area { min: Vec2::new(left, space.min.y), ..space }, Colour::BLACK.faded(150));
    for (age, past) in history.frames.iter().rev().enumerate() {
        let (x, record) = (space.max.x - 1.0 - age as f32, &past.frame.record);
        mark_collections(canvas, Vec2::new(x + 0.5, space.min.y), record);
        let mut below = 0.0;
        for (phase, time) in Phase::ALL.into_iter().zip(record.phases) {
            let above = below + time.millis() as f32;
            let bar = Area { min: Vec2::new(x, y_of(above)), max: Vec2::new(x + 1.0, y_of(below)) };
            canvas.fill(bar, phases::colour(phase));
            below = above;
        }
    }
    for millis in LINES_MS {
        let y = y_of(millis);
        canvas.outline(area(Vec2::new(left, y), Vec2::X * FRAMES_KEPT as f32), TEXT.faded(110));
        canvas.text(Vec2::new(space.min.x, y - 3.0), &format!("{millis} ms"), TEXT);
    }
    canvas.text(Vec2::new(space.min.x, space.max.y - LINE + 2.0), " 0 ms", FAINT);
}

fn mark_collections(canvas: &mut Canvas, top: Vec2, record: &FrameRecord) {
    let colour = match (record.host_collections, record.collections) {
        (0, 0) => return,
        (0, _) => MANAGED,
        _ => HOST,
    };
    canvas.fill(area(top - Vec2::X * 0.5, Vec2::new(1.0, HEIGHT)), colour.faded(110));
    canvas.dot(top + Vec2::Y * 2.5, 2.5, colour);
}
