//! Flood-fills a grid from its start. A locked door waits until its key has been found.
//!
//! A pushwall slides if there is room behind it, and may then block another route:
//!
//! ```text
//!   ###.##        ###.##
//!   .?....   →    ...?..     the opening to the north is blocked, and so is the passage
//!   ######        ######
//! ```
//!
//! So the orders of pushes are searched depth first, with one flood for each arrangement of the
//! walls. Most secrets are closed rooms with no key. Opening one changes nothing elsewhere, so it
//! is flooded and left, and only the other pushes multiply the arrangements.

use std::collections::{HashSet, VecDeque};

use super::{CellKind, Grid, WAYS};

/// The cells that one search may flood, which is about a thousand times the original's grid.
const MAX_WORK: usize = 1 << 22;

/// What the player can get to, in one arrangement of the pushwalls or another.
#[derive(Clone)]
pub(super) struct Reach {
    /// For each cell, whether it can be stood in.
    pub entered: Vec<bool>,
    /// Those cells, in the order that they are come to.
    pub order: Vec<usize>,
    /// For each wall and door, whether it can be worked.
    pub touched: Vec<bool>,
    /// For each cell, whether a monster there could come into the line of fire.
    pub exposed: Vec<bool>,
    pub keys: u8,
}

/// The cell that a pushwall begins in, and the one that it stops in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Push {
    home: usize,
    stop: usize,
}

struct State {
    /// Sorted by the cells that they begin in.
    pushed: Vec<Push>,
    player: usize,
    keys: u8,
}

/// What one flood has covered.
struct Region {
    /// The same wherever in the region the flood began.
    least_cell: usize,
    keys: u8,
    /// Each with the cell that the player pushes from.
    pushes: Vec<(usize, Push)>,
    /// Whether it borders on a pushwall, a locked door or the region around it.
    leads_on: bool,
}

/// The region that a secret is opened from, and the cell of it that the player pushes from.
#[derive(Clone, Copy)]
struct Around {
    flood: u32,
    from: usize,
}

struct PushwallSearch<'a> {
    grid: &'a Grid<'a>,
    squares: Vec<CellKind>,
    /// The keys in each cell.
    gifts: &'a [u8],
    /// The cells that teleports within reach lead to.
    landings: &'a [usize],
    /// Whether pushwalls vanish when they are pushed.
    is_lenient: bool,
    /// For each cell, the number of the last flood that walked into it, and that looked into it.
    walked_by: Vec<u32>,
    seen_by: Vec<u32>,
    floods: u32,
    work: usize,
    reach: Reach,
}

/// What is surely reached, and, if the search was cut short, all that may be. The first of the
/// `starts` is the level's, and teleports lead to the others.
pub(super) fn take(
    grid: &Grid,
    squares: &[CellKind],
    gifts: &[u8],
    starts: &[usize],
) -> (Reach, Option<Reach>) {
    let (start, landings) = (starts[0], &starts[1..]);
    let mut search = PushwallSearch::new(grid, squares, gifts, landings);
    let at_most = (!search.try_every_order(start)).then(|| {
        let mut lenient = PushwallSearch {
            is_lenient: true,
            ..PushwallSearch::new(grid, squares, gifts, landings)
        };
        lenient.flood(start, 0, None);
        lenient.reach
    });
    (search.reach, at_most)
}

impl<'a> PushwallSearch<'a> {
    fn new(
        grid: &'a Grid<'a>,
        squares: &[CellKind],
        gifts: &'a [u8],
        landings: &'a [usize],
    ) -> Self {
        let none = || vec![false; squares.len()];
        Self {
            grid,
            squares: squares.into(),
            gifts,
            landings,
            is_lenient: false,
            walked_by: vec![0; squares.len()],
            seen_by: vec![0; squares.len()],
            floods: 0,
            work: 0,
            reach: Reach {
                entered: none(),
                order: Vec::new(),
                touched: none(),
                exposed: none(),
                keys: 0,
            },
        }
    }

    /// Returns whether the search finished within [`MAX_WORK`].
    fn try_every_order(&mut self, start: usize) -> bool {
        let mut stack = vec![State { pushed: Vec::new(), player: start, keys: 0 }];
        let mut known = HashSet::new();
        while let Some(State { pushed, player, keys }) = stack.pop() {
            self.arrange(&pushed);
            let region = self.flood(player, keys, None);
            let flood = self.floods;
            let is_new = known.insert((pushed.clone(), region.least_cell, region.keys));
            for &(from, push) in region.pushes.iter().filter(|_| is_new) {
                if self.work > MAX_WORK {
                    return false;
                }
                if self.leads_on(push, region.keys, Around { flood, from }) {
                    let mut pushed = pushed.clone();
                    pushed.insert(pushed.partition_point(|&other| other < push), push);
                    self.work += pushed.len();
                    stack.push(State { pushed, player: push.home, keys: region.keys });
                }
            }
            if self.work > MAX_WORK {
                return false;
            }
            self.put_back(&pushed);
        }
        true
    }

