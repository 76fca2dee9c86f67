//! Things that the hero steps on or uses.

use bevy_ecs::prelude::*;
use framelab_levelgen::LockId;
use framelab_sim::hook_point;
use glam::Vec2;

use super::{Drops, Locks, scatter_loot};
use crate::hud::Caption;
use crate::level::{Class, join};
use crate::look::{Figure, Pose, dress, layers};
use crate::{Body, CELL, Flask, Hero, Progress, Roster, TheHero, game, hero};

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

pub(super) fn spawn(world: &mut World, body: Body, fixture: Fixture) -> Entity {
    let (idle, active) = match fixture {
        Fixture::Switch(_) => ("prop.switch.up", "prop.switch.down"),
        Fixture::Teleport => ("prop.teleport.off", "prop.teleport.on"),
        Fixture::Chest => ("prop.chest.shut", "prop.chest.open"),
        Fixture::Lore => ("prop.lore", "prop.lore"),
        Fixture::Merchant => ("prop.merchant", "prop.merchant"),
        Fixture::Exit => ("prop.exit", "prop.exit"),
    };
    let entity = join(world, Class::Fixture, (fixture, body));
    dress(world, entity, layers::PROPS, &[(Pose::Idle, idle), (Pose::Active, active)]);
    entity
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
    if acts {
        commands.queue(move |world: &mut World| act(world, entity, fixture));
    }
}

fn act(world: &mut World, entity: Entity, fixture: Fixture) {
    let Some(position) = world.get::<Body>(entity).map(|body| body.position) else { return };
    let caption = match fixture {
        Fixture::Switch(lock) => {
            world.resource_mut::<Locks>().released.push(lock);
            "Somewhere, a door unlocks"
        }
        Fixture::Lore => LORE[position.cell.x.unsigned_abs() as usize % LORE.len()],
        Fixture::Merchant => sell_a_drink(world),
        Fixture::Teleport => teleport(world, entity),
        Fixture::Chest => return scatter_loot(world, CHEST, position),
        Fixture::Exit => return game::finish_level(world),
    };
    world.resource_mut::<Caption>().show(caption);
}

fn sell_a_drink(world: &mut World) -> &'static str {
    let mut progress = world.resource_mut::<Progress>();
    let Some(change) = progress.gold.checked_sub(FLASK_PRICE) else {
        return "\"A drink for your flask is 50 gold.\"";
    };
    progress.gold = change;
    if let Some(mut flask) = world.get_mut::<Flask>(world.resource::<TheHero>().0) {
        flask.charges += 1;
    }
    "\"One drink. Mind the floor.\""
}

/// Carries the hero to the next teleport that he has found, in spawn order and round again.
fn teleport(world: &mut World, from: Entity) -> &'static str {
    let is_found = |&entity: &Entity| {
        world.get::<Fixture>(entity) == Some(&Fixture::Teleport)
            && world.get::<Figure>(entity).is_some_and(|figure| figure.pose() == Pose::Active)
    };
    let found: Vec<Entity> = world.resource::<Roster>().entities().filter(is_found).collect();
    let here = found.iter().position(|&entity| entity == from).unwrap_or_default();
    let next = found.iter().cycle().nth(here + 1).filter(|&&next| next != from);
    let Some(position) = next.and_then(|&next| world.get::<Body>(next)).map(|it| it.position)
    else {
        return "Find another of these stones first";
    };
    hero::warp(world, position);
    "The stone carries you"
}
