use framelab_mobs::VIEW_SIZE;
use framelab_render_soft::Rect;

use super::MAX_COORDINATE;
use super::canvas::Shape;
use crate::binding::{Colour, Text, bindings};

bindings! {
    /// Drawing over the game, for one frame, in the screen's pixels. A colour is `0xRRGGBB`, white if it
    /// is left out, and an opacity is from 0 to 1. Pixels are billed like the game's own.
    mod Gui;

    /// Fills a rectangle.
    fn rect(stack, x: f32, y: f32, width: f32, height: f32, colour: Option<Colour>, opacity: Option<f32>) {
        let shape = Shape::Rect(Rect::new(pixel(x), pixel(y), pixel(width).max(0), pixel(height).max(0)));
        stack.with_world(|_| stack.script.canvas.borrow_mut().add(shape, Colour::with_opacity(colour, opacity)))??
    }

    /// Writes a line of ASCII, with its top left corner at `x`, `y`. A character is 6 x 8 pixels. A number
    /// is written with at most two decimals, and allocates no string.
    fn text(stack, x: f32, y: f32, text: Text, colour: Option<Colour>) {
        let (at, colour) = ([x, y].map(pixel).into(), Colour::with_opacity(colour, None));
        stack.with_world(|_| stack.script.canvas.borrow_mut().add_text(at, text, colour))??
    }

    /// The screen's width and height.
    fn size(_) -> [i64; 2] {
        VIEW_SIZE.to_array().map(i64::from)
    }
}

fn pixel(length: f32) -> i32 {
    f64::from(length).clamp(-MAX_COORDINATE, MAX_COORDINATE).round() as i32
}
