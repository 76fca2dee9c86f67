use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use framelab_mobs::points::EntityTakeHit;
use framelab_mobs::{Body, Class, Health, Hurtbox, Mob, Presence, Team, drawn_at, place, set_tint};
use framelab_render_soft::{Screen, Sprite};
use framelab_sim::Hook;

use crate::binding::{AnyUnit, Colour, Tag, Unit, Vector, bindings};
use crate::vm::Stack;

bindings! {
    /// Anything in the level, and any sprite. A unit is a weak id: it may be kept, compared and used as a
    /// key, and once it has died every function but `is_alive` and `id` raises an error.
    mod Unit for Tag::Unit;

    /// Whether the unit is still in the game.
    fn is_alive(stack, unit: AnyUnit) -> bool {
        stack.with_world(|world| unit.alive(world).is_some())?
    }

    /// A number that no other unit has had. Use it as a table's key if the mod must also run with
    /// `--bindings boxed`, where each call returns a new object for the same unit.
    fn id(_, unit: AnyUnit) -> i64 {
        unit.id as i64
    }

    /// `"hero"`, `"enemy"`, `"shot"`, `"loot"`, `"door"`, `"fixture"`, `"trigger"`, `"breakable"` or
    /// `"sprite"`.
    fn kind(stack, unit: Unit) -> &'static str {
        stack.with_world(|world| kind_of(world, unit.0))?
    }

    /// An enemy's name in the bestiary, such as `"zombie"`. Nil for any other unit.
    fn species(stack, unit: Unit) -> Option<String> {
        stack.with_world(|world| world.get::<Mob>(unit.0).map(|mob| mob.species().to_owned()))?
    }

    /// Whether the unit is the hero or one of his shots.
    fn is_friendly(stack, unit: Unit) -> bool {
        stack.with_world(|world| {
            let team = world.get::<Team>(unit.0).copied();
            team.or(framelab_mobs::shooter(world, unit.0)) == Some(Team::Hero)
        })?
    }

    /// Whether the unit is near enough to the screen to be updated.
    fn is_awake(stack, unit: Unit) -> bool {
        stack.with_world(|world| world.get::<Presence>(unit.0).is_none_or(|it| it.always_updates || !it.frozen))?
    }

    /// The unit that a sprite shows. Nil for scenery and the HUD.
    fn owner(stack, sprite: Unit) -> Option<Unit> {
        stack.with_world(|world| {
            let parent = world.get::<ChildOf>(sprite.0)?.parent();
            world.get::<Presence>(parent).filter(|it| it.in_game).map(|_| Unit(parent))
        })?
    }

    /// The middle of the unit's feet, as the last fixed step left them. For a sprite, its pivot.
    fn position(stack, unit: Unit) -> Vector {
        stack.with_world(|world| world.get::<Body>(unit.0).map(Body::feet).or_else(|| pivot(world, unit.0)))?
            .ok_or("this unit has no position")?
            .into()
    }

    /// Where the unit is drawn in this frame, between its last two fixed steps.
    fn drawn_position(stack, unit: Unit) -> Vector {
        stack.with_world(|world| drawn_at(world, unit.0).or_else(|| pivot(world, unit.0)))?
            .ok_or("this unit has no position")?
            .into()
    }

    /// Moves the unit at once, within the level's bounds. If it is the hero, the guest game follows.
    fn set_position(stack, unit: Unit, position: Vector) {
        let position = position.flat()?;
        with::<Body, _>(stack, unit, "body", |_| ())?;
        stack.with_world(|world| place(world, unit.0, position))?
    }

    /// The unit's velocity, in pixels a second.
    fn velocity(stack, unit: Unit) -> Vector {
        with(stack, unit, "body", |body: &mut Body| body.velocity)?.into()
    }

    /// Sets the unit's velocity. A creature's mind, or the guest game, may change it again in the next step.
    fn set_velocity(stack, unit: Unit, velocity: Vector) {
        let velocity = velocity.flat()?;
        with(stack, unit, "body", |body: &mut Body| body.velocity = velocity)?
    }

    /// 1 if the unit faces right, and -1 if it faces left.
    fn facing(stack, unit: Unit) -> i64 {
        with(stack, unit, "body", |body: &mut Body| body.facing as i64)?
    }

    /// Turns the unit right if `side` is positive, and else left.
    fn set_facing(stack, unit: Unit, side: f32) {
        with(stack, unit, "body", |body: &mut Body| body.facing = if side > 0.0 { 1.0 } else { -1.0 })?
    }

    /// Sets whether gravity pulls the unit. A unit that does not fall keeps the velocity that it is given.
    fn set_falls(stack, unit: Unit, falls: bool) {
        with(stack, unit, "body", |body: &mut Body| body.falls = falls)?
    }

    /// Whether the unit's last fixed step ended on a floor.
    fn is_on_ground(stack, unit: Unit) -> bool {
        with(stack, unit, "body", |body: &mut Body| body.on_ground)?
    }

    /// The width and height of the box in which the unit can be hit.
    fn size(stack, unit: Unit) -> [f64; 2] {
        with(stack, unit, "hurtbox", |it: &mut Hurtbox| it.size.to_array().map(f64::from))?
    }

    /// The unit's life, and its full life. The hero, enemies and breakables have life.
    fn life(stack, unit: Unit) -> [f64; 2] {
        with(stack, unit, "life", |it: &mut Health| [it.life, it.full].map(f64::from))?
    }

    /// Gives back life, up to the full amount.
    fn heal(stack, unit: Unit, amount: f32) {
        with(stack, unit, "life", |it: &mut Health| it.life = (it.life + amount.max(0.0)).min(it.full))?
    }

    /// Hits the unit through `Entity.takeHit`, and knocks it towards `side`, or else backwards. Says whether it was hurt.
    fn damage(stack, unit: Unit, amount: f32, side: Option<f32>) -> bool {
        with::<Health, _>(stack, unit, "life", |_| ())?;
        let side = side.unwrap_or(-with(stack, unit, "body", |body: &mut Body| body.facing)?);
        let hit = (unit.0, amount, side);
        stack.with_world(|world| {
            // The cached call site is busy if this comes from a handler of a hit like it.
            let cached = world.run_system_cached_with(take_hit, hit).ok();
            cached.or_else(|| world.run_system_once_with(take_hit, hit).ok()).unwrap_or_default()
        })?
    }

    /// The unit that an enemy is chasing, if any.
    fn target(stack, enemy: Unit) -> Option<Unit> {
        with(stack, enemy, "mind", |mob: &mut Mob| mob.target.map(Unit))?
    }

    /// Locks or unlocks an enemy's mind. While it is locked, the enemy notices nothing and decides nothing.
    fn set_mind_locked(stack, enemy: Unit, is_locked: bool) {
        with(stack, enemy, "mind", |mob: &mut Mob| mob.is_mind_locked = is_locked)?
    }

    /// Multiplies the unit's colours by `0xRRGGBB` from now on. With no colour, removes the tint.
    fn set_tint(stack, unit: Unit, colour: Option<Colour>) {
        stack.with_world(|world| set_tint(world, unit.0, Colour::with_opacity(colour, None)))?
    }
}

