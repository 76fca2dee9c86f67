//! A draw list as calls of pixman.
//!
//! Preparation is not timed: tiles are looked up, opaque images are marked as such, and each
//! mirrored or tinted sprite, light and line of text is made an image of its own.

use std::collections::HashMap;
use std::rc::Rc;

use framelab_render_soft::{
    Colour, DrawList, Image, Light, Op, Painter, Rect, SpriteDraw, TileLayer,
};
use pixman::{FormatCode, Operation, Repeat};

use crate::Result;
use crate::painting::Job;

type Bits = pixman::Image<'static, 'static>;

/// One pixman operation. `Rect` is its area on the screen, and the pair is the offset in its source.
enum Call {
    Draw(Operation, Rc<Bits>, Rect, (i32, i32)),
    Fill(Operation, Colour, Rect),
    /// Draws to the scratch picture.
    DrawScratch(Operation, Rc<Bits>, Rect, (i32, i32)),
    /// Moves a row of the screen this many pixels to the right, by way of the scratch picture.
    Shift(Rect, i32),
    /// Multiplies the screen by the scratch picture.
    Multiply(Rect),
}

/// A function that paints `job` with pixman. Fails unless pixman's pixels are the same as ours.
pub(crate) fn painter_of(job: &Job) -> Result<impl FnMut() + use<>> {
    let mut plan = Plan { job, calls: Vec::new(), images: HashMap::new() };
    plan.add_list()?;
    let (calls, mut expected) = (plan.calls, job.background());
    let mut pictures =
        [bits(&expected, FormatCode::A8R8G8B8)?, bits(&expected, FormatCode::A8R8G8B8)?];
    let white = pixman::Solid::new(Colour::WHITE.0)?;
    let paint = move |[screen, scratch]: &mut [Bits; 2]| {
        for call in &calls {
            match *call {
                Call::Draw(how, ref source, area, from) => draw(screen, how, source, area, from),
                Call::DrawScratch(how, ref source, area, from) => {
                    draw(scratch, how, source, area, from)
                }
                Call::Fill(how, colour, area) => {
                    let corners = pixman::Box32 {
                        x1: area.x,
                        y1: area.y,
                        x2: area.right(),
                        y2: area.bottom(),
                    };
                    _ = screen.fill_boxes(how, colour.0, &[corners]);
                }
                Call::Shift(row, by) => {
                    draw(scratch, Operation::Src, screen, row, (row.x, row.y));
                    let moved = Rect { x: row.x + by.max(0), width: row.width - by.abs(), ..row };
                    draw(screen, Operation::Src, scratch, moved, (moved.x - by, row.y));
                }
                Call::Multiply(Rect { width, height, .. }) => {
                    scratch.set_component_alpha(true);
                    screen.composite32(
                        Operation::InReverse,
                        &white,
                        Some(scratch),
                        (0, 0),
                        (0, 0),
                        (0, 0),
                        (width, height),
                    );
                }
            }
        }
    };
    paint(&mut pictures);
    job.paint(&mut Painter::default(), &mut expected);
    let mut painted = job.background();
    draw(&mut wrap(&mut painted)?, Operation::Src, &pictures[0], job.list.screen(), (0, 0));
    let differing = painted.pixels().iter().zip(expected.pixels()).filter(|(a, b)| a != b).count();
    if differing > 0 {
        return Err(format!("pixman's picture differs from ours in {differing} pixels").into());
    }
    Ok(move || paint(&mut pictures))
}

fn draw(
    target: &mut pixman::Image,
    how: Operation,
    source: &pixman::ImageRef,
    area: Rect,
    from: (i32, i32),
) {
    target.composite32(
        how,
        source,
        None,
        from,
        (0, 0),
        (area.x, area.y),
        (area.width, area.height),
    );
}

fn wrap(image: &mut Image) -> Result<pixman::Image<'_, 'static>> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels = bytemuck::cast_slice_mut(image.pixels_mut());
    Ok(pixman::Image::from_slice_mut(
        FormatCode::A8R8G8B8,
        width,
        height,
        pixels,
        4 * width,
        false,
    )?)
}

fn bits(image: &Image, format: FormatCode) -> Result<Bits> {
    let mut bits = Bits::new(format, image.width() as usize, image.height() as usize, true)?;
    let all = Rect::new(0, 0, image.width(), image.height());
    draw(&mut bits, Operation::Src, &*wrap(&mut image.clone())?, all, (0, 0));
    Ok(bits)
}

struct Plan<'a> {
    job: &'a Job,
    calls: Vec<Call>,
    /// Images keyed by their pixels, so that equal images share their memory.
    images: HashMap<Vec<Colour>, Rc<Bits>>,
}

