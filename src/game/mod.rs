//! What happens in a tic. Nothing here depends on the art or on what has been drawn, so the same
//! rules, level and inputs always give the same game.

mod actor;
mod ai;
mod bodies;
mod coins;
mod combat;
mod danger;
mod devices;
mod errands;
mod events;
mod input;
mod inventory;
mod momentum;
mod navigation;
mod noise;
mod pickups;
mod player;
mod projectiles;
mod rank;
mod reach;
mod setup;
mod state;
mod stealth;
mod triggers;
mod weapons;

pub use actor::AiState;
pub use danger::{Danger, ThreatSide};
pub use input::Input;
pub(crate) use input::InputBits;
pub use inventory::Inventory;
pub(crate) use player::{FALL_TICS, Player};
pub use rank::Rank;
pub use reach::Reach;
pub use setup::{Setup, Skill, Status, Tally, Things};
pub(crate) use weapons::RAISE_TICS;

use self::actor::Actor;
use self::danger::Threat;
use self::noise::Noise;
use self::pickups::EmptyScans;
use self::stealth::StealthState;
use self::triggers::Triggers;

use crate::math::{Point, Pose};
use crate::memory::{Arena, Bits, room_for};
use crate::pack::Pack;
use crate::pack::records::{Cue, NOTHING, Role, Thing, Tune};
use crate::probe::{Probe, Work};
use crate::sound::{Mixer, Placement};
use crate::world::entity::Entity;
use crate::world::{ActiveRange, DeviceState, Occupants, World};

/// Raised by any change that could make the same inputs give a different game.
pub const SIMULATION_VERSION: u32 = 2;
/// The first of those versions in which a grid plays as it does now.
pub(crate) const GRIDS_SINCE: u32 = 1;

/// Sources of sound, beside the monsters' own indexes. A source's new sound cuts off its last.
const PLAYER_VOICE: u16 = u16::MAX;
const PLAYER_WEAPON: u16 = u16::MAX - 1;
const WORLD_SOUNDS: u16 = u16::MAX - 2;
const STEP_SOUND: u16 = u16::MAX - 3;
const CHIME: u16 = u16::MAX - 4;

/// Something to tell the player. It is no part of the game's state.
#[derive(Clone, Copy)]
pub(crate) enum Notice {
    /// One of the level's texts.
    Text(u16),
    Secret,
    /// A door needs a key that has no text of its own.
    Locked,
    /// A door is opened by a switch or a trigger.
    Remote,
    /// A teleport's destination is taken.
    InTheWay,
    /// An objective has been met.
    Achieved,
}

impl Notice {
    pub fn text<'a>(self, pack: &Pack<'a>) -> &'a str {
        match self {
            Self::Text(index) => pack.level.text(index),
            Self::Remote => "This door is opened from elsewhere.",
            Self::InTheWay => "Somebody is in the way.",
            Self::Achieved => "Objective complete.",
            Self::Secret => "A secret!",
            Self::Locked => "This door is locked.",
        }
    }
}

pub(crate) struct Game<'a> {
    pub pack: Pack<'a>,
    pub setup: Setup,
    pub world: World<'a>,
    /// The monsters, then the other things, then any coin, then what each monster has dropped, then
    /// projectiles.
    pub entities: &'a mut [Entity],
    /// One for each of the first entities.
    pub actors: &'a mut [Actor],
    pub player: Player,
    pub tally: Tally,
    pub status: Status,
    /// The cells or the sectors that the automap shows.
    pub seen: Bits<'a>,
    hints_shown: Bits<'a>,
    triggers: Triggers<'a>,
    /// One for each of the level's lamps and bells.
    devices: &'a mut [DeviceState],
    stealth: StealthState,
    random: u32,
    /// The actor whose turn it is to have a route found.
    next_to_route: u16,

    // The rest is scratch, or output.
    /// The slots of the projectiles' pool that are in use.
    projectiles: ActiveRange,
    empty_scans: EmptyScans,
    noise: Option<Noise>,
    threat: Threat,
    pub notice: Option<Notice>,
    pub mixer: Mixer,
}

impl<'a> Game<'a> {
    /// The most entities that a pack can have, and its monsters.
    fn entity_counts(pack: &Pack) -> (usize, usize) {
        let monsters = pack.level.things.iter().filter(|thing| thing.role == Role::MONSTER).count();
        (pack.level.things.len() + monsters + Self::missile_slots(pack), monsters)
    }

    /// The entities that are kept for a coin and for projectiles.
    fn missile_slots(pack: &Pack) -> usize {
        usize::from(pack.stealth.config.is_some()) + projectiles::pool_size(pack)
    }

    pub fn memory_needed(pack: &Pack) -> usize {
        let (entities, monsters) = Self::entity_counts(pack);
        World::memory_needed(pack, entities)
            + room_for::<Entity>(entities)
            + room_for::<Actor>(monsters)
            + room_for::<DeviceState>(pack.level.devices.all.len())
            + Bits::room_for(World::automap_bits(pack))
            + Bits::room_for(pack.level.texts().count())
            + Triggers::memory_needed(pack)
    }

