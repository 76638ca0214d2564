//! A player that knows the whole level, but acts only through [`Input`].

mod distance_field;
mod geometry;
mod ghost;
mod graph;
mod grid;
mod pilot;
mod planner;
mod runner;
mod rusher;
mod sectors;

use mode13::import::Recorder;
use mode13::internals::records::{Content, Item, Monster};
use mode13::internals::{self, AiState, Present};

use mode13::{Angle, Cells, Engine, Input, Point, Status, TICS_PER_SECOND};

use crate::ghost::Solution;
pub use crate::ghost::{Stuck, Witness};
use crate::grid::{Cell, Route, cell_of, middle};
use crate::runner::Runner;
use crate::sectors::Navigator;

/// It gives up after this long.
const MOST_TICS: u32 = 20 * 60 * TICS_PER_SECOND;

/// In 65,536ths of a turn per tic: about as fast as a player turns with a mouse.
const TURN_RATE: i16 = 900;

/// The range, in cells, at which it attacks a monster that has not noticed it.
const ATTACK_RANGE: f64 = 7.0;

/// The highest step.
const STEP: Cells = Cells::lit("0.375");

/// How the bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Fights what it meets, and goes out of its way for weapons and health
    #[default]
    Fighter,
    /// Raises no alarm and kills nobody
    Ghost,
    /// Runs the shortest way, and attacks what is in front of it
    Rusher,
}

/// A level that has been played.
pub struct Played {
    /// The bytes of its demo.
    pub demo: Vec<u8>,
    /// Why the ghost went no further, if it did not finish.
    pub stuck: Option<Stuck>,
    /// What the ghost did, line by line.
    pub log: Vec<String>,
}

/// Plays as a [`Style::Fighter`] until the level is over, and gives the demo. `map` is the level's
/// index in its source.
pub fn play(engine: &mut Engine, map: u16) -> Vec<u8> {
    play_as(Style::Fighter, engine, map).demo
}

/// Plays in a style until the level is over, or the bot gives up.
pub fn play_as(style: Style, engine: &mut Engine, map: u16) -> Played {
    if style == Style::Ghost {
        let Solution { inputs, stuck, log } = ghost::solve(engine);
        let mut inputs = inputs.into_iter();
        return Played { demo: record(engine, map, |_| inputs.next()), stuck, log };
    }
    let mut bot = Bot::new(engine, style);
    let decide = |engine: &Engine| (!bot.has_given_up(engine)).then(|| bot.decide(engine));
    Played { demo: record(engine, map, decide), stuck: None, log: Vec::new() }
}

/// Plays what `decide` gives, while it gives anything and the level goes on.
fn record(
    engine: &mut Engine,
    map: u16,
    mut decide: impl FnMut(&Engine) -> Option<Input>,
) -> Vec<u8> {
    let mut recorder = Recorder::begin(engine, map);
    while engine.status() == Status::Playing
        && let Some(input) = decide(engine)
    {
        recorder.push(input);
        engine.tic(input, &mut ());
    }
    recorder.finish(engine)
}

/// The fighter or the rusher.
#[derive(Default)]
struct Bot<'a> {
    style: Style,
    /// The pathfinder for the rusher, and for a level that has actions of its own.
    runner: Option<Runner>,
    /// Failing that, the pathfinder for a sector map.
    navigator: Option<Navigator<'a>>,
    route: Option<Route>,
    last_position: Point,
    /// Tics for which it has meant to move and has not.
    stuck: u32,
}

fn distance(from: Point, to: Point) -> f64 {
    let [east, south] = [to.x - from.x, to.y - from.y].map(|part| part.to_num::<f64>());
    (east * east + south * south).sqrt()
}

/// Turns toward `target`, and returns the degrees that will be left.
fn aim(engine: &Engine, target: Point, input: &mut Input) -> f64 {
    let (position, facing) = (engine.player().position, engine.player().facing);
    let wanted = Angle::of_offset(target.x - position.x, target.y - position.y) - facing;
    let turn = wanted.to_bits().cast_signed().clamp(-TURN_RATE, TURN_RATE);
    // Coarse turns come in runs, which keeps a demo small.
    input.turn = Angle::from_bits((turn / 100 * 100).cast_unsigned());
    (wanted - input.turn).degrees().abs().to_num()
}

impl<'a> Bot<'a> {
    fn new(engine: &Engine<'a>, style: Style) -> Self {
        let runner = match style {
            _ if sectors::has_momentum(engine) => None,
            Style::Rusher => Runner::new(engine, rusher::LONGEST_DETOUR),
            _ if internals::sections(&internals::pack_of(engine)).0.actions.is_empty() => None,
            _ => Runner::new(engine, u32::MAX),
        };
        let navigator = runner.is_none().then(|| Navigator::new(engine)).flatten();
        Self { style, runner, navigator, ..Self::default() }
    }