pub(super) const KINDS: [&str; 8] =
    ["hero", "enemy", "shot", "loot", "door", "fixture", "trigger", "breakable"];

pub(super) fn name_of(class: Class) -> &'static str {
    KINDS[class as usize]
}

fn kind_of(world: &World, entity: Entity) -> &'static str {
    world.get::<Class>(entity).map_or("sprite", |&class| name_of(class))
}

fn pivot(world: &World, entity: Entity) -> Option<glam::Vec2> {
    let sprite = world.get::<Sprite>(entity)?;
    let corner =
        if sprite.on_screen { world.resource::<Screen>().scroll } else { glam::IVec2::ZERO };
    Some(sprite.position.saturating_add(corner).as_vec2())
}

/// Runs `work` on one of the unit's components, which an error calls its `part`.
fn with<C: Component<Mutability = Mutable>, T>(
    stack: Stack,
    unit: Unit,
    part: &str,
    work: impl FnOnce(&mut C) -> T,
) -> Result<T, String> {
    stack.with_world(|world| match world.get_mut::<C>(unit.0) {
        Some(mut component) => Ok(work(&mut component)),
        None => Err(format!("a unit of kind \"{}\" has no {part}", kind_of(world, unit.0))),
    })?
}

fn take_hit(
    In(hit): In<(Entity, f32, f32)>,
    world: &mut World,
    mut point: Hook<EntityTakeHit>,
) -> bool {
    point.call(world, hit)
}
