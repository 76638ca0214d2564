//! Sprites. A lump such as `TROOA2A8` is frame A of `TROO` from rotation 2, and mirrored from
//! rotation 8. Rotation 0 is for all eight, and 1 to 8 are in the order of an animation's
//! directions.

use std::collections::{BTreeSet, HashMap};

use super::{Address, WadArt};
use crate::draw::ViewSize;
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::frames::Frames;
use crate::import::assets::picture::Picture;
use crate::vga::WIDTH;

const DIRECTIONS: usize = 8;
const MAX_STEPS: usize = 32;
/// The most texels across or down an animation's box.
const MAX_SIDE: i32 = u8::MAX as i32;

/// Where Doom puts the origin of a weapon at rest, in a view above its status bar.
const HAND_ORIGIN: [i32; 2] = [1, 16];
const VIEW: [i32; 2] = [WIDTH as i32, ViewSize::LARGEST_WITH_BAR.height() as i32];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Rotation {
    lump: Address,
    is_mirrored: bool,
}

/// A frame from every direction.
type SpriteLayer = [Rotation; DIRECTIONS];

/// The rotations of each frame, by a sprite's four letters and the frame's one.
#[derive(Default)]
pub(super) struct Sprites(HashMap<[u8; 5], [Option<Rotation>; DIRECTIONS]>);

impl Sprites {
    pub fn add(&mut self, name: &str, lump: Address) {
        let Some((&[a, b, c, d], uses)) = name.as_bytes().split_first_chunk() else { return };
        for (&[frame, digit], is_mirrored) in uses.as_chunks().0.iter().zip([false, true]) {
            let directions = match digit {
                b'0' => 0..=DIRECTIONS - 1,
                b'1'..=b'8' => usize::from(digit - b'1')..=usize::from(digit - b'1'),
                _ => continue,
            };
            let rotations = self.0.entry([a, b, c, d, frame]).or_default();
            rotations[directions].fill(Some(Rotation { lump, is_mirrored }));
        }
    }

    /// The lumps that any frame shows.
    pub fn lumps(&self) -> BTreeSet<Address> {
        self.0.values().flatten().flatten().map(|rotation| rotation.lump).collect()
    }

    /// A rotation that is missing gets the first that is not.
    fn layer(&self, sprite: &str, frame: u8) -> Option<SpriteLayer> {
        let [a, b, c, d] = sprite.as_bytes().try_into().ok()?;
        let rotations = self.0.get(&[a, b, c, d, frame])?;
        let first = rotations.iter().find_map(|&rotation| rotation)?;
        Some(rotations.map(|rotation| rotation.unwrap_or(first)))
    }
}

/// A picture, and where its top left corner is from the origin.
type Placed = (Picture, [i32; 2]);

impl WadArt {
    /// The layers of each step that `word` names: `TROO:ABC` is three steps, `PISG:B+PISF:A` is one
    /// of two layers, `SKUL:K-` ends with one of none, and `:STKEYS0` is that lump.
    fn steps(&self, word: &str) -> Option<Vec<Vec<SpriteLayer>>> {
        let (under, over) = match word.split_once('+') {
            Some((under, over)) => (under, self.plain_steps(over)?.pop()?),
            None => (word, Vec::new()),
        };
        let mut steps = self.plain_steps(under)?;
        steps.iter_mut().for_each(|layers| layers.extend(&over));
        Some(steps)
    }

    /// Whether it has every frame that a `word` of an animation's name gives.
    pub fn has_frames(&self, word: &str) -> bool {
        self.steps(word).is_some()
    }

    fn plain_steps(&self, word: &str) -> Option<Vec<Vec<SpriteLayer>>> {
        let (sprite, frames) = word.split_once(':')?;
        if sprite.is_empty() {
            let lump = *self.loose.get(frames)?;
            return Some(vec![vec![[Rotation { lump, is_mirrored: false }; DIRECTIONS]]]);
        }
        let layers = |frame| match frame {
            b'-' => Some(Vec::new()),
            _ => Some(vec![self.sprites.layer(sprite, frame)?]),
        };
        frames.bytes().take(MAX_STEPS).map(layers).collect()
    }

    /// The frames of the steps that `words` name, if the WADs have them all.
    pub fn frames(&self, words: &[&str], is_in_hand: bool, budget: &ArtBudget) -> Option<Frames> {
        let steps = words.iter().take(MAX_STEPS).map(|word| self.steps(word));
        let mut steps = steps.collect::<Option<Vec<_>>>()?.concat();
        steps.truncate(MAX_STEPS);
        let turns =
            steps.iter().flatten().any(|layer| layer.iter().any(|other| *other != layer[0]));
        let directions = if turns { DIRECTIONS } else { 1 };

        let place = |Rotation { lump, is_mirrored }| -> Option<Placed> {
            let mut patch = self.patch(lump, budget)?;
            // Doom mirrors a picture where it is, and not about its origin.
            if is_mirrored {
                patch.picture.mirror();
            }
            Some((patch.picture, patch.origin.map(|offset| -offset)))
        };
        let frames = steps.iter().flat_map(|layers| {
            (0..directions)
                .map(|direction| layers.iter().map(|layer| place(layer[direction])).collect())
        });
        let frames: Vec<Vec<Placed>> = frames.collect::<Option<_>>()?;

        let (anchor, [left, right], [top, bottom]) = {
            let (across, down) = (extent(&frames, 0)?, extent(&frames, 1)?);
            if is_in_hand {
                box_in_hand(across, down)
            } else {
                ([0, 0], crop(across, 0), crop(down, 0))
            }
        };
        let (width, height) = ((right - left) as usize, (bottom - top) as usize);
        budget.spend(frames.len() * width * height)?;
        let compose = |layers: Vec<Placed>| {
            let mut picture = Picture::clear(width, height);
            layers.iter().for_each(|(layer, [x, y])| picture.draw(layer, [x - left, y - top]));
            picture
        };
        Some(Frames {
            pictures: frames.into_iter().map(compose).collect(),
            directions,
            anchor: [(anchor[0] - left).try_into().ok()?, (anchor[1] - top).try_into().ok()?],
        })
    }
}

/// Where all the pictures begin and end along an axis.
fn extent(frames: &[Vec<Placed>], axis: usize) -> Option<[i32; 2]> {
    let spans = frames.iter().flatten().map(|(picture, corner)| {
        [corner[axis], corner[axis] + [picture.width, picture.height][axis] as i32]
    });
    spans.reduce(|all, span| [all[0].min(span[0]), all[1].max(span[1])])
}

/// As much of a span as a box can hold, as near to `middle` as can be.
fn crop([start, end]: [i32; 2], middle: i32) -> [i32; 2] {
    let length = (end - start).clamp(1, MAX_SIDE);
    let start = (middle - length / 2).min(end - length).max(start);
    [start, start + length]
}

/// The anchor and the spans of a weapon's box, which holds only what is in view and ends at the
/// bottom of the view.
fn box_in_hand([left, right]: [i32; 2], [top, _]: [i32; 2]) -> ([i32; 2], [i32; 2], [i32; 2]) {
    let [first_column, first_row] = HAND_ORIGIN.map(|offset| -offset);
    let (middle, foot) = (first_column + VIEW[0] / 2, first_row + VIEW[1]);
    let across = crop([left.max(first_column), right.min(first_column + VIEW[0])], middle);
    ([middle, foot], across, [top.clamp(first_row, foot - 1), foot])
}
