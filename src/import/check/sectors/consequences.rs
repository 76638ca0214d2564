//! The consequences of entering, seeing into or crushing a sector, and of crossing a line. They are
//! computed once, and shared by the flood fills of all skills.

use std::collections::{BTreeSet, HashMap};

use super::{along, compass, is_wall, locate, sector_at};
use crate::import::check::MapPart;
use crate::import::check::goals::{self, EVERY_SKILL, Goal, GoalKind};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{
    Action, Deed, LevelAction, Line, MapHeader, Monster, NOTHING, Role, Sector, Trigger, UNIT,
    When, key_colours,
};
use crate::pack::{Pack, SectorMap};

/// The range at which a line can be used and an item picked up, in steps of four units.
const REACH: i32 = 18;
const GRASP: i32 = 12;
/// How far a barrel's blast kills, in the same steps.
const BLAST: i32 = 32;

/// Something that a player can bring about.
#[derive(Clone, Copy)]
pub(super) enum Consequence {
    /// The goal at this index is attained.
    Goal(usize),
    /// The action of this line is set off, once the player has its keys.
    Line(usize),
    /// A monster of this kind, which is there on these skills, is killed.
    Death(u8, u8),
    /// The level's action at this index is triggered.
    Action(usize),
}

pub(super) struct Consequences {
    pub goals: Vec<Goal>,
    /// For each sector. What is reached through a shut door comes with that door's sector.
    pub on_entry: Vec<Vec<(Consequence, Option<usize>)>>,
    pub on_sight: Vec<Vec<Consequence>>,
    pub on_crushing: Vec<Vec<Consequence>>,
    /// Monsters that may come to the player by a teleport, and lines that monsters may set off.
    pub at_once: Vec<Consequence>,
    /// For each line, the goal that its lock is, and the goal that its action is.
    pub of_lines: Vec<[Option<usize>; 2]>,
    /// The sectors that have each tag.
    pub tagged: HashMap<u16, Vec<usize>>,
    /// For each tag, the sectors that have a teleport destination, and its skills.
    destinations: HashMap<u16, BTreeSet<(usize, u8)>>,
    /// The sectors in which voodoo dolls begin.
    pub dolls: Vec<usize>,
    /// For each sector, whether a doll that is in it may be pushed out.
    pub pushes_dolls: Vec<bool>,
    /// The level's actions, each with its skills and the objective that it attains.
    pub actions: Vec<(LevelAction, u8, Option<usize>)>,
    /// The indexes of those actions, by their triggers.
    triggers: HashMap<(u8, u16), Vec<usize>>,
}

pub(super) fn action_of<'a>(sector_map: &SectorMap<'a>, line: &Line) -> Option<&'a Action> {
    sector_map.actions.get(usize::from(line.action))
}

impl Consequences {
    pub fn new(pack: &Pack, sector_map: &SectorMap) -> Self {
        let mut consequences = Self {
            goals: Vec::new(),
            on_entry: vec![Vec::new(); sector_map.sectors.len()],
            on_sight: vec![Vec::new(); sector_map.sectors.len()],
            on_crushing: vec![Vec::new(); sector_map.sectors.len()],
            at_once: Vec::new(),
            of_lines: vec![[None; 2]; sector_map.lines.len()],
            tagged: HashMap::new(),
            destinations: HashMap::new(),
            dolls: Vec::new(),
            pushes_dolls: with_forces(pack, sector_map),
            actions: Vec::new(),
            triggers: HashMap::new(),
        };
        consequences.add_things(pack, sector_map);
        consequences.add_actions(pack, sector_map);
        consequences.add_lines_of_monsters(pack, sector_map);
        (0..sector_map.lines.len()).for_each(|index| consequences.add_line(sector_map, index));
        for (index, sector) in sector_map.sectors.iter().enumerate() {
            if sector.tag != 0 || sector_map.has(MapHeader::DOOM) {
                consequences.tagged.entry(sector.tag).or_default().push(index);
            }
            let border = sector_map.borders_of(index).first().map(|&line| usize::from(line));
            if let Some(line) = border.filter(|_| sector.flags & Sector::ENDS_LEVEL != 0) {
                let spot = MapPart::Line(line, along(&sector_map.lines[line], 2));
                let goal = consequences.add_goal(GoalKind::Exit, spot, EVERY_SKILL);
                consequences.on_entry[index].push((Consequence::Goal(goal), None));
            }
        }
        for destination in sector_map.destinations {
            let (sector, _) = locate(sector_map, destination.position);
            let tag =
                if destination.tag == 0 { sector_map.sectors[sector].tag } else { destination.tag };
            consequences.destinations.entry(tag).or_default().insert((sector, destination.skills));
        }
        consequences
    }

