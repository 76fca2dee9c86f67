//! The hero's two weapon slots: a sword, and a bow or a bomb that collected cells unlock.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Hook, hook_point};
use glam::Vec2;

use crate::shots;
use crate::state::{
    Abilities, Body, Controller, Hero, Item, LevelClock, Missile, Progress, Shot, Strike, Strikes,
    Team, Timer, Weapon, WeaponInUse, Weapons,
};

pub(super) const SLOTS: u32 = 2;
const ATTACK_TIME: Timer = Timer::of(0.3);
/// The sword strikes, or the shot is fired, this far into an attack.
const RELEASE_TIME: Timer = Timer::of(0.133);
const HAND_HEIGHT: f32 = 28.0;
const SWORD_REACH: Vec2 = Vec2::new(28.0, 24.0);
const SWORD_DAMAGE: f32 = 30.0;
/// The damage and the velocity of each shot.
const ARROW: (f32, Vec2) = (20.0, Vec2::new(520.0, 0.0));
const BOMB: (f32, Vec2) = (70.0, Vec2::new(280.0, -380.0));
/// The cells needed to unlock each `Item`.
const UNLOCK_CELLS: [u32; 2] = [2, 8];

hook_point! {
    /// Starts an attack with the weapon in a slot, if its key was pressed and the hero is free.
    UpdateWeapon = "HeroWeaponsManager.updateWeapon", update_weapon((Entity, u32)) -> (),
    called by "Hero.preUpdate, for each of the two slots"
}

fn update_weapon(
    In((hero, slot)): In<(Entity, u32)>,
    world: &mut World,
    mut is_unlocked: Hook<HasUnlockedItem>,
) {
    // A press during an attack waits for its end.
    let is_busy = world.get::<Weapons>(hero).is_none_or(Weapons::is_attacking);
    if is_busy || !world.resource::<Abilities>().weapons {
        return;
    }
    let intents = &mut world.resource_mut::<Controller>().intents.weapons;
    let is_wanted = intents.get_mut(slot as usize).is_some_and(std::mem::take);
    if !is_wanted || world.get::<Hero>(hero).is_none_or(|hero| hero.is_climbing) {
        return;
    }
    let is_standing = world.get::<Body>(hero).is_some_and(|body| body.on_ground);
    let item = if is_standing { Item::Bow } else { Item::Bomb };
    let weapon = match slot {
        0 => Weapon::Sword,
        _ if is_unlocked.call(world, item as u32) => Weapon::Ranged(item),
        _ => return,
    };
    if let Some(mut weapons) = world.get_mut::<Weapons>(hero) {
        weapons.attacks += 1;
        weapons.in_use = Some(WeaponInUse { weapon, release: RELEASE_TIME, end: ATTACK_TIME });
    }
}

/// One fixed step of the attack under way.
pub(super) fn advance_attack(
    In(hero): In<Entity>,
    mut heroes: Query<(&mut Weapons, &Body)>,
    mut strikes: ResMut<Strikes>,
    clock: Res<LevelClock>,
    mut commands: Commands,
) {
    let Ok((mut weapons, body)) = heroes.get_mut(hero) else { return };
    let Some(in_use) = &mut weapons.in_use else { return };
    let (weapon, is_released) = (in_use.weapon, in_use.release.tick(clock.step));
    if in_use.end.tick(clock.step) {
        weapons.in_use = None;
    }
    if !is_released {
        return;
    }

    let (hand, forwards) = (body.feet() - Vec2::Y * HAND_HEIGHT, Vec2::new(body.facing, 1.0));
    let (missile, (damage, velocity)) = match weapon {
        Weapon::Ranged(Item::Bow) => (Missile::Arrow, ARROW),
        Weapon::Ranged(Item::Bomb) => (Missile::Grenade, BOMB),
        Weapon::Sword => {
            let area = Area::around(hand + Vec2::X * forwards * SWORD_REACH, SWORD_REACH);
            let (team, damage) = (Team::Hero, SWORD_DAMAGE);
            let strike = Strike { area, team, damage, origin: hand, shot: None };
            return strikes.pending.push(strike);
        }
    };
    commands.queue(shots::new(Shot::new(missile, Team::Hero, damage), hand, velocity * forwards));
}

hook_point! {
    /// Whether the collector has unlocked an item: 0 is the bow and 1 the bomb.
    HasUnlockedItem = "ItemMetaManager.hasUnlockedItem", has_unlocked_item(u32) -> bool,
    called by "HUD.postUpdate, for each item; HeroWeaponsManager.updateWeapon, before a shot"
}

fn has_unlocked_item(
    In(item): In<u32>,
    progress: Res<Progress>,
    abilities: Res<Abilities>,
) -> bool {
    abilities.items && UNLOCK_CELLS.get(item as usize).is_some_and(|&cells| progress.cells >= cells)
}
