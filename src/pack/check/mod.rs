//! Checks every index and range in a pack once, so that the engine need not check them again.

mod grid;
mod sector_map;
mod stealth;
mod triggers;

use fixed::types::{U0F16, U1F15};

use super::records::{Animation, Frame, MAX_ENTITIES, MAX_WEAPONS, Marker, Role, Rules};
use super::{ArtSection, Pack, PackError};
use crate::kinds;
use crate::math::{Cells, FieldOfView};

pub(super) fn all(pack: &Pack) -> Result<(), PackError> {
    rules(pack.rules)?;
    game(pack)?;
    art(&pack.art)?;
    if kinds::LIGHT {
        stealth::all(pack)?;
        triggers::all(&pack.level)?;
    } else if needs_light(pack) {
        return Err(PackError::LeftOut);
    }
    if !pack.level.sector_map.is_empty() {
        kinds::SECTORS.ok_or(PackError::LeftOut)?;
        return sector_map::all(&pack.level, &pack.art);
    }
    kinds::GRIDS.ok_or(PackError::LeftOut)?;
    grid::all(&pack.level, &pack.art)
}

/// Whether it needs the code that the feature `only-unlit` leaves out.
fn needs_light(Pack { art, stealth, level, .. }: &Pack) -> bool {
    art.shades.is_some()
        || stealth.config.is_some()
        || !(level.actions.is_empty() && level.devices.all.is_empty())
}

fn require(part: &'static str, holds: bool) -> Result<(), PackError> {
    if holds { Ok(()) } else { Err(PackError::Damaged(part)) }
}

fn is_index<T>(index: impl Into<usize>, among: &[T]) -> bool {
    index.into() < among.len()
}

fn rules(rules: &Rules) -> Result<(), PackError> {
    const RADII: core::ops::Range<Cells> = Cells::lit("0.125")..Cells::lit("0.5");
    require("field of view", FieldOfView::from_half(rules.half_view).is_some())?;
    require(
        "aspect",
        (const { U1F15::lit("0.5") }..=const { U1F15::lit("1.25") }).contains(&rules.aspect),
    )?;
    require("player's radius", RADII.contains(&rules.radius))?;
    require("eye setback", (Cells::ZERO..rules.radius).contains(&rules.eye_setback))
}

/// Animations and sounds need no check: one that does not exist is not shown or played.
fn game(pack: &Pack) -> Result<(), PackError> {
    require("weapons", (1..=MAX_WEAPONS).contains(&pack.weapons.len()))?;
    require("items", pack.items.len() <= 256)?;
    require("missiles", pack.missiles.len() <= 256)?;
    require(
        "missiles",
        pack.missiles.iter().all(|missile| missile.speed <= const { U0F16::lit("0.25") }),
    )?;
    require(
        "monsters",
        pack.monsters
            .iter()
            .all(|monster| monster.walk.max(monster.run) < const { U0F16::lit("0.25") }),
    )?;
    let things = pack.level.things.iter().all(|thing| match thing.role {
        Role::ITEM => is_index(thing.kind, pack.items),
        Role::MONSTER => is_index(thing.kind, pack.monsters),
        role => role == Role::DECOR || role == Role::PROP,
    });
    let monsters = pack.level.things.iter().filter(|thing| thing.role == Role::MONSTER).count();
    require("things", things && pack.level.things.len() + monsters <= MAX_ENTITIES)?;
    let mut levers = pack.level.markers.iter().filter(|marker| marker.kind == Marker::LEVER);
    require("markers", levers.all(|lever| is_index(lever.value, pack.level.walls)))
}

fn art(art: &ArtSection) -> Result<(), PackError> {
    let animations = art.animations.iter().all(|animation| {
        matches!(animation.directions, 1 | 8)
            && animation.nearer <= Animation::MAX_NEARER
            && animation.steps > 0
            && animation.tics_per_step > 0
            && usize::from(animation.first_frame)
                + usize::from(animation.steps) * usize::from(animation.directions)
                <= art.frames.len()
    });
    require("looks", animations)?;
    require("frames", art.frames.len() <= usize::from(u16::MAX))?;
    require("frames", art.frames.iter().all(|frame| frame_is_valid(frame, art.posts)))
}

fn frame_is_valid(frame: &Frame, posts: &[u8]) -> bool {
    let column_is_valid = |column: u8| {
        frame.column(column.into(), posts).is_some_and(|mut posts| {
            let mut free_from = usize::from(frame.top);
            let descend = posts.by_ref().all(|post| {
                let in_order = usize::from(post.top) >= free_from && !post.texels.is_empty();
                free_from = usize::from(post.top) + post.texels.len();
                in_order && free_from <= usize::from(frame.bottom)
            });
            descend && posts.is_spent()
        })
    };
    frame.left <= frame.right
        && frame.top <= frame.bottom
        && (frame.left..frame.right).all(column_is_valid)
}
