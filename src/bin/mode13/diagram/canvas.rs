//! A paletted image of any size, and the rasteriser that draws shapes on it.
//!
//! Coordinates are in pixels, from the top left. A pixel's centre is at half-integers.

use std::ops::Range;
use std::path::Path;

use glam::{DVec2, dvec2};
use mode13::cli::save_png;
use mode13::internals::Area;
use mode13::{Angle, Colour, Palette, Screen, Vga};

use super::{Rgba, unit_vector};
use crate::Failure;

/// A mode 13h pixel's height over its width.
pub const ASPECT: f64 = 1.2;

pub struct Canvas {
    /// Palette indices, row by row.
    pixels: Vec<u8>,
    width: usize,
    palette: Palette,
    /// Nothing is drawn outside this.
    clip: Area,
    /// A cache of the nearest palette index to each of the 64³ colours.
    nearest: Vec<Option<u8>>,
}

impl Canvas {
    /// A 320×200 canvas.
    pub fn screen(palette: &Palette) -> Self {
        Self::new(Area::SCREEN, *palette)
    }

    /// A canvas whose palette is `colours`. The first of them is its background.
    pub fn image(width: i16, height: i16, colours: impl IntoIterator<Item = Rgba>) -> Self {
        let mut palette = Palette([Colour::BLACK; 256]);
        for (entry, colour) in palette.0.iter_mut().zip(colours) {
            let [red, green, blue] = colour.over([0; 3]);
            *entry = Colour::new(red, green, blue);
        }
        Self::new(Area::sized(0, 0, width, height), palette)
    }

    fn new(clip: Area, palette: Palette) -> Self {
        let width = clip.right as usize;
        let pixels = vec![0; width * clip.bottom as usize];
        Self { pixels, width, palette, clip, nearest: vec![None; 1 << 18] }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn clip(&self) -> Area {
        self.clip
    }

    /// A copy of a canvas that was made by [`Canvas::screen`].
    pub fn to_vga(&self) -> Box<Vga> {
        let mut vga = Box::<Vga>::default();
        vga.set_dac(0, &self.palette.0);
        self.pixels.chunks(self.width).enumerate().for_each(|(y, row)| vga.write(0, y, row));
        vga
    }

    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        Ok(save_png(&self.pixels, self.width, &self.palette, false, path)?)
    }