    fn has_given_up(&self, engine: &Engine) -> bool {
        engine.tally().tics >= MOST_TICS
            || self.navigator.as_ref().is_some_and(Navigator::has_given_up)
    }

    fn decide(&mut self, engine: &Engine) -> Input {
        let mut input = Input::default();
        self.navigator.iter_mut().for_each(|navigator| navigator.observe(engine));
        // In a sector map, a player who cannot be hurt fights only what is in the way.
        let is_wary = self.navigator.is_none() || !engine.setup().no_damage;
        let is_rusher = self.style == Style::Rusher;
        let enemy = is_wary.then(|| if is_rusher { rusher::enemy(engine) } else { enemy(engine) });
        match enemy.flatten().or_else(|| self.prey(engine)) {
            Some(enemy)
                if self.stuck < 40
                    || distance(engine.player().position, enemy.pose.position) < 1.5 =>
            {
                self.route = None;
                self.navigator.iter_mut().for_each(Navigator::forget_route);
                self.runner.iter_mut().for_each(Runner::interrupt);
                let fight = if is_rusher { rusher::fight } else { fight };
                fight(engine, enemy, &mut input);
            }
            _ => match (&mut self.runner, &mut self.navigator) {
                (Some(runner), _) => {
                    input = runner.travel(engine);
                    input.run = is_rusher || engine.tally().alarms > 0;
                }
                (_, Some(navigator)) => navigator.travel(engine, &mut input),
                _ => self.travel(engine, &mut input),
            },
        }
        let position = engine.player().position;
        let is_stuck = input.forward
            && distance(position, std::mem::replace(&mut self.last_position, position)) < 0.004;
        self.stuck = if is_stuck { self.stuck + 2 } else { self.stuck.saturating_sub(1) }.min(120);
        input
    }

    /// The monster that has what the runner needs next, once it is near and in sight.
    fn prey(&self, engine: &Engine) -> Option<Present> {
        let index = self.runner.as_ref()?.prey(engine)?;
        let prey = internals::entities(engine).nth(index)?;
        let is_near = distance(engine.player().position, prey.pose.position) < 3.0;
        (is_near && internals::is_in_sight(engine, index)).then_some(prey)
    }

    fn travel(&mut self, engine: &Engine, input: &mut Input) {
        let (position, tic) = (engine.player().position, engine.tally().tics);
        let here = cell_of(position);
        if tic.is_multiple_of(32)
            || self.route.as_ref().is_none_or(|route| !route.path.contains(&here))
        {
            self.route = Route::choose(engine);
        }
        let Some(Route { path, goal, needs_use }) = &self.route else { return };
        let next = path.iter().skip_while(|&&cell| cell != here).nth(1).copied();
        let target = next.map_or(*goal, middle);
        let off = aim(engine, target, input);
        let is_shut = next.is_some_and(|cell| is_shut_door(engine, cell));
        if is_shut || (next.is_none() && *needs_use) {
            input.operate = off < 8.0 && tic.is_multiple_of(16);
        }
        input.forward = off < 35.0;
        input.run = off < 12.0 && (self.style == Style::Rusher || engine.tally().alarms > 0);
        // When it is stuck on a corner or a body, it strafes from side to side.
        if self.stuck > 60 && !is_shut {
            (input.left, input.right) = (tic / 24 % 2 == 0, tic / 24 % 2 == 1);
        }
    }
}

fn is_shut_door(engine: &Engine, (column, row): Cell) -> bool {
    matches!(internals::content(engine, column, row), Content::Door(door)
        if internals::door_gaps(engine).nth(door.into()).is_some_and(|gap| gap < 0.75))
}

/// The longest detour, in cells, that an item is worth.
fn detour_limit(engine: &Engine, item: &Item) -> Option<u32> {
    let is_new_weapon =
        internals::arms(engine).fold(item.weapons, |new, (number, ..)| new & !(1 << number)) != 0;
    let is_short = internals::arms(engine).any(|(_, weapon, shots)| {
        shots.is_some_and(|shots| {
            shots < 50 / u16::from(weapon.pellets) && item.ammo[usize::from(weapon.ammo - 1)] > 0
        })
    });
    match engine.inventory().health() {
        _ if item.keys & !internals::keys(engine) != 0 => Some(u32::MAX),
        ..45 if item.health > 0 => Some(80),
        ..80 if item.health > 0 => Some(12),
        _ if is_new_weapon => Some(60),
        _ if is_short => {
            Some(if internals::arms(engine).all(|(.., shots)| shots < Some(4)) { 40 } else { 10 })
        }
        _ => (item.points > 0).then_some(3),
    }
}

