//! What the status bar tells of danger: how alert the guards are, and where a threat came from.

use super::{AiState, Game};
use crate::math::{Angle, Point};

/// Tics for which the side of a threat is shown.
const THREAT_TICS: u8 = 105;

/// The state of the most alert monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    /// None has noticed anything.
    Calm,
    /// One has turned to a glimpse or a noise.
    Suspicious,
    /// One is looking for the player.
    Searching,
    /// One is after the player.
    Hunting,
}

/// A quarter of the circle round the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the side of its name")]
pub enum ThreatSide {
    None,
    Front,
    Right,
    Back,
    Left,
}

/// The last alarm or hit. It is no part of the game's state.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    source: Point,
    /// The tic at which it is no longer shown.
    until: u32,
}

impl Game<'_> {
    pub fn danger(&self) -> Danger {
        let states = self.actors.iter().map(|actor| match actor.ai_state {
            AiState::SUSPICIOUS => Danger::Suspicious,
            AiState::SEARCHING => Danger::Searching,
            AiState::HUNTING => Danger::Hunting,
            _ => Danger::Calm,
        });
        states.max().unwrap_or(Danger::Calm)
    }

    /// Where an alarm or a hit has just come from, as the player faces now.
    pub fn threat_side(&self) -> ThreatSide {
        if self.tally.tics >= self.threat.until {
            return ThreatSide::None;
        }
        let pose = self.player.pose;
        let quarter = Angle::QUARTER_TURN.to_bits();
        let leftward = pose.position.bearing(self.threat.source) - pose.facing;
        let sides = [ThreatSide::Front, ThreatSide::Left, ThreatSide::Back, ThreatSide::Right];
        sides[usize::from(leftward.to_bits().wrapping_add(quarter / 2) / quarter)]
    }

    pub(super) fn note_threat(&mut self, source: Point) {
        self.threat = Threat { source, until: self.tally.tics.saturating_add(THREAT_TICS.into()) };
    }
}
