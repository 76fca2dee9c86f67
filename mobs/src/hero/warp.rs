//! Moving the hero at once: to a teleport, or to the entrance.

use bevy_ecs::prelude::*;

use crate::state::{Body, Camera, CurrentLevel, Health, Hero, Position, Progress, TheHero};

/// Puts the hero at `position`, and the camera with him.
pub(crate) fn warp(
    In(position): In<Position>,
    hero: Res<TheHero>,
    mut heroes: Query<(&mut Hero, &mut Body)>,
    mut camera: ResMut<Camera>,
) {
    if let Ok((mut hero, mut body)) = heroes.get_mut(hero.0) {
        hero.warp(&mut body, position);
    }
    camera.cut_to(position.pixels());
}

/// Death only sends the hero back to the entrance, so that the run can go on being measured.
pub(crate) fn revive(
    hero: Res<TheHero>,
    mut healths: Query<&mut Health>,
    level: Res<CurrentLevel>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    progress.deaths += 1;
    if let Ok(mut health) = healths.get_mut(hero.0) {
        health.heal(1.0);
    }
    commands.run_system_cached_with(warp, Position::standing_in(level.0.entrance));
}
