//! The program's own text. Like a monitor's display of its settings it is added at presentation, so
//! it takes none of the modelled machine's time, and does not tear.

use mode13::cli::legible;
use mode13::internals::records::Inks;
use mode13::internals::{Area, DrawCommand, Ink, LINE_HEIGHT, paint, text_width, wrap};
use mode13::{HEIGHT, Vga, WIDTH};

use crate::budget::measure::{CONVENTIONAL_LIMIT, FrameCost, Memory, STATE_LIMIT};
use crate::pc::costs::PARTS;
use crate::pc::{Cpu, Monitor, Picture};

/// The colours of [`INKS`]. Index 0 is transparent.
const COLOURS: [u32; 7] = [0, 0xe8_e4d8, 0xff_ca40, 0xf0_4030, 0x00_0000, 0x20_283c, 0x50_607c];
const INKS: Inks = Inks { text: 1, accent: 2, warning: 3, shadow: 4, panel: 5, edge: 6 };
const BEAM_COLOUR: u32 = 0xc0_ffd0;

/// A list of draw commands, each with the text that it draws.
#[derive(Default, PartialEq, Eq)]
pub struct Overlay {
    commands: Vec<(DrawCommand<'static>, String)>,
    /// Where the machine's label is, and its opacity.
    label: Option<(Area, u8)>,
}

impl Overlay {
    fn block(&mut self, area: Area, ink: Ink) {
        self.commands.push((DrawCommand::Block { area, ink }, String::new()));
    }

    /// Returns where the text ends.
    fn text(&mut self, left: i16, top: i16, ink: Ink, text: &str) -> i16 {
        self.commands.push((DrawCommand::Text { left, top, ink, text: "" }, text.into()));
        left + text_width(text)
    }

    fn ending_at(&mut self, right: i16, top: i16, ink: Ink, text: &str) -> i16 {
        self.text(right - text_width(text), top, ink, text);
        right - text_width(text)
    }

    fn panel(&mut self, area: Area) {
        for (margin, ink) in [(2, Ink::Shadow), (1, Ink::Edge), (0, Ink::Panel)] {
            self.block(area.grown(margin), ink);
        }
    }

    pub fn notice(&mut self, text: &str) {
        self.block(Area::sized(0, 0, text_width(text) + 4, LINE_HEIGHT + 2), Ink::Shadow);
        self.text(2, 2, Ink::Text, text);
    }

    /// A line in the lower left corner of `view`.
    pub fn footnote(&mut self, view: Area, text: &str) {
        let top = view.bottom - LINE_HEIGHT - 1;
        self.block(Area::sized(view.left, top, text_width(text) + 4, LINE_HEIGHT + 1), Ink::Shadow);
        self.text(view.left + 2, top + 2, Ink::Text, text);
    }

    /// Shows why `--watch` could not reload the level.
    pub fn reload_error(&mut self, message: &str) {
        const AREA: Area = Area { left: 8, top: 18, right: 312, bottom: 18 };
        const MOST_LINES: usize = 8;
        // The whole path is on the terminal, and would leave no room here.
        let file_end = message.find(": ").unwrap_or(0);
        let message = legible(
            &message[message[..file_end].rfind(['/', '\\']).map_or(0, |slash| slash + 1)..],
        );
        let lines = Vec::from_iter(wrap(&message, AREA.right - AREA.left).take(MOST_LINES));
        self.panel(
            Area { bottom: AREA.top + (1 + lines.len() as i16) * LINE_HEIGHT, ..AREA }.grown(3),
        );
        let title = "Not reloaded. This is the last level that was good.";
        self.text(AREA.left, AREA.top, Ink::Warning, title);
        for (number, line) in (1..).zip(lines) {
            self.text(AREA.left, AREA.top + number * LINE_HEIGHT + 1, Ink::Text, line);
        }
    }

    /// Names the machine, and what the turbo key would make it. Its `opacity` is in 255ths.
    pub fn machine(&mut self, cpu: Cpu, machine: Cpu, opacity: u8) {
        if opacity > 0 {
            let other = if cpu == Cpu::Turbo { machine } else { Cpu::Turbo };
            let advice = format!("  Backspace+T: {}", other.name());
            let left = self.ending_at(Area::SCREEN.right - 2, 2, Ink::Text, &advice);
            let left = self.ending_at(left, 2, Ink::Accent, cpu.name());
            self.label = Some((Area { left, bottom: LINE_HEIGHT + 2, ..Area::SCREEN }, opacity));
        }
    }

    /// In 255ths.
    fn opacity_at(&self, x: usize, y: usize) -> u8 {
        let pixel = Area::sized(x as i16, y as i16, 1, 1);
        self.label.filter(|(area, _)| area.holds(pixel)).map_or(u8::MAX, |(_, opacity)| opacity)
    }

