//! The mod's fixes, which function keys switch while the game runs.

use framelab_mobs::LevelView;
use framelab_scenarios::{Fix, fixes_in_use};

use super::OverlayContext;
use super::panel::{Panel, Side};

pub(super) fn panel<'a>(context: &OverlayContext, _: Option<&LevelView>) -> Panel<'a> {
    let (fixes, frame) = (fixes_in_use(context.world), context.ledger().last_frame());
    let mut panel = Panel::on(Side::Left);
    for (key, fix) in (2..).zip(Fix::ALL) {
        let state = match (fixes.has(fix), context.controls.fixes_to_switch.has(fix)) {
            (true, false) => "on",
            (false, false) => "off",
            (_, true) => "changes with the next frame",
        };
        panel = panel.text(format!("F{key} {:<12} {state}", fix.name()));
    }
    panel.note(format!("Last frame: {} crossings, {:.0} KB", frame.crossings, frame.garbage.kb()))
}
