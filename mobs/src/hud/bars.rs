//! Life bars: the hero's, and one over each hurt enemy.

use bevy_ecs::prelude::*;
use framelab_render_soft::{Colour, Rect, Screen};
use glam::IVec2;

use super::panel::LIFE_FRAME;
use crate::state::{Body, HEALED_SHARE, Health, LevelClock, Mob, Nearby, TheHero, UsableItems};

const HERO_BAR: Rect = Rect::new(LIFE_FRAME.x + 2, LIFE_FRAME.y + 2, 124, 8);
const LIFE: Colour = Colour::rgb(88, 200, 110);
const HEALABLE: Colour = Colour::rgb(40, 84, 60);
const HIGHLIGHT: Colour = Colour::rgba(255, 255, 255, 70);
const ENEMY_LIFE: Colour = Colour::rgb(226, 72, 72);
const ENEMY_LOSS: Colour = Colour::rgba(10, 8, 16, 200);

fn filled(bar: Rect, share: f32) -> Rect {
    Rect { width: (bar.width as f32 * share.min(1.0)).ceil() as i32, ..bar }
}

pub(crate) fn draw_life(
    hero: Res<TheHero>,
    healths: Query<&Health>,
    usable: Res<UsableItems>,
    mut screen: ResMut<Screen>,
) {
    let Ok(share) = healths.get(hero.0).map(Health::share) else { return };
    if usable.previews_healing {
        screen.list.fill(filled(HERO_BAR, share + HEALED_SHARE), HEALABLE);
    }
    screen.list.fill(filled(HERO_BAR, share), LIFE);
    screen.list.fill(Rect { height: 2, ..filled(HERO_BAR, share) }, HIGHLIGHT);
}

pub(crate) fn draw_enemy_bars(
    nearby: Res<Nearby>,
    mobs: Query<(&Body, &Health), With<Mob>>,
    clock: Res<LevelClock>,
    mut screen: ResMut<Screen>,
) {
    let awake = nearby.awake.iter().filter_map(|&entity| mobs.get(entity).ok());
    for (body, health) in awake.filter(|(_, health)| health.share() < 1.0) {
        let feet = body.drawn_at(clock.drawn_fraction()).round().as_ivec2();
        let corner = feet - screen.scroll - IVec2::new(11, 57);
        let bar = Rect::new(corner.x, corner.y, 22, 2);
        screen.list.fill(bar, ENEMY_LOSS);
        screen.list.fill(filled(bar, health.share()), ENEMY_LIFE);
    }
}
