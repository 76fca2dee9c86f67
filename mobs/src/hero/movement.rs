//! Running, jumping and climbing.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Tile, TileMap};
use framelab_sim::hook_point;
use glam::Vec2;

use crate::state::{
    Body, CELL, Controller, Health, Hero, Hurtbox, JUMP_SPEED, Jump, LevelClock, Progress, Step,
    Terrain, Timer,
};

/// The hero's published running speed, in pixels a second.
pub const RUN_SPEED: f32 = 236.5;
/// His published climbing speed.
const CLIMB_SPEED: f32 = 97.5;
/// His speed in water, as a share of his running speed.
const WADING: f32 = 0.6;
/// A jump may come this much too early or too late and still count.
const FORGIVEN: Timer = Timer::of(0.1);
/// In the air he tucks his legs in, and a low blow misses.
const TUCKED_HEIGHT: f32 = 34.0;
/// In the air, his footing follows him once he is more rows from it than this, so not in a jump.
const FOOTING_ROWS: u32 = 4;

/// Updates [`Hero::footing`], and counts the cells that he has travelled.
pub(super) fn track_footing(
    In(entity): In<Entity>,
    mut heroes: Query<(&mut Hero, &Body)>,
    terrain: Res<Terrain>,
    mut progress: ResMut<Progress>,
) {
    let Ok((mut hero, body)) = heroes.get_mut(entity) else { return };
    let cell = body.position.cell;
    if body.on_ground || cell.y.abs_diff(hero.footing.y) > FOOTING_ROWS {
        hero.footing.y = cell.y;
    }
    if std::mem::replace(&mut hero.footing.x, cell.x) != cell.x {
        progress.cells_travelled += 1;
        progress.cells_waded += u32::from(terrain.tiles.get(cell) == Tile::Water);
    }
}

/// He turns at once, without waiting for a fixed step. A push of the stick that ends before the
/// next step still moves him in that step.
pub(super) fn turn(
    In((entity, across)): In<(Entity, f32)>,
    mut heroes: Query<(&mut Hero, &mut Body)>,
) {
    let Ok((mut hero, mut body)) = heroes.get_mut(entity) else { return };
    let is_new = std::mem::replace(&mut hero.stick_x, across) != across;
    if across != 0.0 {
        body.facing = across.signum();
        if is_new {
            hero.unseen_push = across;
        }
    }
}

/// Keeps the stick's y for the next fixed step, which may come after the key is up again.
pub(super) fn reach_for_ladder(
    In((entity, along)): In<(Entity, f32)>,
    mut heroes: Query<&mut Hero>,
) {
    if let Ok(mut hero) = heroes.get_mut(entity) {
        hero.ladder_push = along.signum();
    }
}

hook_point! {
    /// Sets the hero's velocity for a fixed step, from the stick's x and y and the presses.
    HeroMove = "Hero.move", steer((Entity, f32, f32)) -> (), called by "Hero.fixedUpdate"
}