    /// What `frame` costs on `machine`. `shown` is the rate at which frames are really appearing.
    pub fn budget(&mut self, machine: Cpu, shown: Option<f64>, frame: &FrameCost, memory: Memory) {
        const AREA: Area = Area { left: 6, top: 6, right: 136, bottom: 6 + 11 * LINE_HEIGHT };
        const BAR_LEFT: i16 = AREA.left + 72;
        let parts = frame.meter.parts(machine.speed_or_limitless());
        let total: f64 = parts.iter().sum();
        let kib = |bytes: usize| bytes.div_ceil(1024);
        let ink = |fits| if fits { Ink::Text } else { Ink::Warning };
        let size =
            |bytes, limit| (format!("{}/{} KiB", kib(bytes), kib(limit)), ink(bytes <= limit));
        let rate = (format!("{:.0} fps", shown.unwrap_or(1.0 / total)), Ink::Accent);
        let title = format!("Modelled {}", machine.name());

        let mut lines =
            vec![(&*title, rate), ("this frame", (format!("{:.0} ms", total * 1e3), Ink::Accent))];
        lines.extend(
            PARTS
                .iter()
                .zip(parts)
                .map(|(&part, time)| (part, (format!("{:.0}", time * 1e3), Ink::Text))),
        );
        lines.push(("state, stack", size(memory.state(), STATE_LIMIT)));
        lines.push(("with the pack", size(memory.total(), CONVENTIONAL_LIMIT)));
        lines.push((
            "writes to a pixel",
            (frame.most_writes.to_string(), ink(frame.most_writes <= 1)),
        ));
        self.panel(AREA.grown(3));
        for (line, (name, (value, ink))) in (0..).zip(lines) {
            self.text(AREA.left, AREA.top + line * LINE_HEIGHT, ink, name);
            self.ending_at(AREA.right, AREA.top + line * LINE_HEIGHT, ink, &value);
        }
        for (line, time) in (2..).zip(parts) {
            let top = AREA.top + line * LINE_HEIGHT + 1;
            let length = (time / total * 44.0).ceil() as i16;
            self.block(Area::sized(BAR_LEFT, top, length, 5), Ink::Accent);
        }
    }
}

/// The colour `over` on the colour `under`, with an `opacity` in 255ths.
fn blend(under: u32, over: u32, opacity: u8) -> u32 {
    let [under, over] = [under, over].map(|colour| colour.to_le_bytes().map(u32::from));
    let opacity = u32::from(opacity);
    let mix = |byte: usize| (over[byte] * opacity + under[byte] * (255 - opacity)) / 255;
    u32::from_le_bytes(std::array::from_fn(|byte| mix(byte) as u8))
}

/// Composites the overlay onto the monitor's picture.
pub struct Compositor {
    pub picture: Box<Picture>,
    pub has_scan_lines: bool,
    overlay: Overlay,
    /// The overlay, painted in [`INKS`].
    stencil: Box<[[u8; WIDTH]; HEIGHT]>,
    beam: Option<usize>,
    /// A picture that is shown instead of the monitor's, such as the X-ray.
    replacement: Option<Box<Picture>>,
}

impl Compositor {
    pub fn new() -> Self {
        let stencil = Box::new([[0; WIDTH]; HEIGHT]);
        Self {
            picture: Picture::black(),
            has_scan_lines: false,
            overlay: Overlay::default(),
            stencil,
            beam: None,
            replacement: None,
        }
    }

    /// Returns whether the picture has changed. `beam` is a scan line to highlight, and
    /// `replacement` a screen to show instead of the monitor's.
    pub fn compose(
        &mut self,
        monitor: &mut Monitor,
        replacement: Option<&Vga>,
        overlay: Overlay,
        beam: Option<usize>,
        scan_lines: bool,
    ) -> bool {
        let is_new_text = overlay != self.overlay;
        let is_new_style = (beam, scan_lines) != (self.beam, self.has_scan_lines);
        let is_new_replacement = match replacement {
            Some(vga) => self.replacement.get_or_insert_with(Picture::black).show(vga),
            None => self.replacement.take().is_some(),
        };
        if !(std::mem::take(&mut monitor.has_changed)
            || is_new_replacement
            || is_new_text
            || is_new_style)
        {
            return false;
        }
        (self.overlay, self.beam, self.has_scan_lines) = (overlay, beam, scan_lines);
        if is_new_text {
            let commands = self.overlay.commands.iter().map(|(command, text)| match *command {
                DrawCommand::Text { left, top, ink, .. } => {
                    DrawCommand::Text { left, top, ink, text }
                }
                block => block,
            });
            self.stencil.as_flattened_mut().fill(0);
            paint(&Vec::from_iter(commands), &INKS, &mut self.stencil);
        }
        let under = self.replacement.as_ref().unwrap_or(&monitor.picture);
        for (line, (shown, scanned)) in self.picture.0.iter_mut().zip(&under.0).enumerate() {
            *shown = if beam == Some(line) { [BEAM_COLOUR; WIDTH] } else { *scanned };
            let inks = &self.stencil[line / 2];
            if *inks != [0; WIDTH] {
                for (x, &ink) in inks.iter().enumerate().filter(|(_, ink)| **ink != 0) {
                    let opacity = self.overlay.opacity_at(x, line / 2);
                    shown[x] = blend(shown[x], COLOURS[usize::from(ink)], opacity);
                }
            }
        }
        true
    }
}
