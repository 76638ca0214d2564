//! What each kind of work costs: in the DOS program's instructions, and in an 80286's cycles.
//!
//! The instructions were counted in the 386's code, and `cargo xtask dosbox` checks that they predict its
//! frame rates. For the 286, a renderer's loop has a recipe: the 16-bit instructions that one pass would
//! need if it were written by hand. All other code is charged by its 386 instructions, with its wide multiplies
//! and divides spelt out in 16-bit parts. Cycles are the best case that the data sheets give.

use mode13::Work;

const REGISTER: f64 = 2.0;
/// Arithmetic with an operand in memory.
const MEMORY: f64 = 7.0;
const LOAD: f64 = 5.0;
const STORE: f64 = 3.0;
/// A shift by two, which stands for all short shifts. Longer ones are moves of bytes.
const SHIFT: f64 = 7.0;
/// Seven, and one for the first byte of what it jumps to.
const JUMP: f64 = 8.0;
const NO_JUMP: f64 = 3.0;
const MUL: f64 = 21.0;
const DIV: f64 = 22.0;
/// Half a word of `REP STOSW` and of `REP MOVSW`.
const FILL_BYTE: f64 = 1.5;
const COPY_BYTE: f64 = 2.0;

/// Four partial products, their sums, and a shift of the result.
const WIDE_MUL: f64 = 4.0 * MUL + 12.0 * REGISTER + 2.0 * SHIFT;
/// Long division in two 16-bit digits: normalise, then guess, multiply back and correct each.
const WIDE_DIV: f64 =
    2.0 * DIV + 4.0 * MUL + 24.0 * REGISTER + 6.0 * SHIFT + 2.0 * JUMP + 4.0 * NO_JUMP;

/// An instruction of the 386's ordinary code, in the proportions that it has. About half of them work on
/// 32 bits, and take the 286 two.
const ORDINARY: f64 = 1.5
    * (0.44 * REGISTER + 0.1 * MEMORY + 0.2 * LOAD + 0.14 * STORE + 0.05 * JUMP + 0.07 * NO_JUMP);

#[derive(Clone, Copy)]
struct Cost {
    instructions: f64,
    cycles: f64,
}

/// Ordinary code, of which some instructions are 32-bit multiplies and divides.
const fn code(instructions: u16, multiplies: u8, divides: u8) -> Cost {
    let instructions = instructions as f64;
    let wide = multiplies as f64 * WIDE_MUL + divides as f64 * WIDE_DIV;
    Cost { instructions, cycles: instructions * ORDINARY + wide }
}

/// The cycles of so many of each instruction, in the order of the constants above.
const fn mix(counts: [u8; 7]) -> f64 {
    let [register, memory, load, store, shift, jump, no_jump] = counts;
    register as f64 * REGISTER
        + memory as f64 * MEMORY
        + load as f64 * LOAD
        + store as f64 * STORE
        + shift as f64 * SHIFT
        + jump as f64 * JUMP
        + no_jump as f64 * NO_JUMP
}

/// A pass of a loop: its instructions on the 386, and its recipe for the 286.
const fn pass(instructions: f64, cycles: f64) -> Cost {
    Cost { instructions, cycles }
}

