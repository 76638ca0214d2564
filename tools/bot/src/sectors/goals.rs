//! What is worth going to, and how much. Each goal has a price, which is added to the cost of the
//! path there, so that the likeliest way on is tried first.

use std::collections::BTreeMap;

use glam::Vec2;
use mode13::Engine;
use mode13::internals::records::{Action, Monster};
use mode13::internals::{self, AiState, Present};

use super::effects::Effect;
use super::knowledge::Knowledge;
use super::nav_grid::NavNode;
use super::route::Task;
use crate::geometry::{CELL, Heights, vector};

/// The prices of an exit, a line that changes the map for good, a monster that may be holding up a
/// mover, a monster whose death does something, any other line, and any other monster.
pub const EXIT: u32 = 4_000;
const LASTING_LINE: u32 = 8_000;
const OBSTRUCTION: u32 = 20_000;
const BOSS: u32 = 40_000;
const LONG_SHOT: u32 = 60_000;
const MONSTER: u32 = 100_000;
/// Each try adds this to a price, and after some a goal is given up.
pub const RETRY: u32 = 30_000;
pub const MOST_TRIES: u32 = 4;

/// How near an item must be along each axis.
const PICKUP_RANGE: f32 = 38.0;

pub struct ItemGoal {
    pub task: Task,
    pub sector: usize,
    pub price: u32,
    /// The most that the path there may cost.
    pub limit: u32,
}

pub struct MonsterGoal {
    pub index: usize,
    pub position: Vec2,
    /// How near it must be.
    pub range: f32,
    pub price: u32,
}

fn with_retries(price: u32, tries: u32) -> Option<u32> {
    (tries < MOST_TRIES).then_some(price + RETRY * tries)
}

/// Whether a goal with this price is likely to open the way on.
pub fn leads_on(task: Task, price: u32) -> bool {
    !matches!(task, Task::Take(_)) && price < LONG_SHOT
}

pub fn line_price(action: &Action, effect: Option<&Effect>, tries: u32) -> Option<u32> {
    match effect {
        _ if action.deed.exits() => with_retries(EXIT, tries),
        Some(effect) if !effect.is_temporary && !effect.only_shuts => {
            with_retries(LASTING_LINE, tries)
        }
        Some(_) if action.has(Action::CYCLES) => (tries == 0).then_some(BOSS),
        Some(_) => (tries == 0 && !action.has(Action::LOCAL)).then_some(LONG_SHOT),
        None => None,
    }
}

/// The items that can be picked up from each node.
pub fn items(engine: &Engine, known: &Knowledge) -> BTreeMap<NavNode, Vec<ItemGoal>> {
    let (nav_grid, mut goals) = (&known.nav_grid, BTreeMap::<_, Vec<_>>::new());
    for thing in internals::entities(engine) {
        let (Some(item), Some((_, sector))) = (thing.item, thing.footing) else { continue };
        let Some(cells) = crate::detour_limit(engine, &item) else { continue };
        let position = vector(thing.pose.position);
        let task = Task::Take(nav_grid.node(position));
        let (tries, is_key) = (known.tries(task), item.keys != 0);
        let is_wanted = is_key || (tries == 0 && (item.points == 0 || !engine.setup().no_damage));
        let Some(price) = with_retries(0, tries / 2).filter(|_| is_wanted) else { continue };
        for node in nav_grid.around(position, 3) {
            let gap = nav_grid
                .footprint(engine, node)
                .map(|it| (it.point - position).abs().max_element());
            if let Some(gap) = gap.filter(|&gap| gap < PICKUP_RANGE) {
                let (price, limit) = (price + 2 * gap as u32, cells.saturating_mul(CELL as u32));
                goals.entry(node).or_default().push(ItemGoal {
                    task,
                    sector: sector.into(),
                    price,
                    limit,
                });
            }
        }
    }
    goals
}

fn is_boss(engine: &Engine, known: &Knowledge, thing: &Present) -> bool {
    crate::kind_of(engine, thing).flags & Monster::ENDS_LEVEL != 0
        || known.nav_grid.sector_map.events.iter().any(|it| it.monster == u16::from(thing.kind))
}

/// The monsters to kill. Any may be a last resort, since it may hold a key.
pub fn monsters(engine: &Engine, known: &Knowledge) -> Vec<MonsterGoal> {
    let range = if crate::is_armed(engine) { 20.0 * CELL } else { 1.25 * CELL };
    // A monster may be holding up a floor or a ceiling that has not arrived.
    let sector_states = internals::sector_states(engine);
    let is_late =
        |&(sector, heights): &(usize, Heights)| Heights::of(&sector_states[sector]) != heights;
    let stuck =
        Vec::from_iter(known.awaited.iter().filter(|effect| effect.sectors.iter().any(is_late)));
    let goal = |(index, thing): (usize, Present)| {
        let position = vector(thing.pose.position);
        let price = match thing.ai_state? {
            AiState::DEAD => return None,
            _ if thing.is_doll => return None,
            _ if is_boss(engine, known, &thing) => BOSS,
            _ if stuck.iter().any(|effect| effect.distance(position) < CELL) => OBSTRUCTION,
            _ if engine.setup().no_damage => return None,
            _ => MONSTER,
        };
        let price = with_retries(price, known.tries(Task::Kill(index)) / 2)?;
        let range = range + f32::from(crate::kind_of(engine, &thing).size[0]);
        Some(MonsterGoal { index, position, range, price })
    };
    internals::entities(engine).enumerate().filter_map(goal).collect()
}