impl Plan<'_> {
    fn add_list(&mut self) -> Result<()> {
        let (clear, steps, all_lights, all_text) = self.job.list.parts();
        if self.job.clears {
            self.calls.push(Call::Fill(Operation::Src, clear, self.job.list.screen()));
        }
        for (area, op) in steps {
            match op.clone() {
                Op::Sprite(sprite) => {
                    let moved = SpriteDraw { x: sprite.x - area.x, y: sprite.y - area.y, ..sprite };
                    self.add_image(
                        &self.painted(area, Colour::CLEAR, |list| {
                            list.sprite(&self.job.atlas, moved)
                        }),
                        area,
                    )?;
                }
                Op::Text { x, y, text, colour } => {
                    let write = |list: &mut DrawList| {
                        list.text(x - area.x, y - area.y, &all_text[text], colour)
                    };
                    self.add_image(&self.painted(area, Colour::CLEAR, write), area)?;
                }
                Op::Tiles { layer, scroll } => self.add_tiles(&layer, scroll, area)?,
                Op::Fill { colour } => self.calls.push(Call::Fill(Operation::Over, colour, area)),
                Op::Water { colour, top_phase } => self.add_water(area, colour, top_phase),
                Op::Light { ambient, lights } => {
                    self.add_light(area, ambient, &all_lights[lights])?
                }
            }
        }
        Ok(())
    }

    fn painted(&self, size: Rect, background: Colour, fill: impl FnOnce(&mut DrawList)) -> Image {
        let (mut list, mut image) = (DrawList::default(), Image::default());
        list.begin(size.width, size.height, background);
        fill(&mut list);
        Painter::default().paint(&list, &self.job.atlas, &mut image);
        image
    }

    fn add_image(&mut self, image: &Image, area: Rect) -> Result<()> {
        let is_opaque = image.pixels().iter().all(|pixel| pixel.alpha() == 255);
        let how = if is_opaque { Operation::Src } else { Operation::Over };
        let source = Rc::new(bits(image, FormatCode::A8R8G8B8)?);
        let key = [image.pixels(), &[Colour(image.width() as u32)]].concat();
        self.calls.push(Call::Draw(
            how,
            self.images.entry(key).or_insert(source).clone(),
            area,
            (0, 0),
        ));
        Ok(())
    }

    fn add_tiles(&mut self, layer: &TileLayer, scroll: (i32, i32), screen: Rect) -> Result<()> {
        let size = layer.tile_size();
        let cells = |scroll: i32, length: i32| {
            scroll.div_euclid(size)..=(scroll + length - 1).div_euclid(size)
        };
        for row in cells(scroll.1, screen.height) {
            for column in cells(scroll.0, screen.width) {
                let Some(tile) = layer.get(column, row).map(|it| self.job.atlas.image(it)) else {
                    continue;
                };
                let (x, y) = (column * size - scroll.0, row * size - scroll.1);
                self.add_image(
                    &tile,
                    Rect::new(x, y, tile.width().min(size), tile.height().min(size)),
                )?;
            }
        }
        Ok(())
    }

    fn add_water(&mut self, area: Rect, colour: Colour, top_phase: u32) {
        // To find how far water shifts each row, paint it over an image of column numbers.
        let mut ruler = Image::new(9, area.height);
        (0..).zip(ruler.pixels_mut()).for_each(|(index, pixel)| *pixel = Colour(index % 9));
        let mut list = DrawList::default();
        list.begin(9, area.height, Colour::CLEAR);
        list.water(list.screen(), Colour::CLEAR, top_phase);
        Painter::default().paint_over(&list, &self.job.atlas, &mut ruler);
        let sways = (0..area.height).map(|row| (area.y + row, 4 - ruler.get(4, row).0 as i32));
        let shifts = sways
            .filter(|&(_, by)| by != 0)
            .map(|(y, by)| Call::Shift(Rect { y, height: 1, ..area }, by));
        self.calls.extend(shifts.chain([Call::Fill(Operation::Over, colour, area)]));
    }

    fn add_light(&mut self, screen: Rect, ambient: Colour, lights: &[Light]) -> Result<()> {
        let mut level =
            bits(&Image::filled(1, 1, ambient.over(Colour::BLACK)), FormatCode::A8R8G8B8)?;
        level.set_repeat(Repeat::Normal);
        self.calls.push(Call::DrawScratch(Operation::Src, Rc::new(level), screen, (0, 0)));
        for &light in lights {
            let Light { x, y, radius, .. } = light;
            let area = Rect::new(x - radius, y - radius, 2 * radius, 2 * radius);
            let centred = Light { x: radius, y: radius, ..light };
            let glow =
                self.painted(area, Colour::WHITE, |list| list.light(Colour::BLACK, [centred]));
            self.calls.push(Call::DrawScratch(
                Operation::Add,
                Rc::new(bits(&glow, FormatCode::A8R8G8B8)?),
                area,
                (0, 0),
            ));
        }
        self.calls.push(Call::Multiply(screen));
        Ok(())
    }
}
