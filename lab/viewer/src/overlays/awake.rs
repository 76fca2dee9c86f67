//! Which entities are updated, and how many calls of `canUpdate` it takes to decide that.

use framelab_mobs::points::{EntityCanUpdate, MobCanUpdate};
use framelab_mobs::{Activity, LevelView};
use framelab_render_soft::Colour;
use framelab_sim::{Area, HookPoint};
use glam::Vec2;

use super::panel::{Panel, Side};
use super::{OverlayContext, Projection};
use crate::canvas::Canvas;

fn colour(activity: Activity) -> Colour {
    match activity {
        Activity::Awake => Colour::rgb(96, 240, 120),
        Activity::KeptAwake => Colour::rgb(255, 160, 60),
        Activity::Frozen => Colour::rgb(90, 170, 255),
    }
}

pub(super) fn marks(canvas: &mut Canvas, level: &LevelView, projection: Projection) {
    for entity in &level.entities {
        let ring = Area::around(projection.point(entity.feet), Vec2::splat(4.0));
        canvas.fill(ring, colour(entity.activity).faded(110));
        canvas.outline(ring, colour(entity.activity));
    }
}

pub(super) fn map_marks(canvas: &mut Canvas, level: &LevelView, projection: Projection) {
    for entity in &level.entities {
        canvas.dot(projection.point(entity.feet), 1.0, colour(entity.activity));
    }
}

pub(super) fn panel<'a>(context: &OverlayContext, level: Option<&LevelView>) -> Panel<'a> {
    let Some(level) = level else { return Panel::without_level(Side::Right) };
    let key = |activity, meaning| {
        let count = level.entities.iter().filter(|entity| entity.activity == activity).count();
        (colour(activity), format!("{count} {meaning}"))
    };
    let calls = |name| format!("{name:<17}{:>5} calls this frame", context.history.calls_of(name));
    Panel::on(Side::Right)
        .legend([key(Activity::Awake, "awake, near the view"), key(Activity::Frozen, "frozen")])
        .legend([key(Activity::KeptAwake, "far, but hunting or in flight")])
        .text(calls(EntityCanUpdate::NAME))
        .text(calls(MobCanUpdate::NAME))
}