    /// Draws only within `area`.
    pub fn clipped<T>(&mut self, area: Area, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = area.within(outer).unwrap_or(Area::sized(0, 0, 0, 0));
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Sets a pixel to a palette index.
    pub fn set_index(&mut self, x: i16, y: i16, index: u8) {
        if contains_pixel(self.clip, (x, y)) {
            self.pixels[y as usize * self.width + x as usize] = index;
        }
    }

    /// Blends `colour` over a pixel, and stores the nearest colour that the palette has.
    pub fn plot(&mut self, x: i16, y: i16, colour: Rgba) {
        if !contains_pixel(self.clip, (x, y)) {
            return;
        }
        let pixel = &mut self.pixels[y as usize * self.width + x as usize];
        let [red, green, blue] = colour.over(self.palette.0[usize::from(*pixel)].channels());
        let key = usize::from(red) << 12 | usize::from(green) << 6 | usize::from(blue);
        *pixel = *self.nearest[key]
            .get_or_insert_with(|| self.palette.nearest(Colour::new(red, green, blue)));
    }

    /// Calls `shader` with the centre of each pixel between two corners, and plots what it returns.
    pub fn shade(&mut self, low: DVec2, high: DVec2, shader: impl Fn(DVec2) -> Option<Rgba>) {
        let Some(area) = area_between(low, high).within(self.clip) else { return };
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                if let Some(colour) = shader(dvec2(x.into(), y.into()) + 0.5) {
                    self.plot(x, y, colour);
                }
            }
        }
    }

    pub fn square(&mut self, centre: DVec2, side: f64, colour: Rgba) {
        self.fill(area_between(centre - side / 2.0, centre + side / 2.0), colour);
    }

    /// Fills between two radii. It is round where pixels are square, as in a chart.
    pub fn annulus(&mut self, centre: DVec2, radii: Range<f64>, colour: Rgba) {
        self.shade(centre - radii.end, centre + radii.end, |pixel| {
            radii.contains(&pixel.distance(centre)).then_some(colour)
        });
    }

    pub fn fill(&mut self, area: Area, colour: Rgba) {
        let Some(area) = area.within(self.clip) else { return };
        for y in area.top..area.bottom {
            (area.left..area.right).for_each(|x| self.plot(x, y, colour));
        }
    }

    /// Fills `area` with a part of another screen that has the same palette, scaled to fit.
    pub fn blit(&mut self, source: &Vga, part: Area, area: Area) {
        let scaled = |at: i16, [from, to]: [i16; 2], [low, high]: [i16; 2]| {
            low as usize
                + (2 * (at - from) as usize + 1) * (high - low) as usize
                    / (2 * (to - from) as usize)
        };
        for y in area.top..area.bottom {
            let row = &source.memory()[scaled(y, [area.top, area.bottom], [part.top, part.bottom])];
            for x in area.left..area.right {
                self.set_index(
                    x,
                    y,
                    row[scaled(x, [area.left, area.right], [part.left, part.right])],
                );
            }
        }
    }

    /// Draws a one-pixel border just outside `area`.
    pub fn outline(&mut self, area: Area, colour: Rgba) {
        let outer = area.grown(1);
        self.fill(Area { bottom: area.top, ..outer }, colour);
        self.fill(Area { top: area.bottom, ..outer }, colour);
        self.fill(Area { left: outer.left, right: area.left, ..area }, colour);
        self.fill(Area { left: area.right, right: outer.right, ..area }, colour);
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, colour: Rgba) {
        self.stroke([from, to], colour, |_| true);
    }

    /// Sweeps a square pen along a line. The squares overlap, so `colour` should be opaque.
    pub fn thick_line(&mut self, from: DVec2, to: DVec2, thickness: f64, colour: Rgba) {
        let steps = (to - from).abs().max_element().ceil().max(1.0);
        for step in 0..=steps as usize {
            self.square(from.lerp(to, step as f64 / steps), thickness, colour);
        }
    }

    pub fn dashed_line(&mut self, from: DVec2, to: DVec2, colour: Rgba) {
        self.stroke([from, to], colour, |along| along % 4 < 2);
    }

    /// A DDA line: one pixel for each step along the major axis, where `is_drawn` allows it.
    fn stroke(&mut self, [from, to]: [DVec2; 2], colour: Rgba, is_drawn: fn(i16) -> bool) {
        let major = usize::from((to.y - from.y).abs() > (to.x - from.x).abs());
        let limits = [[self.clip.left, self.clip.right], [self.clip.top, self.clip.bottom]][major];
        let (low, high) = (from[major].min(to[major]), from[major].max(to[major]));
        for along in (low.floor() as i16).max(limits[0])..=(high.floor() as i16).min(limits[1]) {
            let middle = (f64::from(along) + 0.5).clamp(low, high);
            let fraction =
                if low == high { 0.0 } else { (middle - from[major]) / (to[major] - from[major]) };
            let mut pixel = [along; 2];
            // The epsilon keeps a line that runs along a pixel boundary on one side of it.
            pixel[1 - major] = (from.lerp(to, fraction)[1 - major] + 1e-6).floor() as i16;
            if is_drawn(along) {
                self.plot(pixel[0], pixel[1], colour);
            }
        }
    }

    pub fn arrow(&mut self, from: DVec2, to: DVec2, colour: Rgba) {
        let back = (from - to).normalize_or_zero() * 4.0;
        self.line(from, to, colour);
        self.polygon(
            &[to - back / 4.0, to + back + back.perp() * 0.6, to + back - back.perp() * 0.6],
            colour,
        );
    }

    /// A scan-line fill, by the even-odd rule, of the pixels whose centres are inside.
    pub fn polygon(&mut self, corners: &[DVec2], colour: Rgba) {
        let (top, bottom) = corners.iter().fold((i16::MAX, i16::MIN), |(top, bottom), corner| {
            (top.min(corner.y.floor() as i16), bottom.max(corner.y.ceil() as i16))
        });
        for y in top.max(self.clip.top)..bottom.min(self.clip.bottom) {
            let middle = f64::from(y) + 0.5;
            let crossing =
                edges(corners).filter(|[from, to]| (from.y <= middle) != (to.y <= middle));
            let mut crossings = Vec::from_iter(crossing.map(|[from, to]| {
                (from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y)).round() as i16
            }));
            crossings.sort_unstable();
            for &[left, right] in crossings.as_chunks().0 {
                self.fill(Area { left, top: y, right, bottom: y + 1 }, colour);
            }
        }
    }

    /// A filled circle that is round on a mode 13h monitor. Its radius is in pixel widths.
    pub fn disc(&mut self, centre: DVec2, radius: f64, colour: Rgba) {
        self.polygon(&circle_vertices(centre.floor() + 0.5, radius), colour);
    }

    pub fn circle(&mut self, centre: DVec2, radius: f64, colour: Rgba) {
        edges(&circle_vertices(centre, radius)).for_each(|[from, to]| self.line(from, to, colour));
    }

    /// A disc with a dark rim, which marks an actor on a map.
    pub fn marker(&mut self, centre: DVec2, radius: f64, colour: Rgba) {
        self.disc(centre, radius + 1.2, Rgba::BLACK);
        self.disc(centre, radius, colour);
    }
}

/// The pixels whose centres are between two corners.
pub fn area_between(low: DVec2, high: DVec2) -> Area {
    let [low, high] = [low, high].map(DVec2::round);
    Area { left: low.x as i16, top: low.y as i16, right: high.x as i16, bottom: high.y as i16 }
}

pub fn contains_pixel(area: Area, (x, y): (i16, i16)) -> bool {
    (area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y)
}

/// The two ends of each side of a polygon.
pub fn edges(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

fn circle_vertices(centre: DVec2, radius: f64) -> [DVec2; 64] {
    let size = dvec2(radius, radius / ASPECT);
    std::array::from_fn(|step| centre + unit_vector(Angle::from_bits(step as u16 * 1024)) * size)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(draw: impl FnOnce(&mut Canvas)) -> Vec<String> {
        let mut canvas = Canvas::image(6, 3, [Rgba::BLACK, Rgba::TEXT]);
        draw(&mut canvas);
        let text = |row: &[u8]| row.iter().map(|&index| ['.', '#'][usize::from(index)]).collect();
        canvas.pixels.chunks(6).map(text).collect()
    }

    #[test]
    fn a_line_has_one_pixel_in_each_column_and_is_clipped() {
        let rows = drawn(|canvas| canvas.line(dvec2(-4.0, -2.0), dvec2(12.0, 6.0), Rgba::TEXT));
        assert_eq!(rows, ["##....", "..##..", "....##"]);
    }

    #[test]
    fn a_polygon_covers_the_pixels_whose_centres_are_inside() {
        let corners = [DVec2::ZERO, dvec2(6.0, 3.0), dvec2(0.0, 3.0)];
        let rows = drawn(|canvas| canvas.polygon(&corners, Rgba::TEXT));
        assert_eq!(rows, ["#.....", "###...", "#####."]);
    }
}
