//! The HUD's sprites: where each one is, and what it shows.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_art::Clip;
use framelab_render_soft::{Colour, RegionId, Sprite};
use glam::IVec2;

use crate::look;
use crate::state::{
    Flask, Gallery, Health, Item, LevelClock, Progress, TheHero, UsableItems, VIEW_SIZE, layers,
};

pub(super) const LIFE_FRAME: IVec2 = IVec2::new(24, VIEW_SIZE.y - 20);
pub(super) const MAP_FRAME: IVec2 = IVec2::new(VIEW_SIZE.x - 108, 8);
const SLOTS: IVec2 = IVec2::new(10, VIEW_SIZE.y - 54);
const SLOT_PITCH: IVec2 = IVec2::new(32, 0);
const DIGIT_PITCH: IVec2 = IVec2::new(7, 0);
const COLON: usize = 10;
const DIMMED: Colour = Colour::rgb(90, 90, 100);

#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Life,
    Drinks,
    Gold,
    Cells,
    Minutes,
    Seconds,
}

/// A sprite of the HUD that changes.
#[derive(Component)]
pub(super) enum Readout {
    /// One digit of a number that has `width` digits. `place` counts from the left.
    Digit {
        number: Number,
        place: u32,
        width: u32,
        glyphs: Arc<Clip>,
    },
    Item {
        item: Item,
        icon: RegionId,
        lock: RegionId,
    },
    Flask,
}

pub(super) fn spawn_sprites(mut panel: Panel) {
    panel.icon("hud.heart", LIFE_FRAME + IVec2::new(-14, 1));
    panel.icon("hud.life_frame", LIFE_FRAME);
    panel.digits(Number::Life, 3, LIFE_FRAME + IVec2::new(132, 1));

    let [sword, bow, bomb, flask] = [0, 1, 2, 3].map(|index| {
        panel.icon("hud.slot", SLOTS + SLOT_PITCH * index);
        SLOTS + SLOT_PITCH * index + 2
    });
    panel.icon("hud.sword", sword);
    for (item, name, at) in [(Item::Bow, "hud.bow", bow), (Item::Bomb, "hud.bomb", bomb)] {
        let [picture, lock] = [name, "hud.lock"].map(|name| panel.region(name));
        panel.icon(name, at).insert(Readout::Item { item, icon: picture, lock });
    }
    panel.icon("hud.flask", flask).insert(Readout::Flask);
    panel.digits(Number::Drinks, 1, flask + IVec2::new(18, 15));

    let counters = IVec2::new(VIEW_SIZE.x - 104, VIEW_SIZE.y - 19);
    panel.icon("hud.cell", counters);
    panel.digits(Number::Cells, 3, counters + IVec2::new(13, 0));
    panel.icon("hud.gold", counters + IVec2::new(46, 0));
    panel.digits(Number::Gold, 5, counters + IVec2::new(59, 0));

    panel.icon("hud.map_frame", MAP_FRAME);
    let clock = MAP_FRAME + IVec2::new(51, 64);
    panel.icon("hud.clock", clock);
    panel.digits(Number::Minutes, 2, clock + IVec2::new(13, 0));
    let colon = panel.gallery.clip("hud.digits").frames[COLON];
    panel.sprite(colon, clock + IVec2::new(27, 0));
    panel.digits(Number::Seconds, 2, clock + IVec2::new(34, 0));
}

/// Spawns sprites at places on the screen.
#[derive(SystemParam)]
pub(super) struct Panel<'w, 's> {
    gallery: ResMut<'w, Gallery>,
    commands: Commands<'w, 's>,
}

impl Panel<'_, '_> {
    fn region(&mut self, name: &str) -> RegionId {
        self.gallery.clip(name).frame_at(0.0)
    }

    fn sprite(&mut self, region: RegionId, at: IVec2) -> EntityCommands<'_> {
        let mut entity = self.commands.spawn_empty();
        entity.queue(look::insert_sprite(region, layers::HUD, at, |it| it.on_screen = true));
        entity
    }

    fn icon(&mut self, name: &str, at: IVec2) -> EntityCommands<'_> {
        let region = self.region(name);
        self.sprite(region, at)
    }

    fn digits(&mut self, number: Number, width: u32, at: IVec2) {
        let glyphs = self.gallery.clip("hud.digits");
        for place in 0..width {
            let readout = Readout::Digit { number, place, width, glyphs: glyphs.clone() };
            self.sprite(glyphs.frames[0], at + DIGIT_PITCH * place as i32).insert(readout);
        }
    }
}

pub(super) fn show_readouts(
    mut readouts: Query<(&mut Sprite, &Readout)>,
    usable: Res<UsableItems>,
    progress: Res<Progress>,
    clock: Res<LevelClock>,
    hero: Res<TheHero>,
    heroes: Query<(&Health, &Flask)>,
) {
    let Ok((health, flask)) = heroes.get(hero.0) else { return };
    let seconds = clock.elapsed.seconds() as u32;
    for (mut sprite, readout) in &mut readouts {
        match *readout {
            Readout::Flask => {
                sprite.tint = if usable.flask_is_lit { Colour::WHITE } else { DIMMED }
            }
            Readout::Item { item, icon, lock } => {
                sprite.region = if usable.is_unlocked[item as usize] { icon } else { lock };
            }
            Readout::Digit { number, place, width, ref glyphs } => {
                let (value, least_width) = match number {
                    Number::Life => (health.life.ceil() as u32, 1),
                    Number::Drinks => (flask.charges, 1),
                    Number::Gold => (progress.gold, 1),
                    Number::Cells => (progress.cells, 1),
                    Number::Minutes => (seconds / 60, width),
                    Number::Seconds => (seconds % 60, width),
                };
                let digit = digit_at(value.min(10_u32.pow(width) - 1), least_width, place);
                sprite.visible = digit.is_some();
                sprite.region = glyphs.frames[digit.unwrap_or_default() as usize];
            }
        }
    }
}

/// The digit in `place`, from the left, when `value` is written in at least `least_width` digits.
fn digit_at(value: u32, least_width: u32, place: u32) -> Option<u32> {
    let width = value.checked_ilog10().map_or(1, |log| log + 1).max(least_width);
    Some(value / 10_u32.pow(width.checked_sub(place + 1)?) % 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_from_the_left() {
        let written = |value, least| [0, 1, 2].map(|place| digit_at(value, least, place));
        assert_eq!(written(0, 1), [Some(0), None, None]);
        assert_eq!(written(7, 2), [Some(0), Some(7), None]);
        assert_eq!(written(205, 1), [Some(2), Some(0), Some(5)]);
    }
}
