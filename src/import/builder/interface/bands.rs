//! Stores a picture of the whole screen as bands of one colour, with the rest of its pixels over them.
//!
//! A picture of the screen takes 64 KiB. One whose sky and ground are flat takes a fraction of that.

use super::Compiler;
use crate::import::assets::picture::Picture;
use crate::pack::records::{Group, Reading, Widget, WidgetKind};

/// Each takes one of a page's draw commands.
const MAX_BANDS: usize = 20;

/// The commonest colour of each row, unless one has no pixels.
fn row_colours(picture: &Picture) -> Option<Vec<u8>> {
    let commonest = |row: &[Option<u8>]| {
        let mut uses = [0_usize; 256];
        row.iter().flatten().for_each(|&colour| uses[usize::from(colour)] += 1);
        row.iter().flatten().copied().max_by_key(|&colour| (uses[usize::from(colour)], colour))
    };
    picture.pixels().chunks_exact(picture.width).map(commonest).collect()
}

impl Compiler<'_> {
    /// Adds an opaque picture, in bands if it has few enough.
    pub(super) fn add_in_bands(&mut self, picture: &Picture, group: Group) {
        let is_banded = |colours: &Vec<u8>| colours.chunk_by(u8::eq).count() <= MAX_BANDS;
        let Some(colours) = row_colours(picture).filter(is_banded) else {
            return self.add_whole_picture(picture.clone(), group, 0);
        };
        let mut top = 0;
        for band in colours.chunk_by(u8::eq) {
            self.widgets.push(Widget {
                at: [0, top],
                content: [picture.width as u16, band.len() as u16],
                kind: WidgetKind::BOX,
                group,
                style: band[0],
                reading: Reading::ZERO,
            });
            top += band.len() as i16;
        }
        let rest = |x, y| picture.get(x, y).filter(|&colour| colour != colours[y]);
        self.add_whole_picture(Picture::from_fn(picture.width, picture.height, rest), group, 0);
    }
}
