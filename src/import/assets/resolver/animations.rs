//! Resolves animations: the frames of things, of weapons in the hand and of the interface.
//!
//! In the part of a name before `|`, these words hold for whichever art is found:
//!
//! | Word | Meaning |
//! |---|---|
//! | `tics=8` | Each step shows for so long |
//! | `glows`, `shadowy` | The flags of an [`Animation`] |
//! | `hangs=68` | Its anchor is at the ceiling, so many units above a WAD sprite's origin |
//! | `fits=16` | As an icon, it is shrunk if need be to so many texels each way |

use fixed::types::U0F16;
use mode13_palette::Colour;

use super::{AssetResolver, SourceArt, colour_named, parts};
use crate::import::assets::frames::{Frames, IN_HAND, frame_size};
use crate::import::assets::picture::Picture;
use crate::import::assets::vswap::Vswap;
use crate::import::error::Error;
use crate::import::rules::{AssetNames, POSTURES};
use crate::pack::records::{Animation, Posture, TEXTURE_SIZE};

/// A weapon with this span has a texel to a pixel in the largest view above the status bar.
const FULL_SPAN: u16 = 168;

const MAX_STEPS: usize = 16;
const USUAL_TICS: u16 = 8;

impl AssetResolver<'_> {
    /// An animation that begins at frame 0, and its frames.
    pub fn animation(&self, name: &str) -> Result<(Animation, Vec<Picture>), Error> {
        if let Some((animation, pictures)) = self.packed().and_then(|packed| packed.animation(name))
        {
            self.spend(pictures.len() << u16::BITS)?;
            return Ok((animation, pictures.collect()));
        }
        let (name, nearer) = name.split_once('@').unwrap_or((name, "0"));
        let (own, built_in) = parts(name);
        let words = || own.split(' ');
        let flag = |name, flag| if words().any(|word| word == name) { flag } else { 0 };
        let number = |key| words().find_map(|word| word.strip_prefix(key)?.parse::<u16>().ok());

        let (found, span) = match self.own {
            SourceArt::Nothing | SourceArt::Pack(_) => (None, FULL_SPAN),
            SourceArt::Wolf(vswap) => (self.set_sprites(vswap, own)?, TEXTURE_SIZE as u16),
            SourceArt::Wad(wad) => {
                let steps = Vec::from_iter(words().filter(|word| word.contains(':')));
                (wad.frames(&steps, built_in.starts_with(IN_HAND), &self.budget), FULL_SPAN)
            }
        };
        let is_own = found.is_some();
        let Frames { mut pictures, directions, anchor: [column, feet] } =
            found.map_or_else(|| self.built_in_frames(built_in), Ok)?;
        if let Some(side) = number("fits=").filter(|&side| side > 0) {
            pictures = vec![pictures[0].fitted(side.into()); directions];
        }
        let row = number("hangs=")
            .map_or(feet, |height| if is_own { feet.saturating_sub_unsigned(height) } else { 0 });

        let thing =
            built_in.strip_prefix("sprites/").and_then(|thing| self.game.rules.thing(thing));
        let tics = number("tics=").or(thing.and_then(|thing| thing.tics).map(u16::from));
        let animation = Animation {
            first_frame: 0,
            directions: directions as u16,
            steps: (pictures.len() / directions) as u16,
            tics_per_step: tics.unwrap_or(USUAL_TICS).max(1),
            nearer: U0F16::from_bits(u16::from(nearer.parse::<u8>().unwrap_or(0)) << 8)
                .min(Animation::MAX_NEARER),
            width: pictures[0].width as u8,
            height: pictures[0].height as u8,
            span: if is_own { span } else { FULL_SPAN },
            anchor: [column, row],
            flags: flag("glows", Animation::GLOWS) | flag("shadowy", Animation::SHADOWY),
        };
        Ok((animation, pictures))
    }

    /// A Wolfenstein 3D set's frames, if it has every one.
    fn set_sprites(&self, vswap: &Vswap, own: &str) -> Result<Option<Frames>, Error> {
        let own = own.split(' ').next().unwrap_or_default();
        let (firsts, directions) = own.strip_suffix("x8").map_or((own, 1), |firsts| (firsts, 8));
        let firsts: Result<Vec<u16>, _> =
            firsts.split('+').take(MAX_STEPS).map(str::parse).collect();
        let Ok(firsts) = firsts else { return Ok(None) };
        self.spend(firsts.len() * directions * TEXTURE_SIZE * TEXTURE_SIZE)?;
        let numbers = firsts.into_iter().flat_map(|first| (usize::from(first)..).take(directions));
        let frames: Result<Option<_>, Error> = numbers.map(|number| vswap.sprite(number)).collect();
        Ok(frames?.map(|frames| Frames::standing(frames, directions)))
    }

    /// A sheet has its steps in reading order, unless it is a sprite of eight columns: those are
    /// directions.
    fn built_in_frames(&self, path: &str) -> Result<Frames, Error> {
        if let Some(ball) = self.ball(path) {
            return Ok(Frames::standing(vec![ball], 1));
        }
        let fallback = self.fallback_frames(path);
        let sheet = [Some(path), fallback.as_deref()]
            .into_iter()
            .flatten()
            .find(|path| self.game.has(&format!("{path}.png")));
        let Some(sheet) = sheet.map(|path| self.picture(path)).transpose()?.flatten() else {
            let picture = if path.is_empty() { Picture::blank() } else { self.placeholder(32) };
            return Ok(Frames::standing(vec![picture], 1));
        };
        let (width, height) = frame_size(path);
        // A save may name any picture as an animation.
        let sheet = if sheet.width < width || sheet.height < height {
            sheet.repeated(width, height)
        } else {
            sheet
        };
        let directions =
            if path.starts_with("sprites/") && sheet.width == 8 * width { 8 } else { 1 };
        Ok(Frames::standing(sheet.frames(width, height).collect(), directions))
    }

    /// A monster with only one picture shows it in every posture, and the bones sprite when dead.
    /// One with no picture of its sleep looks dead, and a lamp or a bell with only one keeps it.
    fn fallback_frames(&self, path: &str) -> Option<String> {
        let has = |path: &String| self.game.has(&format!("{path}.png"));
        let death = POSTURES[Posture::Death as usize];
        let mut endings = POSTURES[1..].iter().chain(&["_asleep", "_reach", "_out", "_ring"]);
        let standing =
            endings.find_map(|it| path.strip_suffix(it)).map(String::from).filter(has)?;
        if !path.ends_with(death) && !path.ends_with("_asleep") {
            return Some(standing);
        }
        Some(standing + death).filter(has).or_else(|| Some("sprites/bones".into()))
    }

    /// `#ff8020 12` is a ball of that colour, 12 texels across, that pales toward its middle.
    fn ball(&self, name: &str) -> Option<Picture> {
        const RINGS: usize = 4;
        let (colour, size) = name.split_once(' ')?;
        let size = size.parse().ok().filter(|size| (1..=TEXTURE_SIZE).contains(size))?;
        let channels = colour_named(colour)?.channels();
        let rings: [u8; RINGS] = std::array::from_fn(|ring| {
            let paleness = (RINGS - 1 - ring) as u8;
            let [red, green, blue] =
                channels.map(|level| level + level.min(63 - level) * paleness / 4);
            self.palette.nearest(Colour::new(red, green, blue))
        });
        Some(Picture::from_fn(size, size, |x, y| {
            let [across, down] = [x, y].map(|along| (2 * along + 1).abs_diff(size));
            rings.get((across * across + down * down) * RINGS / (size * size)).copied()
        }))
    }
}