    /// The sector that a teleport leads to on a skill, which is counted from 0.
    pub fn destination(&self, sector_map: &SectorMap, line: &Line, skill: usize) -> Option<usize> {
        let action = action_of(sector_map, line)?;
        if action.deed == Deed::LINE_TELEPORT {
            let exit = sector_map.lines.get(usize::from(line.tag)).filter(|exit| !is_wall(exit))?;
            return Some(exit.sides[usize::from(action.has(Action::REVERSED))].sector.into());
        }
        let mut found = self.destinations.get(&line.tag)?.iter();
        found.find(|(_, skills)| skills >> skill & 1 != 0).map(|&(sector, _)| sector)
    }

    /// The level's actions that one trigger sets off.
    pub fn of_trigger(&self, when: When, source: u16) -> impl Iterator<Item = Consequence> {
        self.triggers
            .get(&(when.0, source))
            .into_iter()
            .flatten()
            .map(|&it| Consequence::Action(it))
    }

    fn add_actions(&mut self, pack: &Pack, sector_map: &SectorMap) {
        let thing_of = |action: &LevelAction| pack.level.things.get(usize::from(action.source));
        for (index, action) in pack.level.actions.iter().enumerate() {
            self.actions.push((*action, goals::skills_of(action, pack), None));
            self.triggers.entry((action.when.0, action.source)).or_default().push(index);
            let consequence = Consequence::Action(index);
            if action.when == When::ENTERED {
                let sector = self.on_entry.get_mut(usize::from(action.source));
                if let Some(sector) = sector {
                    sector.push((consequence, None));
                }
            } else if let Some(thing) = thing_of(action).filter(|_| action.when == When::GONE) {
                let (sector, _) = locate(sector_map, thing.position);
                let rays = compass().map(|angle| (thing.position, angle));
                match thing.role {
                    Role::MONSTER => self.on_sight[sector].push(consequence),
                    Role::ITEM => {
                        self.add_within_reach(sector_map, consequence, sector, rays, GRASP);
                    }
                    _ => self.add_within_reach(sector_map, consequence, sector, rays, REACH),
                }
            }
        }
        let spot = |action: &LevelAction| {
            let source = usize::from(action.source);
            let line = match action.when {
                When::GONE => return thing_of(action).map(|it| MapPart::Thing(it.position)),
                When::ENTERED if source < sector_map.sectors.len() => {
                    usize::from(*sector_map.borders_of(source).first()?)
                }
                _ => source,
            };
            Some(MapPart::Line(line, along(sector_map.lines.get(line)?, 2)))
        };
        for (goal, actions) in goals::objectives(pack, |it| spot(it).unwrap_or(MapPart::Map)) {
            actions.into_iter().for_each(|index| self.actions[index].2 = Some(self.goals.len()));
            self.goals.push(goal);
        }
    }

    fn add_goal(&mut self, prize: GoalKind, spot: MapPart, skills: u8) -> usize {
        self.goals.push(Goal { prize, spot, skills });
        self.goals.len() - 1
    }

