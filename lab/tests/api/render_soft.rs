//! `framelab::render_soft`.

use std::fmt::Debug;
use std::hash::Hash;

use framelab::bevy_ecs::prelude::{Component, World};
use framelab::glam::IVec2;
use framelab::render_soft::*;
use framelab::sim::*;

use super::returned::*;

const _: fn() = || {
    implements!(Colour: Copy, Debug, Default, Eq, Hash, Send, Sync);
    fields!(Colour { 0: u32 });
    let _: Colour = Colour::CLEAR;
    let _: Colour = Colour::BLACK;
    let _: Colour = Colour::WHITE;
    let _: fn(u8, u8, u8) -> Colour = Colour::rgb;
    let _: fn(u8, u8, u8, u8) -> Colour = Colour::rgba;
    let _: fn([u8; 4]) -> Colour = Colour::from_channels;
    let _: fn(Colour) -> [u8; 4] = Colour::channels;
    let _: fn(Colour) -> u8 = Colour::alpha;
    let _: fn(Colour, u8) -> Colour = Colour::faded;
    let _: fn(Colour, Colour) -> Colour = Colour::multiply;
    let _: fn(Colour, Colour) -> Colour = Colour::over;
    let _: fn(Colour, Colour) -> Colour = Colour::saturating_add;

    implements!(HSpriteDraw: Debug, HookPoint);
    let _ = HSpriteDraw;

    implements!(Layer: Copy, Debug, Ord, Send, Sync);
    fields!(Layer { 0: u8 });

    implements!(Sprite: Component, Copy, Debug);
    fields!(
        Sprite {
            region: RegionId,
            position: IVec2,
            on_screen: bool,
            layer: Layer,
            visible: bool,
            mirrored: bool,
            tint: Colour,
            flash: bool
        },
        ..
    );
    let _: fn(&mut World, RegionId, Layer, IVec2) -> Sprite = Sprite::new;

    implements!(Colour: bytemuck::Pod);
};
