//! What happens in a tic. Nothing here depends on the art or on what has been drawn, so the same
//! rules, level and inputs always give the same game.

mod actor;
mod attacks;
mod input;
mod inventory;
mod minds;
mod noise;
mod pickups;
mod player;
mod setup;
mod state;
mod steering;
mod weapons;

pub use actor::Mind;
pub use input::Input;
pub use inventory::Inventory;
pub(crate) use player::{FALL_TICS, Player};
pub use setup::{Setup, Skill, Status, Tally, Things};
pub(crate) use weapons::RAISE_TICS;

use self::actor::Actor;
use self::noise::Noise;
use crate::grid::{Grid, Square};
use crate::math::{Point, Pose};
use crate::memory::{Arena, Bits, room_for};
use crate::pack::Pack;
use crate::pack::records::{Cue, NOTHING, Role, Thing, Tune};
use crate::probe::Probe;
use crate::render::Figure;
use crate::senses::{Flood, first_obstacle};
use crate::sound::{Mixer, Placement};

/// Raised by any change that could make the same inputs give a different game.
pub const SIMULATION_VERSION: u32 = 1;

/// Sources of sound that are not monsters. A source's new sound ends its last.
const PLAYER_VOICE: u16 = u16::MAX;
const PLAYER_HANDS: u16 = u16::MAX - 1;
const SURROUNDINGS: u16 = u16::MAX - 2;

/// Something to tell the player. It is no part of the game's state.
#[derive(Clone, Copy)]
pub(crate) enum Notice {
    /// One of the level's texts.
    Text(u16),
    Plain(&'static str),
}

pub(crate) struct Game<'a> {
    pub pack: Pack<'a>,
    pub setup: Setup,
    pub grid: Grid<'a>,
    /// The monsters, then the other things, then what each monster has dropped.
    pub figures: &'a mut [Figure],
    /// One for each of the first figures.
    pub actors: &'a mut [Actor],
    pub player: Player,
    pub tally: Tally,
    pub status: Status,
    /// Cells that the automap shows.
    pub seen: Bits<'a>,
    hints_shown: Bits<'a>,
    random: u32,
    /// The actor whose turn it is to have a way found.
    next_to_route: u16,

    // The rest is scratch, or output.
    flood: Flood<'a>,
    /// Cells with a living monster in them.
    crowd: Bits<'a>,
    noise: Option<Noise>,
    pub notice: Option<Notice>,
    pub mixer: Mixer,
}

impl<'a> Game<'a> {
    pub fn memory_needed(pack: &Pack) -> usize {
        let (level, cells) = (&pack.level, pack.level.cells.len());
        let monsters = level.things.iter().filter(|thing| thing.role == Role::MONSTER).count();
        Grid::memory_needed(level)
            + room_for::<Figure>(level.things.len() + monsters)
            + room_for::<Actor>(monsters)
            + room_for::<u8>(cells)
            + room_for::<u16>(flood_edge(cells))
            + 2 * Bits::room_for(cells)
            + Bits::room_for(level.texts().count())
    }