#[deny(clippy::wildcard_enum_match_arm, reason = "each kind of work needs a cost")]
#[inline(always)]
const fn cost(work: Work) -> Cost {
    match work {
        // With the shell's and the timer's part.
        Work::Tic => code(800, 4, 0),
        Work::Turn => code(66, 0, 0),
        Work::Look => code(240, 9, 0),
        Work::Think => code(300, 1, 1),
        Work::Actor => code(360, 9, 0),
        Work::Body => code(690, 4, 0),
        Work::Trace => code(170, 3, 0),
        Work::Block => code(48, 0, 0),
        Work::Line => code(56, 4, 0),
        Work::Crossing => code(120, 4, 0),
        Work::Partition => code(36, 2, 0),
        Work::FloodCell => code(220, 0, 0),
        Work::Scan => code(14, 0, 0),
        Work::Multiply16 => pass(3.0, MUL + REGISTER),
        Work::Multiply32 => pass(4.0, WIDE_MUL),
        Work::Divide32 => pass(4.0, WIDE_DIV),
        Work::Divide64 => code(86, 1, 2),

        Work::Frame => code(2500, 4, 0),
        Work::Strip => code(330, 0, 0),
        Work::Ray => code(300, 2, 0),
        // Test the error; add to it, the distance and the index; test the bounds and the cell.
        Work::RayStep => pass(9.0, mix([6, 2, 1, 0, 0, 1, 2])),
        Work::Face => code(130, 4, 0),
        // Step the ray; divide for the depth and the rows; multiply for the texels and the step; store.
        Work::Column => pass(72.0, mix([22, 6, 4, 8, 2, 1, 5]) + 2.0 * (WIDE_DIV + WIDE_MUL)),
        // The same, but its three quotients have 16 bits.
        Work::FastColumn => pass(47.0, mix([18, 4, 4, 8, 3, 1, 4]) + 3.0 * DIV),
        Work::FaceLight => code(780, 0, 0),
        // Blend two squares, add the depth's darkness, and clamp.
        Work::WallLight => pass(24.0, mix([8, 2, 3, 1, 3, 1, 1]) + 2.0 * MUL),
        Work::WallRun => code(150, 0, 0),
        // Its texels and its table, the place of its outermost row, and the jump into the scaler.
        Work::WallColumn => pass(50.0, mix([12, 1, 9, 1, 3, 2, 3]) + 2.0 * MUL),
        // For two texels: a 32-bit step and an index, one load and two stores. There is no loop.
        Work::WallTexel => pass(2.5, 3.0 * REGISTER + LOAD / 2.0 + STORE),
        Work::TabledTexel => pass(2.0, LOAD + STORE),
        // The table's address, and `XLAT`.
        Work::Shade => pass(2.0, 2.0 * LOAD),
        Work::Store => pass(1.0, STORE),
        Work::FloorLine => code(55, 4, 0),
        // Load its line, and multiply the step for the place of its first ray.
        Work::FloorRow => pass(55.0, mix([14, 4, 8, 4, 1, 2, 2]) + 4.0 * MUL),
        Work::FloorCell => code(25, 0, 0),
        // On each axis, the rays to the square's edge. Then its shade table, and two jumps into the kernels.
        Work::FloorSquare => pass(135.0, mix([30, 4, 10, 4, 7, 3, 5]) + 2.0 * DIV),
        // For two texels: two 32-bit steps and an index, which is stored and loaded. Then for each a load,
        // `XLAT` and a store. There is no loop.
        Work::FloorTexel => pass(6.0, 3.0 * REGISTER + 2.5 * LOAD + 1.5 * STORE),

        Work::Node => code(83, 7, 0),
        Work::Seg => code(55, 6, 0),
        Work::Drawseg => code(600, 20, 2),
        Work::SegEdge => code(265, 7, 0),
        Work::Tier => code(220, 8, 0),
        // Step the row; clamp it to the clip range; store it, or flip two bits of a visplane.
        Work::Edge => pass(26.0, mix([10, 3, 4, 3, 0, 1, 4])),
        Work::SegHit => code(85, 10, 1),
        Work::SegColumn => code(145, 1, 0),
        // A 32-bit step and an index, a load, `XLAT` and a store; and a share of a loop.
        Work::SegTexel => pass(5.7, mix([3, 0, 2, 1, 0, 0, 0]) + JUMP / 8.0),
        Work::MaskedTexel => pass(10.0, mix([5, 0, 2, 1, 0, 1, 1])),
        Work::Visplane => code(275, 10, 1),
        Work::Span => code(190, 10, 0),
        Work::FlatSpan => code(70, 1, 0),
        // Two 32-bit steps and an index, a load, `XLAT` and a store; and half of a loop.
        Work::SpanTexel => pass(8.0, mix([7, 0, 2, 1, 0, 0, 0]) + JUMP / 2.0),
        Work::Vissprite => code(70, 6, 0),
        // Sixteen times `LODSB`, a move and `STOSW`.
        Work::WideRow => pass(35.0, mix([18, 0, 16, 16, 0, 1, 0])),

        Work::Sprite => code(150, 6, 0),
        Work::Billboard => code(250, 4, 0),
        Work::SpritePart => code(120, 1, 0),
        Work::SpriteColumn => code(85, 0, 0),
        // Three 16-by-32-bit products for its rows and its first texel, and their clamps.
        Work::SpritePost => pass(120.0, mix([30, 2, 10, 2, 2, 3, 6]) + 6.0 * MUL),
        // A 32-bit step, the test for the post's end, a load, `XLAT` and a store; and half of a loop.
        Work::SpriteTexel => pass(9.0, 4.0 * REGISTER + 2.0 * LOAD + STORE + NO_JUMP + JUMP / 2.0),

        Work::Command => code(110, 0, 0),
        Work::Letter => code(70, 0, 0),
        Work::OverlayPixel => pass(3.6, 2.0 * LOAD + STORE + JUMP / 4.0),
        Work::StripFill => pass(0.5, FILL_BYTE),
        Work::VideoFill => pass(0.37, FILL_BYTE),
        Work::VideoCopy => pass(0.25, COPY_BYTE),
        // Two pointers and a count, the start of the `REP`, and the loop.
        Work::VideoRun => pass(4.0, 3.0 * REGISTER + 5.0 * LOAD + JUMP),
        Work::DacColour => pass(40.0, 3.0 * LOAD),
        _ => unreachable!(),
    }
}

/// Best-case cycles on the 286 for one piece of `work`.
#[inline(always)]
pub fn cycles(work: Work) -> f64 {
    cost(work).cycles
}

/// The DOS program's instructions for one piece of `work`.
#[allow(dead_code, reason = "`cargo xtask dosbox` shares this file")]
pub fn instructions(work: Work) -> f64 {
    cost(work).instructions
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

/// Which of the [`PARTS`] `work` belongs to. A shade or a store goes with what was counted just before it.
#[inline]
pub fn part(work: Work, last: usize) -> usize {
    match work {
        Work::Shade | Work::Store => last,
        Work::WallRun | Work::WallColumn | Work::WallTexel | Work::TabledTexel => 1,
        Work::SegColumn | Work::SegTexel | Work::MaskedTexel => 1,
        Work::Visplane | Work::Span | Work::FlatSpan | Work::SpanTexel => 2,
        Work::FloorLine
        | Work::FloorRow
        | Work::FloorCell
        | Work::FloorSquare
        | Work::FloorTexel => 2,
        Work::SpritePart | Work::SpriteColumn | Work::SpritePost | Work::SpriteTexel => 3,
        Work::Command
        | Work::Letter
        | Work::OverlayPixel
        | Work::StripFill
        | Work::WideRow
        | Work::VideoRun
        | Work::VideoCopy
        | Work::VideoFill => 4,
        _ => 0,
    }
}
