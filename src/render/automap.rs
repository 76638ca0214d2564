//! Fills the view with the automap, in place of the level.

use crate::draw::strip::{STRIP_WIDTH, Strip};
use crate::draw::{Area, Canvas, DrawCommand, Paints, ViewSize};
use crate::probe::Probe;
use crate::vga::Screen;

#[inline(never)]
pub(super) fn draw<P: Probe>(
    strip: &mut Strip,
    view: ViewSize,
    paint_map: impl Fn(&mut Canvas, Area, &mut P),
    overlay: [&[DrawCommand]; 2],
    paints: Paints,
    screen: &mut impl Screen,
    probe: &mut P,
) {
    let view = Area::of_view(view);
    for left in (view.left..view.right).step_by(STRIP_WIDTH) {
        let area = Area { left, right: view.right.min(left + STRIP_WIDTH as i16), ..view };
        let mut canvas = Canvas { rows: &mut strip.0, area, paints };
        paint_map(&mut canvas, view, probe);
        overlay.into_iter().flatten().for_each(|command| command.paint(&mut canvas, probe));
        canvas.show(screen, probe);
    }
}
