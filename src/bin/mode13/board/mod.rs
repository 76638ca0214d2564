//! A 320×200 screen to draw diagrams on, for the lab and the X-ray. Unlike the engine it overdraws,
//! reads its pixels back and uses floats.

mod chalk;
#[cfg(test)]
pub mod golden;
mod plan;
pub mod regions;
mod text;
pub mod watch;

pub use chalk::Chalk;
use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::{Angle, Colour, Palette, Screen, Vga};
pub use plan::{Plan, heading, place, point};
pub use text::width;

/// A pixel's height over its width.
pub const ASPECT: f64 = 1.2;

pub struct Board {
    pub vga: Box<Vga>,
    /// Nothing is drawn outside this.
    pub clip: Area,
    /// The DAC's nearest entry to each of the 64³ colours that has been asked for.
    nearest: Vec<Option<u8>>,
}

impl Board {
    pub fn new(palette: &Palette) -> Self {
        let mut vga = Box::<Vga>::default();
        vga.set_dac(0, &palette.0);
        Self { vga, clip: Area::SCREEN, nearest: vec![None; 1 << 18] }
    }

    /// Draws only within `area`.
    pub fn within<T>(&mut self, area: Area, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = area.within(outer).unwrap_or(Area::sized(0, 0, 0, 0));
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Sets a pixel to an entry of the DAC.
    pub fn put(&mut self, x: i16, y: i16, index: u8) {
        if holds(self.clip, (x, y)) {
            self.vga.write(x as usize, y as usize, &[index]);
        }
    }

    pub fn dot(&mut self, x: i16, y: i16, chalk: Chalk) {
        if !holds(self.clip, (x, y)) {
            return;
        }
        let dac = self.vga.dac();
        let under = dac.0[usize::from(self.vga.memory()[y as usize][x as usize])];
        let [red, green, blue] = chalk.over(under.channels());
        let key = usize::from(red) << 12 | usize::from(green) << 6 | usize::from(blue);
        let index =
            *self.nearest[key].get_or_insert_with(|| dac.nearest(Colour::new(red, green, blue)));
        self.put(x, y, index);
    }

    pub fn fill(&mut self, area: Area, chalk: Chalk) {
        let Some(area) = area.within(self.clip) else { return };
        for y in area.top..area.bottom {
            (area.left..area.right).for_each(|x| self.dot(x, y, chalk));
        }
    }

    /// Fills `area` with a part of another screen that has the same palette, scaled to fit.
    pub fn copy(&mut self, source: &Vga, part: Area, area: Area) {
        let scaled = |at: i16, [from, to]: [i16; 2], [low, high]: [i16; 2]| {
            low as usize
                + (2 * (at - from) as usize + 1) * (high - low) as usize
                    / (2 * (to - from) as usize)
        };
        for y in area.top..area.bottom {
            let row = &source.memory()[scaled(y, [area.top, area.bottom], [part.top, part.bottom])];
            for x in area.left..area.right {
                self.put(x, y, row[scaled(x, [area.left, area.right], [part.left, part.right])]);
            }
        }
    }

    /// Draws round the outside of `area`.
    pub fn frame(&mut self, area: Area, chalk: Chalk) {
        let outer = area.grown(1);
        self.fill(Area { bottom: area.top, ..outer }, chalk);
        self.fill(Area { top: area.bottom, ..outer }, chalk);
        self.fill(Area { left: outer.left, right: area.left, ..area }, chalk);
        self.fill(Area { left: area.right, right: outer.right, ..area }, chalk);
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, chalk: Chalk) {
        self.stroke([from, to], chalk, |_| true);
    }

    pub fn dashes(&mut self, from: DVec2, to: DVec2, chalk: Chalk) {
        self.stroke([from, to], chalk, |along| along % 4 < 2);
    }

    /// A dot for each pixel along the longer axis, where `is_drawn` says.
    fn stroke(&mut self, [from, to]: [DVec2; 2], chalk: Chalk, is_drawn: fn(i16) -> bool) {
        let long = usize::from((to.y - from.y).abs() > (to.x - from.x).abs());
        let limits = [[self.clip.left, self.clip.right], [self.clip.top, self.clip.bottom]][long];
        let (low, high) = (from[long].min(to[long]), from[long].max(to[long]));
        for along in (low.floor() as i16).max(limits[0])..=(high.floor() as i16).min(limits[1]) {
            let middle = (f64::from(along) + 0.5).clamp(low, high);
            let share =
                if low == high { 0.0 } else { (middle - from[long]) / (to[long] - from[long]) };
            let mut pixel = [along; 2];
            // The hair keeps a line that is on the edge of a pixel to one side of it.
            pixel[1 - long] = (from.lerp(to, share)[1 - long] + 1e-6).floor() as i16;
            if is_drawn(along) {
                self.dot(pixel[0], pixel[1], chalk);
            }
        }
    }

    pub fn arrow(&mut self, from: DVec2, to: DVec2, chalk: Chalk) {
        let back = (from - to).normalize_or_zero() * 4.0;
        self.line(from, to, chalk);
        self.polygon(
            &[to - back / 4.0, to + back + back.perp() * 0.6, to + back - back.perp() * 0.6],
            chalk,
        );
    }

    /// Fills the pixels whose centres are inside.
    pub fn polygon(&mut self, corners: &[DVec2], chalk: Chalk) {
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
                self.fill(Area { left, top: y, right, bottom: y + 1 }, chalk);
            }
        }
    }

    /// It is round on the monitor. Its radius is in pixels' widths.
    pub fn disc(&mut self, centre: DVec2, radius: f64, chalk: Chalk) {
        self.polygon(&circle(centre.floor() + 0.5, radius), chalk);
    }

    pub fn ring(&mut self, centre: DVec2, radius: f64, chalk: Chalk) {
        edges(&circle(centre, radius)).for_each(|[from, to]| self.line(from, to, chalk));
    }

    /// Somebody on a plan: a disc with a dark rim.
    pub fn token(&mut self, centre: DVec2, radius: f64, chalk: Chalk) {
        self.disc(centre, radius + 1.2, Chalk::BLACK);
        self.disc(centre, radius, chalk);
    }
}

pub fn holds(area: Area, (x, y): (i16, i16)) -> bool {
    (area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y)
}

/// The two ends of each side of a polygon.
pub fn edges(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

fn circle(centre: DVec2, radius: f64) -> [DVec2; 64] {
    let size = dvec2(radius, radius / ASPECT);
    std::array::from_fn(|step| centre + heading(Angle::from_bits(step as u16 * 1024)) * size)
}