    #[inline(never)]
    pub fn new(pack: Pack<'a>, arena: &mut Arena<'a>, setup: Setup) -> Self {
        let level = &pack.level;
        let monsters = pack.monsters;
        let things = level.things;
        let present = |is_monster| {
            let of_role =
                things.iter().filter(move |thing| (thing.role == Role::MONSTER) == is_monster);
            of_role.filter(move |thing| setup.includes(thing, monsters))
        };
        let actors = arena.take(present(true).count());
        let entities =
            arena.take(2 * actors.len() + present(false).count() + Self::missile_slots(&pack));
        entities.fill(Entity::ABSENT);
        let mut world = World::new(&pack, entities.len(), arena);
        world.mark_passable(setup.skill.number());
        let inventory = setup.inventory.unwrap_or(Inventory::at_start(&pack)).within(&pack);
        let start = Pose { position: level.layout.start, facing: level.layout.facing };
        let player = Player::new(start, pack.rules.radius, inventory);
        world.add_player(player.body());
        for (index, thing) in present(true).chain(present(false)).enumerate() {
            let &Thing { position, facing, animation, role, kind, .. } = thing;
            entities[index] = Entity { position, facing, animation, role, kind, ..Entity::ABSENT };
            world.add_thing(index, thing, monsters);
        }
        for (actor, thing) in actors.iter_mut().zip(present(true)) {
            *actor = Actor::new(
                thing,
                &monsters[usize::from(thing.kind)],
                setup.skill,
                world.node_of(thing.position),
            );
        }

        let devices = devices::begin(&pack, &setup, &mut world, arena);

        let is_treasure = |thing: &&Thing| {
            thing.role == Role::ITEM && pack.items[usize::from(thing.kind)].points > 0
        };
        // The game is built in the return value. Changing it afterwards would put a copy on the
        // stack.
        Self {
            pack,
            setup,
            world,
            tally: Tally {
                monsters: actors.iter().filter(|actor| !actor.has(Actor::INERT)).count() as u32,
                treasures: present(false).filter(is_treasure).count() as u32,
                secrets: World::secrets(&pack) as u32,
                ..Tally::default()
            },
            entities,
            actors,
            player,
            status: Status::Playing,
            seen: Bits::new(arena, World::automap_bits(&pack)),
            hints_shown: Bits::new(arena, level.texts().count()),
            triggers: Triggers::new(&pack, &setup, arena),
            devices,
            stealth: StealthState::new(&pack),
            random: 1992,
            next_to_route: 0,

            projectiles: ActiveRange::EMPTY,
            empty_scans: EmptyScans::default(),
            noise: None,
            threat: Threat::default(),
            notice: None,
            mixer: Mixer::new(song_of(&pack, Tune::Level)),
        }
    }

    /// `transient` has at least [`World::flood_bytes`].
    pub fn tic(&mut self, input: Input, transient: &mut [u8], probe: &mut impl Probe) {
        if self.status != Status::Playing {
            return;
        }
        probe.count(Work::Tic, 1);
        self.player_tic(input, probe);
        if self.world.has_momentum() {
            self.drift_tic(probe);
        }
        self.monsters_tic(probe);
        if self.has_stealth() {
            self.stealth_tic(probe);
        }
        self.find_a_route(transient, probe);
        self.projectiles_tic(probe);
        self.propagate_noise(transient, probe);
        self.world_tic(probe);
        self.triggers_tic(probe);
        self.tally.tics = self.tally.tics.saturating_add(1);
    }

    /// A number from `low` to `high`, from a linear congruential generator.
    #[inline(never)]
    fn random_in(&mut self, low: u16, high: u16) -> u16 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        low + (((self.random >> 16) * (u32::from(high.saturating_sub(low)) + 1)) >> 16) as u16
    }

    fn chance(&mut self, per_cent: u16) -> bool {
        self.random_in(0, 99) < per_cent
    }

    fn sound_at(&mut self, place: Point, effect: u16, source: u16) {
        if effect != NOTHING {
            let is_muffled = self.world.is_muffled(self.player.pose.position, place);
            self.mixer.play(effect, source, Placement::of(self.player.pose, place, is_muffled));
        }
    }

    #[inline(never)]
    fn cue_at(&mut self, place: Point, cue: Cue) {
        self.sound_at(place, self.pack.config.cues[cue as usize], WORLD_SOUNDS);
    }

    #[inline(never)]
    fn sound_here(&mut self, effect: u16, source: u16) {
        if effect != NOTHING {
            self.mixer.play(effect, source, Placement::HERE);
        }
    }

    #[inline(never)]
    pub fn cue(&mut self, cue: Cue) {
        let source = if cue == Cue::Step { STEP_SOUND } else { PLAYER_VOICE };
        self.sound_here(self.pack.config.cues[cue as usize], source);
    }

    pub fn play_tune(&mut self, tune: Tune) {
        self.mixer.song = song_of(&self.pack, tune);
    }
}

/// Who is in the way of doors, walls and each other. It borrows no more of the game than it needs,
/// so that the world can be changed meanwhile.
fn occupants<'g>(
    player: &Player,
    entities: &'g [Entity],
    actors: &'g [Actor],
) -> Occupants<impl Iterator<Item = Point> + Clone + use<'g>> {
    let living = entities.iter().zip(actors).filter(|(_, actor)| actor.is_alive());
    Occupants {
        player: player.body(),
        monsters: living.map(|(entity, _)| entity.position),
        scanned: actors.len(),
    }
}

pub(crate) fn song_of(pack: &Pack, tune: Tune) -> Option<u16> {
    Some(pack.config.tunes[tune as usize]).filter(|&song| song != NOTHING)
}