    fn add_things(&mut self, pack: &Pack, sector_map: &SectorMap) {
        // For each kind of monster whose death does something, whether that is to end the level.
        let mut mourned = HashMap::<u16, bool>::new();
        for event in sector_map.events.iter().filter(|event| event.monster != NOTHING) {
            *mourned.entry(event.monster).or_default() |=
                sector_map.actions[usize::from(event.action)].deed.exits();
        }
        let have_teleports = with_teleports_for_monsters(sector_map);
        for thing in pack.level.things {
            let is_monster = thing.role == Role::MONSTER;
            if is_monster && pack.monsters[usize::from(thing.kind)].flags & Monster::DOLL != 0 {
                self.dolls.push(locate(sector_map, thing.position).0);
            }
            let ends_level = mourned.get(&thing.kind.into()).filter(|_| is_monster).copied();
            let prize =
                ends_level.filter(|&it| it).map(|_| GoalKind::Boss).or(GoalKind::of(thing, pack));
            let goal =
                prize.map(|it| self.add_goal(it, MapPart::Thing(thing.position), thing.skills));
            let death = ends_level.map(|_| Consequence::Death(thing.kind, thing.skills));
            for consequence in goal.map(Consequence::Goal).into_iter().chain(death) {
                let (sector, _) = locate(sector_map, thing.position);
                if !is_monster {
                    let rays = compass().map(|angle| (thing.position, angle));
                    self.add_within_reach(sector_map, consequence, sector, rays, GRASP);
                    // A conveyor may bring it to a teleport, and so to the player.
                    if have_teleports[sector] && has_conveyor(sector_map, sector) {
                        self.at_once.push(consequence);
                    }
                } else if have_teleports[sector] {
                    self.at_once.push(consequence);
                } else {
                    self.on_sight[sector].push(consequence);
                    // A map may kill its boss by crushing or telefragging a barrel beside it.
                    for near in within_blast(sector_map, thing.position, sector) {
                        self.on_crushing[near].push(consequence);
                    }
                }
            }
        }
    }

    /// A monster may open a door, or call a lift, from a side that the player cannot get to.
    fn add_lines_of_monsters(&mut self, pack: &Pack, sector_map: &SectorMap) {
        let mut has_monster = vec![false; sector_map.sectors.len()];
        for monster in pack.level.things.iter().filter(|thing| thing.role == Role::MONSTER) {
            has_monster[locate(sector_map, monster.position).0] = true;
        }
        for (index, line) in sector_map.lines.iter().enumerate() {
            let is_for_monsters = action_of(sector_map, line).is_some_and(|action| {
                let moves_sectors = !action.deed.teleports() && !action.deed.exits();
                action.flags & Action::MONSTERS != 0 && action.lock == 0 && moves_sectors
            });
            if is_for_monsters && has_monster[usize::from(line.sides[0].sector)] {
                self.at_once.push(Consequence::Line(index));
            }
        }
    }

    fn add_line(&mut self, sector_map: &SectorMap, index: usize) {
        let line = &sector_map.lines[index];
        let is_for_player = |action: &&Action| action.flags & Action::NOT_PLAYER == 0;
        let Some(action) = action_of(sector_map, line).filter(is_for_player) else { return };
        let prizes = [
            (action.lock != 0 && !action.has(Action::ANY_KEY))
                .then_some(GoalKind::Lock(key_colours(action.lock))),
            action.deed.exits().then_some(GoalKind::Exit),
        ];
        let spot = MapPart::Line(index, along(line, 2));
        self.of_lines[index] = prizes.map(|prize| Some(self.add_goal(prize?, spot, EVERY_SKILL)));
        let front = usize::from(line.sides[0].sector);
        if action.trigger == Trigger::USE {
            let outward = line.start.bearing(line.end) - Angle::from_degrees(90);
            let rays = (0..=4).map(|quarters| (along(line, quarters), outward));
            self.add_within_reach(sector_map, Consequence::Line(index), front, rays, REACH);
        } else if action.trigger == Trigger::SHOOT {
            for side in line.sides.iter().filter(|side| side.sector != NOTHING) {
                self.on_sight[usize::from(side.sector)].push(Consequence::Line(index));
            }
        }
    }

