//! The goals that a player must reach, in either kind of map, and the messages for unreachable
//! ones. Keys and monsters vary with skill, so reachability is computed once for each skill.

use std::collections::BTreeMap;

use super::{Findings, MapPart, Severity};
use crate::import::rules::SKILLS;
use crate::pack::Pack;
use crate::pack::records::{Does, LevelAction, Monster, Role, Thing, When, key_colours};

pub(super) const EVERY_SKILL: u8 = (1 << SKILLS) - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalKind {
    Exit,
    /// A monster whose death ends the level.
    Boss,
    /// An item, with a bit for each key that it gives.
    Key(u8),
    /// A monster that drops such an item.
    Bearer(u8),
    /// Something that needs these keys. It is attained by coming to it, with or without them.
    Lock(u8),
    /// What the exit waits for.
    Objective,
}

impl GoalKind {
    /// The kind of goal that a thing is, if any.
    pub fn of(thing: &Thing, pack: &Pack) -> Option<Self> {
        let keys = |item: usize| pack.items.get(item).map(|it| it.keys).filter(|&keys| keys != 0);
        match thing.role {
            Role::ITEM => keys(thing.kind.into()).map(Self::Key),
            Role::MONSTER => match &pack.monsters[usize::from(thing.kind)] {
                monster if monster.flags & Monster::ENDS_LEVEL != 0 => Some(Self::Boss),
                monster => keys(monster.drop.into()).map(Self::Bearer),
            },
            _ => None,
        }
    }

    /// The keys that it gives.
    pub fn keys(self) -> u8 {
        if let Self::Key(keys) | Self::Bearer(keys) = self { keys } else { 0 }
    }

    fn colours(self) -> u8 {
        key_colours(self.keys())
    }

    /// The keys that it needs.
    fn lock(self) -> u8 {
        if let Self::Lock(keys) = self { keys } else { 0 }
    }

    fn ends_level(self) -> bool {
        matches!(self, Self::Exit | Self::Boss)
    }
}

pub(super) struct Goal {
    pub prize: GoalKind,
    pub spot: MapPart,
    /// A bit for each skill on which it is there.
    pub skills: u8,
}

impl Goal {
    pub fn is_on(&self, skill: usize) -> bool {
        self.skills >> skill & 1 != 0
    }
}

/// How far a player can get on one skill.
pub(super) struct Reachability {
    /// For each cell or sector.
    pub reached: Vec<bool>,
    /// For each goal.
    pub attained: Vec<bool>,
    pub keys: u8,
}

impl Reachability {
    pub fn is_finished(&self, goals: &[Goal]) -> bool {
        goals.iter().zip(&self.attained).any(|(goal, &is_so)| is_so && goal.prize.ends_level())
    }
}

/// The places that are reached on every skill, and those that are on any.
pub(super) fn reached(by_skill: &[Reachability; SKILLS]) -> [Vec<bool>; 2] {
    let count =
        |place: usize| by_skill.iter().filter(|reachability| reachability.reached[place]).count();
    [SKILLS, 1].map(|least| (0..by_skill[0].reached.len()).map(|it| count(it) >= least).collect())
}

/// A bit for each skill of which something is true.
fn skills(is_so: impl Fn(usize) -> bool) -> u8 {
    (0..SKILLS).map(|skill| u8::from(is_so(skill)) << skill).sum()
}

/// The end of a message that holds for some skills. It is empty if it holds for `all`.
fn on(some: u8, all: u8) -> String {
    let numbers = (1..=SKILLS).filter(|number| some >> (number - 1) & 1 != 0);
    match &Vec::from_iter(numbers.map(|number| number.to_string()))[..] {
        _ if some == all & EVERY_SKILL => String::new(),
        [] => String::new(),
        [only] => format!(" on skill {only}"),
        [others @ .., last] => format!(" on skills {} and {last}", others.join(", ")),
    }
}