    /// One wall may stop where another began, so all leave before any arrives.
    fn arrange(&mut self, pushed: &[Push]) {
        pushed.iter().for_each(|push| self.squares[push.home] = CellKind::Open);
        pushed.iter().for_each(|push| self.squares[push.stop] = CellKind::Wall);
    }

    fn put_back(&mut self, pushed: &[Push]) {
        pushed.iter().for_each(|push| self.squares[push.stop] = CellKind::Open);
        pushed.iter().for_each(|push| self.squares[push.home] = CellKind::Pushwall);
    }

    /// Floods what a push opens, and says whether that could change anything elsewhere.
    fn leads_on(&mut self, push: Push, keys: u8, around: Around) -> bool {
        self.arrange(&[push]);
        let secret = self.flood(push.home, keys, Some(around));
        let moves_another =
            self.is_in_a_pushwalls_way(push.home) || self.is_in_a_pushwalls_way(push.stop);
        self.put_back(&[push]);
        secret.leads_on || secret.keys != keys || moves_another
    }

    fn is_in_a_pushwalls_way(&self, cell: usize) -> bool {
        (0..WAYS.len()).any(|way| {
            let mut near = self.grid.two_beyond(cell, way).map(|other| self.squares[other]);
            near.find(|&square| square != CellKind::Open) == Some(CellKind::Pushwall)
        })
    }

    /// Where the pushwall in `home` stops, if it can go that way at all.
    fn stop_of(&self, home: usize, way: usize) -> Option<usize> {
        let has_room = |&cell: &usize| match self.squares[cell] {
            CellKind::Pushwall => self.is_lenient,
            square => square == CellKind::Open,
        };
        self.grid.two_beyond(home, way).take_while(has_room).last()
    }

    /// Adds to the reach all that can be walked to from `start`, but for what is `around` it.
    fn flood(&mut self, start: usize, keys: u8, around: Option<Around>) -> Region {
        self.floods += 1;
        let mut region = Region { least_cell: start, keys, pushes: Vec::new(), leads_on: false };
        let mut frontier = VecDeque::from([start]);
        frontier.extend(self.landings.iter().filter(|_| around.is_none()));
        let mut locked = Vec::new();
        let mut props = Vec::new();
        while let Some(cell) = frontier.pop_front() {
            if std::mem::replace(&mut self.walked_by[cell], self.floods) == self.floods {
                continue;
            }
            self.enter(cell);
            region.least_cell = region.least_cell.min(cell);
            if self.gifts[cell] & !region.keys != 0 {
                region.keys |= self.gifts[cell];
                let opened = locked.extract_if(.., |&mut (_, lock)| lock & !region.keys == 0);
                frontier.extend(opened.map(|(door, _): (usize, u8)| door));
            }
            for way in 0..WAYS.len() {
                let Some(next) = self.grid.next(cell, way) else { continue };
                self.reach.touched[next] = true;
                match (self.squares[next], around) {
                    (CellKind::Wall, _) => {}
                    (_, Some(Around { flood, from })) if self.walked_by[next] == flood => {
                        region.leads_on |= next != from;
                    }
                    (CellKind::Door(lock), _) if lock & !region.keys != 0 => {
                        locked.push((next, lock));
                    }
                    (CellKind::Open | CellKind::Door(_) | CellKind::Passable, _) => {
                        frontier.push_back(next);
                    }
                    (CellKind::Pushwall, _) => {
                        region.leads_on = true;
                        match self.stop_of(next, way) {
                            Some(_) if self.is_lenient => frontier.push_back(next),
                            Some(stop) => region.pushes.push((cell, Push { home: next, stop })),
                            None => {}
                        }
                    }
                    // A lever can be worked from over a prop.
                    (CellKind::Prop, _) => {
                        props.push(next);
                        if let Some(beyond) = self.grid.next(next, way) {
                            self.reach.touched[beyond] |= self.squares[beyond] == CellKind::Wall;
                        }
                    }
                }
            }
        }
        region.leads_on |= !locked.is_empty();
        self.reach.keys |= region.keys;
        self.look_past(props, around);
        region
    }

    fn enter(&mut self, cell: usize) {
        self.work += 1;
        self.reach.exposed[cell] = true;
        if !std::mem::replace(&mut self.reach.entered[cell], true) {
            self.reach.order.push(cell);
        }
    }

    /// Props stop no shot, so what the last flood could not walk to may still be exposed.
    fn look_past(&mut self, mut frontier: Vec<usize>, around: Option<Around>) {
        while let Some(cell) = frontier.pop() {
            let walked_by = self.walked_by[cell];
            let is_walked =
                walked_by == self.floods || around.is_some_and(|it| it.flood == walked_by);
            let is_clear =
                matches!(self.squares[cell], CellKind::Open | CellKind::Prop | CellKind::Door(0));
            if is_clear && !is_walked && self.seen_by[cell] != self.floods {
                self.work += 1;
                self.seen_by[cell] = self.floods;
                self.reach.exposed[cell] = true;
                frontier.extend((0..WAYS.len()).filter_map(|way| self.grid.next(cell, way)));
            }
        }
    }
}
