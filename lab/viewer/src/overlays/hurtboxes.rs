//! Where things can be hit.

use framelab_mobs::{LevelView, Team};
use framelab_render_soft::Colour;

use super::panel::{Panel, Side};
use super::{OverlayContext, Projection};
use crate::canvas::Canvas;

const HERO: Colour = Colour::rgb(80, 230, 255);
const OTHER: Colour = Colour::rgb(255, 84, 84);

pub(super) fn marks(canvas: &mut Canvas, level: &LevelView, projection: Projection) {
    for (hurtbox, team) in level.entities.iter().filter_map(|entity| entity.hurtbox) {
        let colour = if team == Team::Hero { HERO } else { OTHER };
        canvas.fill(projection.area(hurtbox), colour.faded(50));
        canvas.outline(projection.area(hurtbox), colour);
    }
}

pub(super) fn panel<'a>(context: &OverlayContext, _: Option<&LevelView>) -> Panel<'a> {
    let panel = Panel::on(Side::Left).legend([(HERO, "the hero"), (OTHER, "enemies, breakables")]);
    if !context.has_guest {
        return panel;
    }
    panel.note("Only inside Level.update does the mod").note("move the hero's box onto the guest.")
}
