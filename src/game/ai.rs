//! Monsters' AI: perception, and the state machine that [`AiState`] draws.
//!
//! Each look at a visible player adds to a monster's awareness, from 0 to 255. It becomes
//! suspicious at [`SUSPICION`], and hunts at 255.

use fixed::types::U0F16;

use super::actor::{Activity, Actor, AiState};
use super::{Game, occupants};
use crate::kinds;
use crate::math::{Angle, Cells, Point, Pose};
use crate::pack::records::{Monster, Posture, Voice};
use crate::probe::{Probe, Work};
use crate::senses::{Cone, sight_range};

/// Monsters take turns, so each moves once in this many tics, and looks once in twice as many.
pub(super) const TURN_TICS: u8 = 2;

/// By skill, the awareness that one look adds at the limit of sight. Close by it is four times
/// that.
const AWARENESS_GAIN: [i32; 4] = [7, 9, 12, 15];
const AWARENESS_LOSS: u8 = 3;
const SUSPICION: u8 = 56;

/// Within this a hunter knows where the player is, even behind it or in the dark.
const HUNTING_SENSE: Cells = Cells::lit("4.5");

/// Within this anyone does, unless the player is sneaking.
const TOUCHING_RANGE: Cells = Cells::lit("0.8");

const SUSPICIOUS_TICS: u16 = 80;
const LOOK_AROUND_TICS: u16 = 130;
/// With stealth, a searcher first stares for this long at the last place, so that a coin buys time.
const STARE_TICS: u16 = 350;
pub(super) const TRAVEL_TICS: u16 = 1400;

/// For this long after losing sight of the player, a hunter guesses rightly where they went.
pub(super) const GUESS_TICS: u16 = 50;

/// How far a monster that stands still turns in one of its turns, in 65,536ths of a circle.
pub(super) const CALM_TURN: u16 = 900;

impl Monster {
    /// Cells a tic when it searches.
    pub(super) fn search_speed(&self) -> U0F16 {
        self.walk + self.walk / 2
    }
}

impl Actor {
    /// How far off it sees someone who has `light`.
    #[inline(always)]
    fn sight(&self, monster: &Monster, light: u8) -> Cells {
        let range = sight_range(monster.sight.into(), light);
        if self.ai_state == AiState::HUNTING { range + range / 2 } else { range }
    }

    fn lose_sight(&mut self) {
        self.set(Self::SEES, false);
        self.awareness = self.awareness.saturating_sub(AWARENESS_LOSS);
    }
}

