//! framelab with two mods of your own, which both show wounded enemies in white.
//!
//! ```sh
//! cargo run --release -p rust-mod -- compare crowd --mod wounds --try wounds-fixed
//! cargo run --release -p rust-mod -- sweep crowd --seeds 0..20 --mod wounds --try wounds-fixed
//! ```

use framelab::prelude::*;

fn main() -> std::process::ExitCode {
    framelab::register_mod("wounds", hook_every_sprite);
    framelab::register_mod("wounds-fixed", use_the_frame_event);
    framelab::main()
}

/// The wasteful way: every sprite pays the loader's overhead, though few belong to an enemy.
fn hook_every_sprite(app: &mut App, me: ModId) {
    app.world_mut().hook::<HSpriteDraw>(me, |world, original, sprite| {
        whiten_if_wounded(world, sprite);
        original.call(world, sprite);
        Ok(())
    });
}

/// The fix: the frame event runs once, before drawing, and has no loader overhead.
fn use_the_frame_event(app: &mut App, me: ModId) {
    on_frame(app.world_mut(), me, |world| {
        let mut parts = world.query_filtered::<&Children, With<Mob>>();
        let sprites: Vec<Entity> = parts.iter(world).flatten().copied().collect();
        sprites.into_iter().for_each(|sprite| whiten_if_wounded(world, sprite));
    });
}

fn whiten_if_wounded(world: &mut World, sprite: Entity) {
    let owner = world.get::<ChildOf>(sprite).map(|it| world.entity(it.parent()));
    let health = owner.filter(|it| it.contains::<Mob>()).and_then(|it| it.get::<Health>());
    if health.is_some_and(|it| it.life < it.full)
        && let Some(mut sprite) = world.get_mut::<Sprite>(sprite)
    {
        sprite.flash = true;
    }
}
