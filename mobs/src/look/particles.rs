//! Particles: sparks, shards and flames, drawn as one batch that bypasses `HSprite.draw`.

use bevy_ecs::prelude::*;
use framelab_render_soft::{Rect, Screen};
use framelab_sim::ProcessTime;

use crate::state::Particles;

pub(crate) fn move_particles(mut particles: ResMut<Particles>, time: Res<ProcessTime>) {
    let dt = time.dt.seconds() as f32;
    particles.live.retain_mut(|particle| {
        particle.velocity.y += particle.gravity * dt;
        particle.at += particle.velocity * dt;
        particle.seconds_left -= dt;
        particle.seconds_left > 0.0
    });
}

pub(crate) fn draw_particles(particles: Res<Particles>, mut screen: ResMut<Screen>) {
    for particle in &particles.live {
        // A particle shrinks as its time runs out.
        let size = 1 + (particle.seconds_left * 10.0).min(2.0) as i32;
        let corner = particle.at.as_ivec2().saturating_sub(screen.scroll + size / 2);
        screen.list.fill(Rect::new(corner.x, corner.y, size, size), particle.colour);
    }
}
