//! How sprites move smoothly between fixed steps.

use framelab_mobs::{Activity, LevelClock, LevelView};
use framelab_render_soft::Colour;
use framelab_sim::{Area, LoopSettings, Timestep};
use glam::Vec2;

use super::panel::{FAINT, Panel, Side};
use super::{OverlayContext, Projection};
use crate::canvas::{Canvas, area};

const PREVIOUS: Colour = Colour::rgb(255, 110, 200);
const CURRENT: Colour = Colour::rgb(80, 255, 220);
const DRAWN: Colour = Colour::rgb(255, 240, 90);
/// Each position is marked by a vertical line. Their heights differ, so that all three show when
/// they coincide.
const POSTS: [(Colour, f32); 3] = [(PREVIOUS, 66.0), (DRAWN, 58.0), (CURRENT, 50.0)];

pub(super) fn marks(canvas: &mut Canvas, level: &LevelView, projection: Projection) {
    let awake = level.entities.iter().filter(|entity| entity.activity != Activity::Frozen);
    for entity in awake.filter(|entity| entity.previous != entity.feet) {
        let places = [Some(entity.previous), entity.drawn, Some(entity.feet)];
        for (place, (colour, height)) in places.into_iter().zip(POSTS) {
            let Some(feet) = place.map(|place| projection.point(place)) else { continue };
            let top = feet - Vec2::Y * height;
            canvas.outline(Area { min: top, max: feet }, colour);
            canvas.dot(top, 2.0, colour);
            canvas.dot(feet, 1.0, colour);
        }
    }
}

pub(super) fn panel<'a>(context: &OverlayContext, level: Option<&LevelView>) -> Panel<'a> {
    let Some(&LevelView { step_fraction, .. }) = level else {
        return Panel::without_level(Side::Left);
    };
    let settings = context.world.resource::<LoopSettings>();
    let holds = format!("The accumulator holds {step_fraction:.2} of a step.");
    let (text, note) = match (settings.timestep, settings.interpolates) {
        (Timestep::Fixed, true) => (holds, "Whatever moves is drawn that far along."),
        (Timestep::Fixed, false) => (holds, "Interpolation is off: that is not drawn."),
        (Timestep::Variable, _) => {
            ("Each frame is one step, of its dt.".to_owned(), "There is nothing to interpolate.")
        }
    };
    let drawn_fraction = context.world.resource::<LevelClock>().drawn_fraction();
    let panel = Panel::on(Side::Left)
        .legend([(PREVIOUS, "previous step"), (DRAWN, "drawn"), (CURRENT, "current step")])
        .picture(7.0, move |canvas, space| {
            let (left, right) = (space.min + 3.5, space.max - 3.5);
            canvas.fill(area(left - Vec2::Y * 0.5, right - left + Vec2::Y), FAINT);
            canvas.dot(left, 3.0, PREVIOUS);
            canvas.dot(right, 3.0, CURRENT);
            canvas.dot(left.lerp(right, drawn_fraction), 3.0, DRAWN);
        })
        .text(text)
        .note(note);
    if context.has_guest { panel.note("Not the guest: he runs at his own rate.") } else { panel }
}
