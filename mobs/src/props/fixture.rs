//! Fixtures: the switches, teleports, tablets, merchants, chests and exits that the hero uses.

use bevy_ecs::prelude::*;
use framelab_levelgen::LockId;
use framelab_sim::{FrameTime, hook_point};
use glam::Vec2;

use crate::hero;
use crate::look::NewSprite;
use crate::new_entity::NewEntity;
use crate::props::LootSpawner;
use crate::state::{
    Body, CELL, Campaign, Caption, Class, Drops, Figure, Flask, Hero, Locks, Pose, Position,
    Progress, Roster, TheHero, layers,
};

/// The hero is at a fixture when his feet are this near to its foot.
const WITHIN_REACH: Vec2 = Vec2::new(0.9 * CELL, 1.25 * CELL);
const FLASK_PRICE: u32 = 50;
const _: () = assert!(FLASK_PRICE == 50, "the merchant names it in his caption");
const CHEST: Drops = Drops { gold: 5, cells: 3, food: 1 };
const LORE: [&str; 4] = [
    "\"Thirty steps a second, whatever the guards may draw.\"",
    "\"They took the handler away. The detour is still here.\"",
    "\"Each who passes pays 920 bytes. Nobody asks why.\"",
    "\"The collector comes, and for a moment all is still.\"",
];

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fixture {
    Switch(LockId),
    Teleport,
    Lore,
    Merchant,
    Chest,
    Exit,
}

pub(super) fn new(body: Body, fixture: Fixture) -> NewEntity<impl Bundle> {
    let (idle, active) = match fixture {
        Fixture::Switch(_) => ("prop.switch.up", "prop.switch.down"),
        Fixture::Teleport => ("prop.teleport.off", "prop.teleport.on"),
        Fixture::Chest => ("prop.chest.shut", "prop.chest.open"),
        Fixture::Lore => ("prop.lore", "prop.lore"),
        Fixture::Merchant => ("prop.merchant", "prop.merchant"),
        Fixture::Exit => ("prop.exit", "prop.exit"),
    };
    let sprite = NewSprite::new(layers::PROPS, [(Pose::Idle, idle), (Pose::Active, active)]);
    NewEntity::new(Class::Fixture, (fixture, body)).with(sprite)
}

hook_point! {
    /// One fixed step of a switch, teleport, tablet, merchant, chest or exit.
    FixtureFixedUpdate = "Fixture.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

fn fixed_update(
    In(entity): In<Entity>,
    mut fixtures: Query<(&Fixture, &Body, &mut Figure)>,
    mut heroes: Query<(&mut Hero, &Body)>,
    the_hero: Res<TheHero>,
    mut commands: Commands,
) {
    let Ok((&fixture, body, mut figure)) = fixtures.get_mut(entity) else { return };
    let Ok((mut hero, hero_body)) = heroes.get_mut(the_hero.0) else { return };
    if (hero_body.feet() - body.feet()).abs().cmpgt(WITHIN_REACH).any() {
        return;
    }
    let is_new = figure.pose() == Pose::Idle;
    let acts = match fixture {
        Fixture::Switch(_) | Fixture::Exit => is_new,
        Fixture::Chest => is_new && std::mem::take(&mut hero.interacts),
        Fixture::Teleport | Fixture::Lore | Fixture::Merchant => {
            std::mem::take(&mut hero.interacts)
        }
    };
    if acts || fixture == Fixture::Teleport {
        figure.set_pose(Pose::Active);
    }
    match fixture {
        _ if !acts => {}
        Fixture::Switch(lock) => commands.run_system_cached_with(unlock, lock),
        Fixture::Lore => commands.run_system_cached_with(read_tablet, body.position),
        Fixture::Merchant => commands.run_system_cached(sell_a_drink),
        Fixture::Teleport => commands.run_system_cached_with(teleport, entity),
        Fixture::Chest => commands.run_system_cached_with(open_chest, body.position),
        Fixture::Exit => commands.run_system_cached(leave_level),
    }
}

fn unlock(In(lock): In<LockId>, mut locks: ResMut<Locks>, mut caption: ResMut<Caption>) {
    locks.released.push(lock);
    caption.show("Somewhere, a door unlocks");
}

fn read_tablet(In(position): In<Position>, mut caption: ResMut<Caption>) {
    caption.show(LORE[position.cell.x.unsigned_abs() as usize % LORE.len()]);
}

fn sell_a_drink(
    hero: Res<TheHero>,
    mut flasks: Query<&mut Flask>,
    mut progress: ResMut<Progress>,
    mut caption: ResMut<Caption>,
) {
    let Some(change) = progress.gold.checked_sub(FLASK_PRICE) else {
        return caption.show("\"A drink for your flask is 50 gold.\"");
    };
    progress.gold = change;
    if let Ok(mut flask) = flasks.get_mut(hero.0) {
        flask.charges += 1;
    }
    caption.show("\"One drink. Mind the floor.\"");
}

/// Carries the hero to the next teleport that he has found, in spawn order. The first follows the
/// last.
fn teleport(
    In(from): In<Entity>,
    roster: Res<Roster>,
    fixtures: Query<(&Fixture, &Figure, &Body)>,
    mut caption: ResMut<Caption>,
    mut commands: Commands,
) {
    let if_found = |entity| {
        let (&fixture, figure, body) = fixtures.get(entity).ok()?;
        (fixture == Fixture::Teleport && figure.pose() == Pose::Active)
            .then_some((entity, body.position))
    };
    let found: Vec<_> = roster.entities().filter_map(if_found).collect();
    let here = found.iter().position(|&(entity, _)| entity == from).unwrap_or_default();
    match found.iter().cycle().nth(here + 1) {
        Some(&(next, position)) if next != from => {
            commands.run_system_cached_with(hero::warp, position);
            caption.show("The stone carries you");
        }
        _ => caption.show("Find another of these stones first"),
    }
}

fn open_chest(In(position): In<Position>, mut loot: LootSpawner) {
    loot.scatter(CHEST, position);
}

fn leave_level(campaign: Option<ResMut<Campaign>>, time: Res<FrameTime>) {
    if let Some(mut campaign) = campaign {
        campaign.reach_exit(time.now());
    }
}