    /// Adds a consequence to a sector, and to those along some rays. A wall stops a ray.
    fn add_within_reach(
        &mut self,
        sector_map: &SectorMap,
        consequence: Consequence,
        home: usize,
        rays: impl Iterator<Item = (Point, Angle)>,
        steps: i32,
    ) {
        let mut sectors = vec![(home, None)];
        for (from, angle) in rays {
            let mut door = None;
            let points = (1..=steps).map(|step| from.moved(angle, UNIT * 4 * step));
            for sector in points.map_while(|point| sector_at(sector_map, point)) {
                sectors.push((sector, door));
                let Sector { floor, ceiling, .. } = sector_map.sectors[sector];
                if sector != home && ceiling - floor <= Cells::ZERO {
                    door = Some(sector);
                }
            }
        }
        sectors.sort_unstable();
        sectors.dedup();
        sectors
            .into_iter()
            .for_each(|(sector, door)| self.on_entry[sector].push((consequence, door)));
    }
}

/// The sector of a point, which is `home`, and those from which a blast could reach it.
fn within_blast(sector_map: &SectorMap, point: Point, home: usize) -> BTreeSet<usize> {
    let along_ray = |angle| {
        (1..=BLAST)
            .map_while(move |step| sector_at(sector_map, point.moved(angle, UNIT * 4 * step)))
    };
    compass().flat_map(along_ray).chain([home]).collect()
}

/// For each sector, whether any lines lead from it to a teleport that takes monsters.
fn with_teleports_for_monsters(sector_map: &SectorMap) -> Vec<bool> {
    let takes_monsters = |line: &&Line| {
        action_of(sector_map, line).is_some_and(|action| {
            action.deed.teleports() && action.flags & (Action::MONSTERS | Action::NOT_PLAYER) != 0
        })
    };
    let fronts = sector_map.lines.iter().filter(takes_monsters).map(|line| line.sides[0].sector);
    let (mut frontier, mut found) = (Vec::from_iter(fronts), vec![false; sector_map.sectors.len()]);
    while let Some(sector) = frontier.pop().map(usize::from) {
        if !std::mem::replace(&mut found[sector], true) {
            let lines =
                sector_map.borders_of(sector).iter().map(|&it| &sector_map.lines[usize::from(it)]);
            frontier.extend(
                lines.filter(|it| !is_wall(it)).flat_map(|it| it.sides.map(|side| side.sector)),
            );
        }
    }
    found
}

fn has_conveyor(sector_map: &SectorMap, sector: usize) -> bool {
    let properties = sector_map.properties_at(sector_map.sectors[sector].properties);
    properties.is_some_and(|it| it.conveyor != NOTHING)
}

/// For each sector, whether it or one beside it has a conveyor, a wind, a current or a barrel.
fn with_forces(pack: &Pack, sector_map: &SectorMap) -> Vec<bool> {
    let has_force = |index: usize| {
        has_conveyor(sector_map, index) || sector_map.sectors[index].flags & Sector::PUSHES != 0
    };
    let mut own = Vec::from_iter((0..sector_map.sectors.len()).map(has_force));
    for thing in pack.level.things.iter().filter(|thing| thing.role == Role::MONSTER) {
        let monster = &pack.monsters[usize::from(thing.kind)];
        if monster.flags & Monster::INERT != 0 && monster.missile != NOTHING {
            own[locate(sector_map, thing.position).0] = true;
        }
    }
    let mut near = own.clone();
    for line in sector_map.lines.iter().filter(|line| !is_wall(line)) {
        let [front, back] = line.sides.map(|side| usize::from(side.sector));
        near[front] |= own[back];
        near[back] |= own[front];
    }
    near
}
