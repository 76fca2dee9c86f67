//! framelab with two mods of your own, which make enemies that are nearly dead flash.
//!
//! ```sh
//! cargo run --release --example own_mod -- compare crowd --mod warning --try warning-fixed
//! cargo run --release --example own_mod -- sweep crowd --seeds 0..20 --mod warning --try warning-fixed
//! ```

use framelab::prelude::*;

fn main() -> std::process::ExitCode {
    framelab::register_mod("warning", in_every_sprites_draw);
    framelab::register_mod("warning-fixed", once_a_frame);
    framelab::main()
}

/// The loader's toll is paid for every sprite, though few are an enemy's.
fn in_every_sprites_draw(app: &mut App, me: ModId) {
    app.world_mut().hook::<HSpriteDraw>(me, |world, original, sprite| {
        flash_if_weak(world, sprite);
        Ok(original.call(world, sprite))
    });
}

/// The frame event comes before drawing, and is no hook.
fn once_a_frame(app: &mut App, _: ModId) {
    app.add_systems(ModFrame, |world: &mut World| {
        let mut parts = world.query_filtered::<&Children, With<Mob>>();
        let sprites: Vec<Entity> = parts.iter(world).flatten().copied().collect();
        sprites.into_iter().for_each(|sprite| flash_if_weak(world, sprite));
    });
}

fn flash_if_weak(world: &mut World, sprite: Entity) {
    let owner = world.get::<ChildOf>(sprite).map(|it| world.entity(it.parent()));
    let health = owner.filter(|it| it.contains::<Mob>()).and_then(|it| it.get::<Health>());
    if health.is_some_and(|it| it.life < it.full / 4.0)
        && let Some(mut sprite) = world.get_mut::<Sprite>(sprite)
    {
        sprite.flash = true;
    }
}