impl<'a> Game<'a> {
    pub(super) fn monsters_tic(&mut self, probe: &mut impl Probe) {
        self.world.note_monsters(
            self.tally.tics,
            &occupants(&self.player, self.entities, self.actors),
            probe,
        );
        let tic = self.tally.tics as usize;
        let light = self.visibility();
        let turn = usize::from(TURN_TICS);
        let mut index = tic % turn;
        // Every other one of those whose turn it is also looks.
        let mut looks = (tic / turn).is_multiple_of(2);
        while index < self.actors.len() {
            self.take_turn(index, looks, light, probe);
            index += turn;
            looks = !looks;
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, index: usize, looks: bool, light: u8, probe: &mut impl Probe) {
        probe.count(Work::Turn, 1);
        let monster = self.kind(index);
        let mut actor = &mut self.actors[index];
        let mut entity = &mut self.entities[index];
        if actor.has(Actor::INERT) && actor.is_alive() {
            return;
        }
        if looks && actor.is_alive() {
            // Most are too far along one axis or the other to need a closer look.
            let limit = actor.sight(monster, light).max(HUNTING_SENSE);
            let Point { x, y } = self.player.pose.position;
            if (entity.position.x - x).abs() >= limit || (entity.position.y - y).abs() >= limit {
                actor.lose_sight();
            } else {
                self.look(index, light, probe);
                actor = &mut self.actors[index];
                entity = &mut self.entities[index];
            }
        }
        actor.rest = actor.rest.saturating_sub(TURN_TICS);
        if actor.activity != Activity::NONE {
            return self.act(index, light, probe);
        }
        actor.patience = actor.patience.saturating_sub(TURN_TICS.into());
        if !actor.is_alive() {
            return;
        }
        entity.animation = monster.animations[Posture::Stand as usize];
        entity.phase = 0;
        let is_settled = actor.ai_state == AiState::POSTED && entity.facing == actor.home_facing;
        if !is_settled {
            self.think(index, probe);
        }
    }

    #[inline(never)]
    fn look(&mut self, index: usize, light: u8, probe: &mut impl Probe) {
        probe.count(Work::Look, 1);
        let monster = self.kind(index);
        let ai_state = self.actors[index].ai_state;
        let target = self.player.pose.position;
        let eye =
            Pose { position: self.entities[index].position, facing: self.entities[index].facing };
        let distance = eye.position.spacing(target);
        let range = self.sight_of(index, light);
        let is_sensed = match ai_state {
            AiState::HUNTING => distance < HUNTING_SENSE,
            _ => distance < TOUCHING_RANGE && !self.player.held.sneak,
        };
        let is_wary = self.world.is_doom() && self.actors[index].has(Actor::WARY);
        let is_in_cone = || is_wary || Cone::new(monster.half_view).contains(eye, target);
        let sees = self.player.is_alive()
            && (is_sensed || (distance < range && is_in_cone()))
            && self.world.sees_player(index, eye.position, target, probe);

        let actor = &mut self.actors[index];
        if !sees {
            return actor.lose_sight();
        }
        actor.set(Actor::SEES, true);
        let nearness = (range - distance).max(Cells::ZERO).checked_div(range).unwrap_or(Cells::ONE);
        let gain = self.setup.skill.pick(AWARENESS_GAIN)
            * if ai_state == AiState::SEARCHING { 2 } else { 1 };
        let gain = if self.stealth.is_roused { gain + gain / 2 } else { gain };
        actor.awareness =
            actor.awareness.saturating_add(((Cells::ONE + nearness * 3) * gain).to_num());
        if actor.awareness == u8::MAX || ai_state == AiState::HUNTING {
            actor.set(Actor::CALLING, actor.has(Actor::CALLING) || ai_state != AiState::HUNTING);
            self.hunt(index, target);
        } else if actor.awareness >= SUSPICION {
            self.suspect(index, target);
        }
    }

    #[inline(never)]
    fn think(&mut self, index: usize, probe: &mut impl Probe) {
        probe.count(Work::Think, 1);
        let actor = &self.actors[index];
        let monster = self.kind(index);
        let position = self.entities[index].position;
        let is_done = actor.has(Actor::ARRIVED) || actor.patience == 0;
        match actor.ai_state {
            AiState::PATROLLING => self.patrol(index, probe),
            AiState::SUSPICIOUS if actor.patience == 0 => self.search(index, 0),
            AiState::SUSPICIOUS => self.turn(index, position.bearing(actor.goal), CALM_TURN),
            _ if kinds::LIGHT && actor.has(Actor::ON_ERRAND) => self.run_errand(index, probe),
            AiState::SEARCHING if is_done => self.look_around(index),
            AiState::SEARCHING => self.travel(index, monster.search_speed(), probe),
            AiState::HUNTING if actor.has(Actor::SEES) => self.fight(index, probe),
            AiState::HUNTING if is_done => {
                if !self.run_for_bell(index, Cells::MAX) {
                    self.search(index, 2);
                }
            }
            AiState::HUNTING => {
                if actor.patience > TRAVEL_TICS - GUESS_TICS {
                    self.actors[index].head_for(self.player.pose.position);
                }
                self.travel(index, monster.run, probe);
            }
            AiState::RETURNING if is_done => {
                let actor = &mut self.actors[index];
                actor.heading = actor.home_facing;
                actor.waypoint = self.world.node_of(position);
                let ai_state =
                    if actor.has(Actor::PATROLS) { AiState::PATROLLING } else { AiState::POSTED };
                self.change_ai_state(index, ai_state, 0);
            }
            AiState::RETURNING => self.travel(index, monster.walk, probe),
            _ => self.turn(index, actor.home_facing, CALM_TURN),
        }
    }

    pub fn kind(&self, index: usize) -> &'a Monster {
        &self.pack.monsters[usize::from(self.entities[index].kind)]
    }

    #[inline(never)]
    pub(super) fn play_voice(&mut self, index: usize, voice: Voice) {
        self.sound_at(
            self.entities[index].position,
            self.kind(index).sounds[voice as usize],
            index as u16,
        );
    }