fn steer(
    In((entity, across, along)): In<(Entity, f32, f32)>,
    mut heroes: Query<(&mut Hero, &mut Body, &mut Health)>,
    mut controller: ResMut<Controller>,
    terrain: Res<Terrain>,
    clock: Res<LevelClock>,
) {
    let Ok((mut hero, mut body, mut health)) = heroes.get_mut(entity) else { return };
    let unseen_push = std::mem::take(&mut hero.unseen_push);
    let across = if across == 0.0 { unseen_push } else { across };
    let (stick, tiles) = (Vec2::new(across, along).clamp(-Vec2::ONE, Vec2::ONE), &terrain.tiles);
    let intents = &mut controller.intents;
    let (jumps, drops) = (std::mem::take(&mut intents.jump), std::mem::take(&mut intents.drop));
    let ladder_push = std::mem::take(&mut hero.ladder_push);
    hero.interacts = std::mem::take(&mut intents.interact);

    measure_jump(&mut hero, &body);
    health.safe.tick(clock.step);
    hero.grace.tick(clock.step);
    hero.wanted_jump.tick(clock.step);
    if body.on_ground || hero.is_climbing {
        hero.grace = FORGIVEN;
    }
    if jumps {
        hero.wanted_jump = FORGIVEN;
    }
    body.passes_platforms = drops && body.on_ground;
    if hero.staggering.is_running() {
        hero.staggering.tick(clock.step);
        return;
    }

    if hero.wanted_jump.is_running() && hero.grace.is_running() {
        hero.leave_ladder(&mut body);
        (hero.wanted_jump, hero.grace) = Default::default();
        hero.jumps += 1;
        hero.jump = Some(Jump { from_y: body.feet().y, height: 0.0 });
        body.velocity.y = -JUMP_SPEED;
    } else if drops {
        hero.leave_ladder(&mut body);
    } else if !hero.is_climbing && can_grab(&body, ladder_push, tiles) {
        (hero.is_climbing, body.falls, body.on_ground) = (true, false, false);
        body.position.ratio.x = 0.5;
    }
    if hero.is_climbing {
        climb(&mut hero, &mut body, stick, tiles, clock.step);
    }
    if !hero.is_climbing {
        let is_wading = tiles.get(body.position.cell) == Tile::Water;
        body.velocity.x = stick.x * RUN_SPEED * if is_wading { WADING } else { 1.0 };
    }
}

/// Follows a jump, as the last step left it, up to its top.
fn measure_jump(hero: &mut Hero, body: &Body) {
    let Some(jump) = &mut hero.jump else { return };
    jump.height = jump.height.max(jump.from_y - body.feet().y);
    if body.velocity.y >= 0.0 {
        hero.highest_jump = jump.height.max(hero.highest_jump);
        hero.jump = None;
    }
}

fn can_grab(body: &Body, ladder_push: f32, tiles: &TileMap) -> bool {
    let (here, below) = (tiles.get(body.position.cell), tiles.get(body.position.cell.offset(0, 1)));
    if ladder_push > 0.0 {
        body.on_ground && below.is_ladder()
    } else {
        // Not while rising, or a jump off a ladder with the stick up would end at once.
        ladder_push < 0.0 && here.is_ladder() && body.velocity.y >= 0.0
    }
}

fn climb(hero: &mut Hero, body: &mut Body, stick: Vec2, tiles: &TileMap, step: Step) {
    let (here, below) = (tiles.get(body.position.cell), tiles.get(body.position.cell.offset(0, 1)));
    let is_on_ladder = here.is_ladder() || (stick.y > 0.0 && below.is_ladder());
    let steps_off = stick.y == 0.0 && stick.x != 0.0;
    if !is_on_ladder || body.on_ground || steps_off {
        body.velocity.y = 0.0;
        return hero.leave_ladder(body);
    }
    body.velocity = Vec2::new(0.0, stick.y * CLIMB_SPEED);
    body.passes_platforms = below.is_ladder();
    // The last step of a climb ends just over the ladder's top, so that he stands on it.
    if stick.y < 0.0 && !tiles.get(body.position.cell.offset(0, -1)).is_ladder() {
        let to_the_top = body.position.ratio.y * CELL + 0.5;
        body.velocity.y = body.velocity.y.max(-to_the_top / step.seconds);
    }
}

hook_point! {
    /// Fits the height of the hero's hurtbox to what he is doing.
    HeroUpdateBodyHeight = "Hero.updateBodyHeight", update_body_height(Entity) -> (),
    called by "Hero.fixedUpdate"
}

fn update_body_height(In(entity): In<Entity>, mut heroes: Query<(&Hero, &Body, &mut Hurtbox)>) {
    let Ok((hero, body, mut hurtbox)) = heroes.get_mut(entity) else { return };
    *hurtbox = Hurtbox::CREATURE;
    if !body.on_ground && !hero.is_climbing {
        hurtbox.size.y = TUCKED_HEIGHT;
    }
}