    pub fn new(pack: Pack<'a>, arena: &mut Arena<'a>, setup: Setup) -> Self {
        let (level, cells) = (pack.level, pack.level.cells.len());
        let mut grid = Grid::new(level, arena);
        let present = |is_monster| {
            let of_role = level
                .things
                .iter()
                .filter(move |thing| (thing.role == Role::MONSTER) == is_monster);
            of_role.filter(move |thing| setup.includes(thing))
        };
        let actors = arena.take(present(true).count());
        let figures = arena.take(2 * actors.len() + present(false).count());
        figures.fill(Figure::ABSENT);
        for (figure, thing) in figures.iter_mut().zip(present(true).chain(present(false))) {
            let &Thing { position, facing, look, role, kind, .. } = thing;
            *figure = Figure { position, facing, look, role, kind, ..Figure::ABSENT };
            if role == Role::PROP {
                grid.add_prop(position);
            }
        }
        for (actor, thing) in actors.iter_mut().zip(present(true)) {
            *actor = Actor::new(thing, &pack.monsters[usize::from(thing.kind)], setup.skill);
        }

        let is_treasure = |thing: &&Thing| {
            thing.role == Role::ITEM && pack.items[usize::from(thing.kind)].points > 0
        };
        let inventory = setup.inventory.unwrap_or(Inventory::at_start(pack.kit)).within(&pack);
        let start = Pose { position: level.layout.start, facing: level.layout.facing };
        let mut game = Self {
            pack,
            setup,
            grid,
            tally: Tally {
                monsters: actors.len() as u32,
                treasures: present(false).filter(is_treasure).count() as u32,
                secrets: level.pushwalls.len() as u32,
                ..Tally::default()
            },
            figures,
            actors,
            player: Player::new(start, pack.rules.radius, inventory),
            status: Status::Playing,
            seen: Bits::new(arena, cells),
            hints_shown: Bits::new(arena, level.texts().count()),
            random: 1992,
            next_to_route: 0,
            flood: Flood::new(arena.take(cells), arena.take(flood_edge(cells))),
            crowd: Bits::new(arena, cells),
            noise: None,
            notice: None,
            mixer: Mixer::new(),
        };
        game.play_tune(Tune::Level);
        game
    }

    pub fn tic(&mut self, input: Input, probe: &mut impl Probe) {
        if self.status != Status::Playing {
            return;
        }
        self.player_tic(input, probe);
        self.monsters_tic(probe);
        self.carry_noise(probe);

        let (player, figures) = (self.player.body(), &self.figures[..self.actors.len()]);
        let closing =
            self.grid.tic(&|square| is_occupied(square, player, figures, self.actors), probe);
        if let Some(door) = closing {
            self.sound_at(door, self.pack.kit.cues[Cue::DoorClose as usize], SURROUNDINGS);
        }
        self.tally.tics = self.tally.tics.saturating_add(1);
    }

    /// A number from `low` to `high`, from a linear congruential generator.
    fn roll(&mut self, low: u16, high: u16) -> u16 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        low + (((self.random >> 16) * (u32::from(high.saturating_sub(low)) + 1)) >> 16) as u16
    }

    fn chance(&mut self, per_cent: u16) -> bool {
        self.roll(0, 99) < per_cent
    }

    /// The index of a cell among [`Game::seen`].
    pub fn cell_index(&self, (column, row): (u8, u8)) -> usize {
        usize::from(row) * usize::from(self.pack.level.layout.width) + usize::from(column)
    }

    fn sound_at(&mut self, place: Point, effect: u16, source: u16) {
        let is_muffled = first_obstacle(&self.grid, self.player.pose.position, place)
            .is_some_and(|(column, row)| (column, row) != (place.x.to_num(), place.y.to_num()));
        if effect != NOTHING {
            self.mixer.play(effect, source, Placement::of(self.player.pose, place, is_muffled));
        }
    }

    fn sound_here(&mut self, effect: u16, source: u16) {
        if effect != NOTHING {
            self.mixer.play(effect, source, Placement::HERE);
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        let source = if cue == Cue::Step { SURROUNDINGS - 1 } else { PLAYER_VOICE };
        self.sound_here(self.pack.kit.cues[cue as usize], source);
    }

    pub fn play_tune(&mut self, tune: Tune) {
        self.mixer
            .play_song(Some(self.pack.kit.tunes[tune as usize]).filter(|&song| song != NOTHING));
    }
}

/// Room for the edge of a flood on a map of so many cells.
const fn flood_edge(cells: usize) -> usize {
    cells / 4 + 64
}

/// Whether the player or a living monster is in `square`. Corpses are in nobody's way.
fn is_occupied(square: Square, player: Square, figures: &[Figure], actors: &[Actor]) -> bool {
    let mut living = figures.iter().zip(actors).filter(|(_, actor)| actor.is_alive());
    player.overlaps(square) || living.any(|(figure, _)| actor::body(figure).overlaps(square))
}
