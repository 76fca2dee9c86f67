//! The gameplay state that goes into the state hash after each fixed step.

use bevy_ecs::prelude::*;
use framelab_sim::StateHash;

use crate::state::{Body, Class, Figure, Health, Hero, Hurtbox, Mob, Presence, Progress, Roster};

pub(super) fn hash_step(
    mut hash: ResMut<StateHash>,
    roster: Res<Roster>,
    progress: Res<Progress>,
    entities: Query<(&Body, &Presence, &Figure, Option<&Health>, Option<&Mob>)>,
    heroes: Query<(&Hero, &Hurtbox)>,
) {
    let members = roster.members().iter().filter_map(|&(entity, class)| {
        let hero = if class == Class::Hero { heroes.get(entity).ok() } else { None };
        Some((entities.get(entity).ok()?, hero))
    });
    for (place, ((body, presence, figure, health, mob), hero)) in members.enumerate() {
        match (mob, hero) {
            (Some(mob), _) => {
                hash.about("enemy", Some(place));
                hash.note("stance", mob.stance as u8);
            }
            (_, Some((hero, hurtbox))) => {
                hash.about("hero", None);
                hash.note("jumps", hero.jumps);
                hash.note("row of footing", hero.footing.y);
                hash.note("hurtbox width", hurtbox.size.x);
                hash.note("hurtbox height", hurtbox.size.y);
            }
            // A prop's pose is its state: open or shut, pressed or not.
            _ => {
                hash.about("prop", Some(place));
                hash.note("state", figure.pose() as u8);
            }
        }
        hash.note("x", body.feet().x);
        hash.note("y", body.feet().y);
        hash.note("speed across", body.velocity.x);
        hash.note("speed down", body.velocity.y);
        hash.note("facing", body.facing);
        hash.note("in game", presence.in_game);
        hash.note("life", health.map_or(0.0, |health| health.life));
    }
    hash.about("player", None);
    hash.note("gold", progress.gold);
    hash.note("cells", progress.cells);
    hash.note("kills", progress.kills);
    hash.note("secrets", progress.secrets);
    hash.end_step("fixed step");
}
