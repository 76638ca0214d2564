//! What each kind of work would cost on an 80286.
//!
//! Each recipe lists the 16-bit instructions that one pass of the engine's loop would need if it
//! were written by hand for that processor. A 32-bit addition is two of them, and a 32-bit multiply
//! or divide is spelt out in 16-bit parts. Cycles are the best case that the data sheets give.
//! The lengths of the recipes are checked against the DOS program, by `cargo xtask dosbox`.

use mode13::Work;

const REGISTER: f64 = 2.0;
/// Arithmetic with an operand in memory.
const MEMORY: f64 = 7.0;
const LOAD: f64 = 5.0;
const STORE: f64 = 3.0;
/// Seven, and one for the first byte of what it jumps to.
const JUMP: f64 = 8.0;
const NO_JUMP: f64 = 3.0;
/// A shift by two, which stands for all short shifts. Longer ones are moves of bytes.
const SHIFT: f64 = 7.0;
const MUL: f64 = 21.0;
const DIV: f64 = 22.0;
/// Half a word of `REP STOSW` and of `REP MOVSW`.
const FILL_BYTE: f64 = 1.5;
const COPY_BYTE: f64 = 2.0;

/// How many of each instruction.
type Recipe = &'static [(u16, f64)];

#[deny(clippy::wildcard_enum_match_arm, reason = "each kind of work needs a recipe")]
const fn recipe(work: Work) -> Recipe {
    match work {
        // Signs, distances to the first lines and the cell's index; then the face and its compare.
        Work::Ray => {
            &[(40, REGISTER), (10, MEMORY), (22, LOAD), (18, STORE), (5, JUMP), (5, NO_JUMP)]
        }
        // Test the error; add to it, the distance and the index; test the bounds and the cell.
        Work::RayStep => &[(6, REGISTER), (2, MEMORY), (1, LOAD), (1, JUMP), (2, NO_JUMP)],
        // Step the ray, clamp the texel, store the record; later load it and find the rows.
        Work::Column => &[
            (22, REGISTER),
            (6, MEMORY),
            (8, LOAD),
            (8, STORE),
            (2, SHIFT),
            (2, JUMP),
            (5, NO_JUMP),
        ],
        // For two texels: a 32-bit step and an index, one load and two stores. There is no loop.
        Work::WallTexel => &[(3, REGISTER), (1, LOAD / 2.0), (1, STORE)],
        Work::FloorRow => &[(14, REGISTER), (4, MEMORY), (8, LOAD), (2, STORE), (2, JUMP)],
        // The cell, its patch, the square, the shade table and two textures.
        Work::FloorSquare => &[
            (12, REGISTER),
            (2, MEMORY),
            (10, LOAD),
            (2, STORE),
            (2, SHIFT),
            (1, JUMP),
            (1, NO_JUMP),
        ],
        // For two texels: two 32-bit steps, the index, the tests for the square's and the span's
        // ends, and a pointer; two loads and stores; loop. Its pointers do not all fit in registers.
        Work::FloorTexel => &[
            (7, REGISTER),
            (1, SHIFT / 2.0),
            (3, LOAD),
            (1, STORE),
            (1, NO_JUMP / 2.0),
            (1, JUMP / 2.0),
        ],
        Work::Scan => &[(8, REGISTER), (3, MEMORY), (4, LOAD), (1, JUMP), (2, NO_JUMP)],
        // Three 16-by-32-bit products for its rows and its first texel, and their clamps.
        Work::SpritePost => {
            &[(6, MUL), (20, REGISTER), (6, LOAD), (2, SHIFT), (1, JUMP), (4, NO_JUMP)]
        }
        Work::SpriteTexel => &[(5, REGISTER), (1, LOAD), (1, STORE), (1, NO_JUMP), (1, JUMP)],
        // The table's address, and `XLAT`.
        Work::Shade => &[(2, LOAD)],
        Work::OverlayPixel => &[(2, REGISTER), (1, STORE), (1, NO_JUMP), (1, JUMP)],
        Work::StripFill | Work::VideoFill => &[(1, FILL_BYTE)],
        Work::VideoCopy => &[(1, COPY_BYTE)],
        // Two pointers and a count, the start of the `REP`, and the loop.
        Work::VideoRun => &[(3, REGISTER), (5, LOAD), (1, JUMP)],
        Work::DacColour => &[(3, LOAD)],
        // A bearing, a step, a slide along each axis past the cells that it sweeps, and its stride.
        Work::Actor => &[
            (480, REGISTER),
            (240, MEMORY),
            (240, LOAD),
            (120, STORE),
            (120, JUMP),
            (120, NO_JUMP),
        ],
        // From the queue, and then the bounds, the content and the distance of four neighbours.
        Work::FloodCell => {
            &[(28, REGISTER), (8, MEMORY), (8, LOAD), (3, STORE), (5, JUMP), (12, NO_JUMP)]
        }
        Work::Multiply16 => &[(1, MUL), (1, REGISTER)],
        // Four partial products, their sums, and a shift of the result.
        Work::Multiply32 => &[(4, MUL), (12, REGISTER), (2, SHIFT)],
        // Long division in two 16-bit digits: normalise, then guess, multiply back and correct each.
        Work::Divide32 => {
            &[(2, DIV), (4, MUL), (24, REGISTER), (6, SHIFT), (2, JUMP), (4, NO_JUMP)]
        }
        Work::Tic
        | Work::Turn
        | Work::Look
        | Work::Think
        | Work::Body
        | Work::Crossing
        | Work::Divide64
        | Work::Block
        | Work::Line
        | Work::Trace
        | Work::Partition
        | Work::Frame
        | Work::Strip
        | Work::Face
        | Work::Sprite
        | Work::Node
        | Work::Seg
        | Work::Drawseg
        | Work::Edge
        | Work::SegColumn
        | Work::Span => &[(40, LOAD)],
        Work::SegTexel | Work::SpanTexel => &[(6, LOAD)],
        _ => unreachable!(),
    }
}

/// Best-case cycles for one piece of `work`.
#[inline]
pub fn cycles(work: Work) -> f64 {
    recipe(work).iter().map(|&(count, cycles)| f64::from(count) * cycles).sum()
}

/// Bytes that one piece of `work` sends over the bus to the VGA card.
#[inline]
pub fn bus_bytes(work: Work) -> f64 {
    match work {
        Work::VideoCopy | Work::VideoFill => 1.0,
        Work::DacColour => 3.0,
        _ => 0.0,
    }
}

/// The parts into which a frame's time is divided for the user.
pub const PARTS: [&str; 6] =
    ["rays, arithmetic", "walls", "floors", "sprites", "strip, text", "video bus"];

/// The part whose amount is bytes, and not cycles.
pub const BUS: usize = PARTS.len() - 1;

/// Which of the [`PARTS`] `work` belongs to. Shading goes with what was counted just before it.
#[inline]
pub fn part(work: Work, last: usize) -> usize {
    match work {
        Work::Shade => last,
        Work::WallTexel => 1,
        Work::FloorRow | Work::FloorSquare | Work::FloorTexel => 2,
        Work::SpritePost | Work::SpriteTexel => 3,
        Work::OverlayPixel
        | Work::StripFill
        | Work::VideoRun
        | Work::VideoCopy
        | Work::VideoFill => 4,
        _ => 0,
    }
}
