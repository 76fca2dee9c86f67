//! Props that are built into a level: doors, switches, teleports, lecterns and the exit.

use framelab_render_soft::{Colour, Rect};
use glam::vec2;

use crate::brush::palette::{
    AZURE, AZURE_LIGHT, BONE, CRIMSON, FIRE, FIRELIGHT, GOLD, INK, IRON, MOSS, STEEL, STONE, WOOD,
};
use crate::brush::{Canvas, Ramp, cycle, heading, mix, roll, wave};
use crate::clip::{ClipWriter, Timing};

/// Doors have no hue of their own, so that a tint can say which lock they have.
const DOOR_GREY: Ramp = Ramp::from_hex([0x444444, 0x808080, 0xb4b4b4, 0xdadada, 0xffffff]);

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.still("prop.door.shut", door(0));
    writer.still("prop.door.open", door(56));
    writer.still("prop.switch.up", switch(-122.0, CRIMSON));
    writer.still("prop.switch.down", switch(-24.0, MOSS));
    writer.still("prop.teleport.off", teleport_ring(STONE.deep));
    let clip = writer.animation("prop.teleport.on", Timing::Loop(10.0), cycle(6).map(teleport));
    clip.glowing((0, -30), 110, AZURE_LIGHT);
    writer.still("prop.lore", lectern()).glowing((0, -26), 52, FIRELIGHT.faded(170));
    writer.still("prop.exit", exit()).glowing((0, -30), 120, FIRELIGHT);
}

/// A portcullis, `raised` pixels into the ceiling.
fn door(raised: i32) -> Canvas {
    let mut canvas = Canvas::standing(24, 72);
    canvas.rect(-9, -72, 18, 72, INK.faded(70));
    for x in [-8, -2, 4] {
        canvas.block(x, -72 - raised, 4, 67, DOOR_GREY);
        canvas.stamp(x, -5 - raised, "3221 .31. .21.", &[DOOR_GREY]);
    }
    for y in [-58, -38, -14] {
        canvas.block(-9, y - raised, 18, 4, DOOR_GREY.dimmed());
        for x in [-7, -1, 5] {
            canvas.dot(x, y + 1 - raised, DOOR_GREY.shine);
        }
    }
    canvas.ball(vec2(0.0, (-36 - raised) as f32), vec2(6.0, 6.0), DOOR_GREY.brightened());
    canvas.stamp(-2, -39 - raised, ".##. #### .##. .##. .##.", &[]);
    canvas.block(-11, -72, 22, 7, DOOR_GREY.dimmed());
    canvas.block(-11, -2, 22, 2, DOOR_GREY.dimmed());
    canvas.outlined()
}

fn switch(angle: f32, knob: Ramp) -> Canvas {
    let mut canvas = Canvas::standing(44, 30);
    let hub = vec2(0.0, -6.0);
    let tip = hub + heading(angle) * 16.0;
    canvas.limb((hub, 1.3), (tip, 1.1), STEEL);
    canvas.ball(tip, vec2(3.2, 3.2), knob.brightened());
    canvas.ball(hub + vec2(0.0, 2.0), vec2(6.0, 6.0), IRON);
    canvas.ball(hub, vec2(1.6, 1.6), GOLD);
    canvas.block(-9, -4, 18, 4, STONE);
    canvas.outlined()
}

fn teleport_ring(runes: Colour) -> Canvas {
    let mut canvas = Canvas::standing(48, 60);
    let on_ring = |step: i32| vec2(0.0, -31.0) + heading(step as f32 * 22.5) * vec2(16.0, 23.0);
    for step in 0..16 {
        canvas.limb((on_ring(step), 3.4), (on_ring(step + 1), 3.4), STONE);
    }
    for rune in (0..16).step_by(2).map(|step| on_ring(step).round()) {
        canvas.rect(rune.x as i32 - 1, rune.y as i32 - 1, 2, 3, runes);
    }
    canvas.block(-13, -8, 26, 4, STONE);
    canvas.block(-19, -4, 38, 4, STONE);
    canvas.outlined()
}

fn teleport(phase: f32) -> Canvas {
    let mut canvas = teleport_ring(AZURE.light);
    canvas.oval(vec2(0.0, -31.0), vec2(12.5, 19.5), |offset| {
        let turn = libm::atan2f(offset.y, offset.x) / std::f32::consts::TAU;
        let swirl = wave(2.0 * turn + 1.4 * offset.length() + phase);
        AZURE.tone((4.4 - 3.2 * offset.length() + 0.9 * swirl) as i32).faded(235)
    });
    canvas
}

fn lectern() -> Canvas {
    const BOOK: &str = "
        ..33443..34433..
        .34444432444443.
        .31111432411113.
        3444444323444443
        3111144323411113
        3333333212333333
        bccccccbdbcccccb
        ........d.......
        ........c.......";
    let mut canvas = Canvas::standing(24, 32);
    canvas.block(-2, -20, 4, 18, WOOD);
    canvas.block(-4, -12, 8, 2, WOOD);
    canvas.block(-7, -3, 14, 3, WOOD);
    canvas.block(-9, -22, 18, 3, WOOD);
    canvas.stamp(-8, -29, BOOK, &[BONE, CRIMSON]);
    canvas.outlined()
}

/// A doorway with stairs that climb towards daylight.
fn exit() -> Canvas {
    let mut canvas = Canvas::standing(56, 74);
    let frame = Rect::new(-24, -70, 48, 70);
    canvas.arch_stones(frame, 7, STONE.brightened());
    canvas.arch(frame, 7..24, |x, y, inside| {
        let step = -y / 5;
        match () {
            () if inside < 9 => STONE.deep,
            () if step < 6 && x.abs() < 18 - step => {
                let tread = if -y % 5 == 4 { FIRE.light } else { STONE.shade };
                mix(tread, FIRE.base, step * 11)
            }
            () => mix(FIRE.base, FIRE.shine, ((inside - 9 + roll(x, y, 60, 2)) / 3 * 30).min(100)),
        }
    });
    canvas.block(-4, -72, 8, 10, GOLD);
    for x in [-26, 16] {
        canvas.block(x, -7, 10, 7, STONE.brightened());
    }
    canvas.outlined()
}
