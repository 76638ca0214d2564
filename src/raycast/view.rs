//! All that a frame shows, but for the map.

use mode13_palette::{Palette, ShadeTables};

use super::art::{Flat, SpriteImage, Texture};
use crate::draw::ViewSize;
use crate::math::{Cells, FieldOfView, Point, Pose};
use crate::render::Detail;

/// The eye, the art and the settings of one frame. It only borrows, so make one for each.
///
/// ```
/// use mode13::raycast::{Flat, Lighting, Sprite, SpriteImage, Texture, View};
/// use mode13::{Cells, FieldOfView, Palette, Point, Pose};
///
/// let textures = [Texture::from_fn(|_, _| 120)];
/// let flats = [Flat::from_fn(|x, y| 30 + ((x ^ y) / 8) as u8)];
/// let shades = Palette::DEFAULT.shade_tables(None);
/// let mut memory = [0; SpriteImage::MAX_BYTES];
/// let flame = SpriteImage::new(&[0, 245, 0], 3, 0, &mut memory)?;
///
/// let mut sprites = [Sprite::new(Point::centre_of(2, 0), &flame)];
/// sprites[0].glows = true;
/// let mut lighting = Lighting::new(&shades);
/// lighting.fade = Cells::lit("20");
///
/// let mut view = View::new(Pose::default(), &textures);
/// view.sprites = &sprites;
/// view.flats = &flats;
/// view.lighting = Some(lighting);
/// view.field_of_view = FieldOfView::WIDEST;
/// view.detail.half_rays = true;
/// # Ok::<(), mode13::raycast::RaycastError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// Anywhere on the map.
    pub eye: Pose,
    /// For walls and doors. There must be at least one.
    pub textures: &'a [Texture],
    /// In any order. At first there are none.
    pub sprites: &'a [Sprite<'a>],
    /// For floors and ceilings. With none, as at first, those have plain colours.
    pub flats: &'a [Flat],
    /// The colour of a plain floor.
    pub floor_colour: u8,
    /// The colour of a plain ceiling.
    pub ceiling_colour: u8,
    /// With `None`, as at first, everything has its own colours at any distance.
    pub lighting: Option<Lighting<'a>>,
    /// The frame sets the screen's DAC to this. At first it is [`Palette::DEFAULT`], and `None` leaves the
    /// DAC as it is.
    pub palette: Option<&'a Palette>,
    /// At first 60°.
    pub field_of_view: FieldOfView,
    /// At first the whole screen, in full detail. Pixels outside a smaller view are not written.
    pub detail: Detail,
    /// For a display whose pixels are square. At first they are a VGA's, 1.2 times as tall as wide.
    pub square_pixels: bool,
}

impl<'a> View<'a> {
    /// A view of textured walls, between a floor and a ceiling that are grey in the default palette.
    pub fn new(eye: Pose, textures: &'a [Texture]) -> Self {
        Self {
            eye,
            textures,
            sprites: &[],
            flats: &[],
            floor_colour: 12,
            ceiling_colour: 7,
            lighting: None,
            palette: Some(&Palette::DEFAULT),
            field_of_view: FieldOfView::default(),
            detail: Detail { view: ViewSize::FULL, ..Detail::default() },
            square_pixels: false,
        }
    }
}

/// A picture in a [`View`] that stands on the floor and always faces the screen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sprite<'a> {
    /// Where its middle is.
    pub position: Point,
    /// What it looks like.
    pub image: &'a SpriteImage<'a>,
    /// Whether it is always in full light.
    pub glows: bool,
}

impl<'a> Sprite<'a> {
    /// One that does not glow.
    pub const fn new(position: Point, image: &'a SpriteImage<'a>) -> Self {
        Self { position, image, glows: false }
    }
}

/// How a [`View`] is shaded. Darkness adds up, from 0 for full light to 255 for nearly black, and each 8
/// of it is one shade table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lighting<'a> {
    /// From [`Palette::shade_tables`], or your own, as for fog. Table 0 must change nothing.
    pub shades: &'a ShadeTables,
    /// The darkness that is everywhere. At first 0.
    pub darkness: u8,
    /// The darkness that each cell of depth adds: none at 0 or less. At first 12.
    pub fade: Cells,
    /// The darkness added to walls that face east or west, so that corners show. At first 24.
    pub side_darkness: u8,
}

impl<'a> Lighting<'a> {
    /// Light that fades to black at about 20 cells.
    pub const fn new(shades: &'a ShadeTables) -> Self {
        Self { shades, darkness: 0, fade: Cells::lit("12"), side_darkness: 24 }
    }
}