/// Whether a thing is within a step of the player's height, so that a knife might get to it.
fn is_at_same_height(engine: &Engine, thing: &Present) -> bool {
    thing.footing.is_none_or(|(feet, _)| feet.dist(internals::feet(engine)) <= STEP)
}

fn kind_of<'a>(engine: &Engine<'a>, monster: &Present) -> &'a Monster {
    &internals::game_rules(&internals::pack_of(engine)).1[usize::from(monster.kind)]
}

/// Whether it has a gun that is loaded.
fn is_armed(engine: &Engine) -> bool {
    internals::arms(engine).any(|(.., shots)| shots > Some(0))
}

/// The weapon to shoot a line with: the first that is loaded and fires no missile, or else a fist.
fn hitscan_weapon(engine: &Engine) -> Option<u8> {
    let usable = internals::arms(engine)
        .filter(|(_, weapon, shots)| weapon.damage[1] > 0 && *shots != Some(0));
    usable.min_by_key(|(.., shots)| shots.is_none()).map(|(number, ..)| number)
}

/// Attacks a monster without moving, and says whether it is in reach. It saves its ammunition if a
/// fist will do.
fn attack(engine: &Engine, monster: Present, input: &mut Input) -> bool {
    let range = distance(engine.player().position, monster.pose.position);
    let radius = f64::from(kind_of(engine, &monster).size[0]) / 64.0;
    let off = aim(engine, monster.pose.position, input);
    let usable = internals::arms(engine).filter(|(_, weapon, shots)| {
        *shots != Some(0) && range < weapon.range.to_num::<f64>() + radius
    });
    let best = usable.max_by_key(|(number, weapon, shots)| {
        (shots.is_none_or(|shots| shots > 10), weapon.pellets == 1 || range < 5.0, *number)
    });
    input.weapon = best.map(|(number, ..)| number);
    input.fire = best.is_some() && off.to_radians() * range < 0.3;
    best.is_some()
}

/// The visible monster to fight first: one that is hunting, and then the nearest.
fn enemy(engine: &Engine) -> Option<Present> {
    let (position, is_armed) = (engine.player().position, is_armed(engine));
    let threat = |index: usize, thing: &Present| {
        let range = distance(position, thing.pose.position);
        let is_hunting = thing.ai_state? == AiState::HUNTING;
        let limit = match (is_armed, is_hunting) {
            _ if thing.is_doll => 0.0,
            (false, _) if !is_at_same_height(engine, thing) => 0.0,
            (true, true) => 20.0,
            (true, false) | (false, true) => ATTACK_RANGE,
            (false, false) => 3.0,
        };
        (thing.ai_state? != AiState::DEAD && range < limit && internals::is_in_sight(engine, index))
            .then_some((!is_hunting, (range * 64.0) as u32))
    };
    let monsters = internals::entities(engine).take_while(|thing| thing.ai_state.is_some());
    monsters
        .enumerate()
        .filter_map(|(index, thing)| Some((threat(index, &thing)?, thing)))
        .min_by_key(|(threat, _)| *threat)
        .map(|(_, thing)| thing)
}

fn fight(engine: &Engine, enemy: Present, input: &mut Input) {
    let range = distance(engine.player().position, enemy.pose.position);
    let off = aim(engine, enemy.pose.position, input);
    let is_stalking = enemy.ai_state != Some(AiState::HUNTING)
        && range < 3.0
        && is_at_same_height(engine, &enemy);
    let loaded = internals::arms(engine).filter(|(.., shots)| *shots != Some(0));
    let suits = |(number, weapon, shots): &(u8, internals::records::Weapon, Option<u16>)| {
        let is_apt = if is_stalking {
            shots.is_none()
        } else {
            shots.is_some() && (weapon.pellets == 1 || range < 5.0)
        };
        (is_apt, *number)
    };
    let Some((number, weapon, _)) = loaded.max_by_key(suits) else { return };
    let is_in_reach = range < weapon.range.to_num::<f64>() - 0.2;
    input.weapon = Some(number);
    input.fire = is_in_reach && off.to_radians() * range < 0.3;
    (input.forward, input.sneak, input.run) = (!is_in_reach, is_stalking, !is_stalking);
    // Strafing makes it harder to hit.
    if is_in_reach && range > 2.0 {
        let is_leftward = (engine.tally().tics / 20).is_multiple_of(2);
        (input.left, input.right) = (is_leftward, !is_leftward);
    }
}
