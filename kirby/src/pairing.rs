//! Pairing the host's enemies with the guest's slots, and applying what he did to them.

use bevy_ecs::prelude::*;
use framelab_guest::{ENEMY_SLOTS, Enemy, Hold};
use framelab_mobs::points::EntityTakeHit;
use framelab_mobs::{Body, Mob, Position, Presence, Roster};
use framelab_render_soft::Sprite;
use framelab_sim::Hook;
use glam::Vec2;

use crate::Guest;
use crate::guest::{to_guest, to_host};
use crate::meters::Counter;

/// Enemies within this distance of the guest are paired. That is most of the view.
const REACH: Vec2 = Vec2::new(320.0, 160.0);
/// With all slots taken, an enemy must be this much nearer to take another's slot, or the two
/// would swap at every step.
const NEARER_BY: f32 = 24.0;

#[derive(Clone, Copy, Debug)]
struct Pair {
    enemy: Entity,
    id: u32,
    hold: Hold,
    distance: f32,
}

/// The enemy in each of the guest's slots.
#[derive(Resource, Debug, Default)]
pub(crate) struct Pairs {
    slots: [Option<Pair>; ENEMY_SLOTS],
    last_id: u32,
}

impl Pairs {
    pub(crate) fn hold_on(&self, enemy: Entity) -> Hold {
        let pair = self.slots.iter().flatten().find(|pair| pair.enemy == enemy);
        pair.map_or(Hold::Free, |it| it.hold)
    }

    pub(crate) fn holds_any(&self) -> bool {
        self.slots.iter().flatten().any(|pair| pair.hold != Hold::Free)
    }

    /// Gives `enemy` an empty slot, or that of the furthest free enemy if it is much nearer.
    fn admit(&mut self, enemy: Entity, distance: f32) {
        let evictability = |slot: &Option<Pair>| match slot {
            None => f32::INFINITY,
            Some(pair) if pair.hold == Hold::Free => pair.distance,
            Some(_) => f32::NEG_INFINITY,
        };
        let first_to_go =
            self.slots.iter_mut().rev().max_by(|a, b| evictability(a).total_cmp(&evictability(b)));
        if let Some(slot) = first_to_go.filter(|slot| evictability(slot) > distance + NEARER_BY) {
            self.last_id = self.last_id.wrapping_add(1).max(1);
            *slot = Some(Pair { enemy, id: self.last_id, hold: Hold::Free, distance });
        }
    }
}

pub(crate) fn pair(
    mut pairs: ResMut<Pairs>,
    mut guest: ResMut<Guest>,
    roster: Res<Roster>,
    mobs: Query<(&Body, &Presence), With<Mob>>,
    mut counter: Counter,
) {
    let centre = guest.feet();
    let feet_of =
        |enemy| mobs.get(enemy).ok().filter(|(_, it)| it.in_game).map(|(it, _)| it.feet());
    let is_near = |feet: Vec2| (feet - centre).abs().cmple(REACH).all();

    for slot in &mut pairs.slots {
        *slot = slot.and_then(|pair| {
            let feet =
                feet_of(pair.enemy).filter(|&feet| pair.hold != Hold::Free || is_near(feet))?;
            Some(Pair { distance: feet.distance(centre), ..pair })
        });
    }
    let mut scanned = 0;
    for (enemy, feet) in roster.entities().filter_map(|enemy| Some((enemy, feet_of(enemy)?))) {
        scanned += 1;
        if is_near(feet) && pairs.slots.iter().flatten().all(|pair| pair.enemy != enemy) {
            pairs.admit(enemy, feet.distance(centre));
        }
    }

    for (slot, pair) in guest.mailbox.input.enemies.iter_mut().zip(pairs.slots) {
        let enemy =
            pair.and_then(|it| Some(Enemy { id: it.id, position: to_guest(feet_of(it.enemy)?) }));
        *slot = enemy.unwrap_or_default();
    }
    counter.add(|meters| meters.scanned_mob, scanned);
    counter.add(|meters| meters.paired_enemy, pairs.slots.iter().flatten().count() as u64);
}

/// An answer that comes a step late may be about an enemy that has died since, or a level that is gone.
pub(crate) fn forget_gone_enemies(mut pairs: ResMut<Pairs>, mobs: Query<&Presence, With<Mob>>) {
    for slot in &mut pairs.slots {
        slot.take_if(|pair| !mobs.get(pair.enemy).is_ok_and(|it| it.in_game));
    }
}

pub(crate) fn move_held_enemies(
    mut pairs: ResMut<Pairs>,
    guest: Res<Guest>,
    mut mobs: Query<(&mut Body, &Children)>,
    mut sprites: Query<&mut Sprite>,
) {
    for (slot, effect) in pairs.slots.iter_mut().zip(&guest.output().enemies) {
        let Some(pair) = slot else { continue };
        let Ok((mut body, parts)) = mobs.get_mut(pair.enemy) else { continue };
        let before = std::mem::replace(&mut pair.hold, effect.hold());
        if pair.hold != Hold::Free {
            body.warp(Position::from_pixels(to_host(effect.position)));
        }
        if (before == Hold::InMouth) != (pair.hold == Hold::InMouth) {
            for &part in parts {
                if let Ok(mut sprite) = sprites.get_mut(part) {
                    sprite.visible = pair.hold != Hold::InMouth;
                }
            }
        }
    }
}

pub(crate) fn deal_damage(world: &mut World, mut take_hit: Hook<EntityTakeHit>) {
    let (slots, effects) =
        (world.resource::<Pairs>().slots, world.resource::<Guest>().output().enemies);
    for (pair, effect) in slots.iter().zip(effects).filter(|(_, effect)| effect.damage > 0) {
        if let Some(pair) = pair {
            take_hit.call(world, (pair.enemy, effect.damage.into(), effect.side() as f32));
        }
    }
}
