//! Instrumentation: the engine counts its work through a [`Probe`], for the cost model and the X-ray.

use crate::math::Point;

/// A kind of work. Each is one pass of a loop, or one costly instruction outside the loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// A ray's DDA is set up, and its hit is identified.
    Ray,
    /// The DDA steps into the next cell.
    RayStep,
    /// A column of the view is measured and made ready to draw.
    Column,
    /// A texel of a wall goes into the strip.
    WallTexel,
    /// The same, in a wall of a whole height whose scaler is in a table.
    TabledTexel,
    /// A row of floor and its mirror row of ceiling are made ready.
    FloorRow,
    /// A row of floor enters another square of light.
    FloorSquare,
    /// A texel of floor or ceiling goes into the strip.
    FloorTexel,
    /// An item of a list, such as a thing or a door, is put to a quick test.
    Scan,
    /// A run of opaque texels in a sprite is made ready.
    SpritePost,
    /// A texel of a sprite goes into the strip.
    SpriteTexel,
    /// A texel goes through a shade table.
    Shade,
    /// A pixel of text, or of the panel behind it, goes into the strip.
    OverlayPixel,
    /// A byte of the strip is filled with a flat colour.
    StripFill,
    /// A run of pixels is handed to the screen.
    VideoRun,
    /// A byte is copied to video memory.
    VideoCopy,
    /// A byte of video memory is filled with a flat colour.
    VideoFill,
    /// A colour is written to the DAC.
    DacColour,
    /// A noise, or the search for a route, spreads to one more cell.
    FloodCell,
    /// The player, a monster or a projectile takes a step.
    Actor,
    /// A 16-bit by 16-bit multiplication.
    Multiply16,
    /// A 32-bit by 32-bit multiplication.
    Multiply32,
    /// A division of up to 64 bits by 32, with a 32-bit result.
    Divide32,
    /// The part of a tic that is always the same.
    Tic,
    /// A monster, a projectile, a door, a pushwall, a mover or a light takes its turn in a tic.
    Turn,
    /// A monster that is near the player tests the distance and its view cone.
    Look,
    /// A monster that is not idle chooses what to do, and where to face.
    Think,
    /// A body that has moved is fitted into a sector map.
    Body,
    /// A trace or a box comes to a cell of a grid, or to a square of the blockmap.
    Block,
    /// A line is tested against a trace or a box.
    Line,
    /// A line has an end on each side of a trace. If they cross, its opening is looked at.
    Crossing,
    /// A division of 64 bits by 64.
    Divide64,
    /// A trace or a box is set up, to go through a grid or the blockmap.
    Trace,
    /// A point is tested against a node's partition line, to find its sector.
    Partition,
    /// The part of a frame that is always the same.
    Frame,
    /// The part of a strip that is always the same.
    Strip,
    /// A run of columns on one face of a grid is set up.
    Face,
    /// The shade table of a column of a lit grid is worked out.
    WallLight,
    /// A run of a grid's columns that show the same texels is made ready to draw.
    WallRun,
    /// The scaler is entered for a column of a grid's wall.
    WallColumn,
    /// A texel is stored once more, for a pixel beside its own.
    Store,
    /// The light along a face of a grid is looked up.
    FaceLight,
    /// The line on the map that a row of floor shows is worked out, once in a frame.
    FloorLine,
    /// A row of floor enters another cell, and looks up its flats.
    FloorCell,
    /// A sprite of a grid is found to show, and is lit and sorted.
    Billboard,
    /// A draw command is tested against a strip, or against what the screen shows.
    Command,
    /// A letter of text is made ready to paint.
    Letter,
    /// A column of the view is measured for fast walls.
    FastColumn,
    /// The part of a sprite that is in one strip is made ready.
    SpritePart,
    /// A column of a sprite's texels is found.
    SpriteColumn,
    /// A sprite is projected.
    Sprite,
    /// The BSP traversal comes to a node, and tests a bounding box.
    Node,
    /// A seg is tested against the frustum.
    Seg,
    /// A seg is projected, and its tiers and planes are chosen.
    Drawseg,
    /// An edge of a seg is found in one column, and the clip range or a visplane is updated.
    Edge,
    /// A column of a seg's tier, or of the sky, is made ready to draw.
    SegColumn,
    /// A shaded texel of a seg or of the sky goes into the strip.
    SegTexel,
    /// A span of a visplane is made ready to draw.
    Span,
    /// A shaded texel of a span goes into the strip.
    SpanTexel,
    /// A span of a visplane is filled with a flat colour, apart from its bytes.
    FlatSpan,
    /// A visplane is made ready to draw.
    Visplane,
    /// The top or the bottom of a seg's tier is projected.
    SegEdge,
    /// The texture of a seg's tier, or of a masked midtexture, is found and pegged.
    Tier,
    /// A ray's depth, texture column and light on a seg are found.
    SegHit,
    /// A texel of a masked midtexture is tested, and goes into the strip unless it is clear.
    MaskedTexel,
    /// An entity is transformed into the view of a sector map.
    Vissprite,
    /// A row of the strip is doubled in width, for half the rays.
    WideRow,
}

/// Where work is being done.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the variants say what their fields are")]
pub enum Note {
    /// The ray of a column, counted from the left, is cast.
    Ray(usize),
    /// A ray enters the cell at a column and a row.
    Cell(i32, i32),
    /// A traversal of the BSP tree begins.
    Walk,
    /// It comes to a node.
    Node(usize),
    /// It comes to a subsector.
    Subsector(usize),
    /// A noise is made, which carries for so many cells.
    Noise { source: Point, loudness: u8 },
}

/// Receives the engine's account of its work, as the work is done.
///
/// `()` is the probe that listens to nothing and costs nothing.
pub trait Probe {
    /// Whether the counts matter. If so the engine keeps to its portable code, whose work they
    /// describe.
    const LISTENING: bool = true;

    /// `work` has been done `times` times. Work for the screen is reported just before the call
    /// to the [`Screen`](crate::Screen).
    fn count(&mut self, work: Work, times: usize);

    /// For the X-ray. Like the rest of `internals`, it may change in any release.
    #[doc(hidden)]
    #[inline(always)]
    fn note(&mut self, _note: impl FnOnce() -> Note) {}
}

impl Probe for () {
    const LISTENING: bool = false;

    #[inline(always)]
    fn count(&mut self, _: Work, _: usize) {}
}