/// A goal that is missed is an error if no other will do in its place. In a foreign map, a key is one
/// only if the player comes to its lock and to no exit. `why` ends the message of such a goal.
pub(super) fn judge(
    goals: &[Goal],
    by_skill: &[Reachability; SKILLS],
    why: &str,
    findings: &mut Findings,
) {
    let exits = || goals.iter().filter(|goal| goal.prize.ends_level());
    let endless = skills(|skill| !exits().any(|exit| exit.is_on(skill)));
    let unfinished = skills(|skill| !by_skill[skill].is_finished(goals));
    let present: [u8; SKILLS] = std::array::from_fn(|skill| {
        goals.iter().filter(|goal| goal.is_on(skill)).fold(0, |keys, it| keys | it.prize.colours())
    });
    let wanted: [u8; SKILLS] = std::array::from_fn(|skill| {
        let attained = goals.iter().zip(&by_skill[skill].attained).filter(|&(_, &is_so)| is_so);
        attained.fold(0, |keys, (goal, _)| keys | goal.prize.lock())
    });
    if endless != 0 {
        let cause = format!("the map has no exit{}", on(endless, EVERY_SKILL));
        findings.add(Severity::error_if(endless != EVERY_SKILL), MapPart::Map, cause);
    }
    for (index, goal) in goals.iter().enumerate() {
        let missed = skills(|skill| goal.is_on(skill) && !by_skill[skill].attained[index]);
        let keyless =
            skills(|skill| goal.prize.colours() & !key_colours(by_skill[skill].keys) != 0);
        let (what, needed, but) = match goal.prize {
            GoalKind::Exit => ("this exit", unfinished, "another exit"),
            GoalKind::Boss => ("this monster, whose death ends the level,", unfinished, "an exit"),
            GoalKind::Key(_) => ("this key", keyless, "another like it"),
            GoalKind::Bearer(_) => ("this monster, which has a key,", keyless, "another such key"),
            GoalKind::Objective => ("this objective", EVERY_SKILL, ""),
            GoalKind::Lock(keys) => {
                let vain = !missed & skills(|skill| keys & !present[skill] != 0);
                if vain != 0 {
                    let cause =
                        format!("the map has no key for this lock{}", on(vain, EVERY_SKILL));
                    findings.add(Severity::Warning, goal.spot, cause);
                }
                continue;
            }
        };
        if missed & needed != 0 {
            let cause =
                format!("{what} cannot be reached{}{why}", on(missed & needed, goal.skills));
            let is_lacked = |skill: usize| wanted[skill] & goal.prize.colours() != 0;
            let stops_play = goal.prize.ends_level()
                || goal.prize == GoalKind::Objective
                || missed & needed & unfinished & !endless & skills(is_lacked) != 0;
            findings.add(
                if stops_play { Severity::Error } else { findings.flaw() },
                goal.spot,
                cause,
            );
        } else if missed != 0 {
            let when = on(missed, goal.skills);
            let cause = format!("{what} cannot be reached{when}, though {but} can");
            findings.add(Severity::Warning, goal.spot, cause);
        }
    }
}

/// The skills on which an action can happen.
pub(super) fn skills_of(action: &LevelAction, pack: &Pack) -> u8 {
    let thing = pack.level.things.get(usize::from(action.source));
    if action.when == When::GONE { thing.map_or(0, |thing| thing.skills) } else { EVERY_SKILL }
}

/// The objectives, each with the indexes of the actions of which any one attains it. Those of a place
/// of several cells or sectors are one objective.
pub(super) fn objectives(
    pack: &Pack,
    spot: impl Fn(&LevelAction) -> MapPart,
) -> Vec<(Goal, Vec<usize>)> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    let actions = pack.level.actions;
    for (index, action) in actions.iter().enumerate().filter(|(_, it)| it.does == Does::ACHIEVE) {
        let source = (action.when != When::ENTERED).then_some(index);
        groups.entry((action.target, source)).or_default().push(index);
    }
    let goal = |action| Goal {
        prize: GoalKind::Objective,
        spot: spot(action),
        skills: skills_of(action, pack),
    };
    groups.into_values().map(|group| (goal(&actions[group[0]]), group)).collect()
}
