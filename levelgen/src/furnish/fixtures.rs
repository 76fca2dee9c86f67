//! The spawns whose places are already decided: doors, and what the rooms' authors marked.

use super::spawn;
use crate::draft::Draft;
use crate::template::Mark;
use crate::{SpawnKind, Work};

pub(crate) fn place_doors(draft: &mut Draft, work: &mut Work) {
    for (node, placement) in draft.nodes.iter().zip(&draft.placements) {
        if let (Some(lock), Some(passage)) = (node.door, placement.passage) {
            spawn(&mut draft.level, passage.door_cell(), SpawnKind::Door(lock), work);
        }
    }
}

pub(crate) fn place_marked(draft: &mut Draft, work: &mut Work) {
    for (node, placement) in draft.nodes.iter().zip(&draft.placements) {
        for (cell, mark) in placement.marks() {
            let kind = match mark {
                Mark::Entrance => {
                    draft.level.entrance = cell;
                    None
                }
                Mark::Exit => {
                    draft.level.exit = cell;
                    Some(SpawnKind::Exit)
                }
                // An elite's kind is drawn with the other enemies.
                Mark::Elite => None,
                Mark::Switch => node.opens.map(SpawnKind::Switch),
                Mark::Teleport => Some(SpawnKind::Teleport),
                Mark::Lore => Some(SpawnKind::Lore),
                Mark::Merchant => Some(SpawnKind::Merchant),
                Mark::Chest => Some(SpawnKind::Chest),
                Mark::Prop(prop) => Some(prop.into()),
            };
            if let Some(kind) = kind {
                spawn(&mut draft.level, cell, kind, work);
            }
        }
    }
}