    pub(super) fn set_posture(&mut self, index: usize, posture: Posture, phase: u8) {
        let animation = self.kind(index).animations[posture as usize];
        self.entities[index].animation = animation;
        self.entities[index].phase = phase;
    }

    /// How far off a monster sees someone who has `light`.
    pub fn sight_of(&self, index: usize, light: u8) -> Cells {
        self.actors[index].sight(self.kind(index), light)
    }

    fn change_ai_state(&mut self, index: usize, ai_state: AiState, patience: u16) {
        let was = core::mem::replace(&mut self.actors[index].ai_state, ai_state);
        self.actors[index].patience = patience;
        let (sign, voice) = match ai_state {
            AiState::SUSPICIOUS => (1, Some(Voice::Suspicious)),
            AiState::SEARCHING => (2, Some(Voice::Search)),
            AiState::HUNTING => (3, Some(Voice::Alert)),
            AiState::RETURNING => (0, Some(Voice::GiveUp)),
            _ => (0, None),
        };
        self.entities[index].sign = sign;
        if ai_state != was && ai_state == AiState::HUNTING {
            self.note_threat(self.entities[index].position);
        }
        if ai_state != was
            && let Some(voice) = voice
        {
            self.play_voice(index, voice);
        }
    }

    /// Something at `place` may have been the player.
    pub(super) fn suspect(&mut self, index: usize, place: Point) {
        let actor = &mut self.actors[index];
        actor.head_for(place);
        if actor.ai_state.is_calm() || actor.ai_state == AiState::SUSPICIOUS {
            self.change_ai_state(index, AiState::SUSPICIOUS, SUSPICIOUS_TICS);
        } else if actor.ai_state == AiState::SEARCHING {
            actor.patience = TRAVEL_TICS;
        }
    }

    /// The player is, or just was, at `place`.
    pub(super) fn hunt(&mut self, index: usize, place: Point) {
        let actor = &mut self.actors[index];
        self.tally.alarms =
            self.tally.alarms.saturating_add((!actor.has(Actor::HAS_HUNTED)).into());
        actor.set(Actor::DEAF | Actor::WARY, false);
        actor.set(Actor::HAS_HUNTED, true);
        actor.head_for(place);
        actor.awareness = u8::MAX;
        let is_news = actor.ai_state != AiState::HUNTING;
        if actor.runs_for_bell() {
            self.stealth.alarm = place;
        }
        self.change_ai_state(index, AiState::HUNTING, TRAVEL_TICS);
        if is_news {
            self.run_for_bell(index, self.entities[index].position.spacing(place));
        }
    }

    /// The same, for one that has only been told: it does not guess where the player went next.
    pub(super) fn hear_alarm(&mut self, index: usize, place: Point) {
        self.hunt(index, place);
        self.actors[index].patience -= GUESS_TICS;
    }

    /// Goes to its goal and looks round, and then does the same in `more_places` places near by.
    pub(super) fn search(&mut self, index: usize, more_places: u8) {
        self.actors[index].searches = more_places;
        self.change_ai_state(index, AiState::SEARCHING, TRAVEL_TICS);
    }

    fn look_around(&mut self, index: usize) {
        let stares = self.has_stealth() && self.actors[index].searches == 0;
        let actor = &mut self.actors[index];
        actor.patience = actor.patience.min(LOOK_AROUND_TICS + if stares { STARE_TICS } else { 0 });
        if actor.patience > LOOK_AROUND_TICS {
            return;
        }
        if actor.patience > 0 {
            let sweep = Angle::from_bits(CALM_TURN);
            self.entities[index].facing += if index.is_multiple_of(2) { sweep } else { -sweep };
        } else if actor.searches == 0 {
            actor.head_for(self.world.centre_of(actor.home));
            self.change_ai_state(index, AiState::RETURNING, 3 * TRAVEL_TICS);
        } else {
            actor.searches -= 1;
            actor.patience = TRAVEL_TICS;
            let angle = Angle::from_bits(self.random_in(0, u16::MAX));
            let position = self.entities[index].position;
            let node =
                self.world.node_of(self.world.clamp(position.moved(angle, Cells::from_num(3))));
            if self.world.is_open(node) {
                self.actors[index].head_for(self.world.centre_of(node));
            }
        }
    }
}
