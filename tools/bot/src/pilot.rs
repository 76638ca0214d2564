//! Follows a [`Route`] as a person with a mouse would: it heads for the furthest point of the way
//! that it can walk straight to, eases into and out of each turn, and works doors and lifts.
//!
//! It decides once a *beat*, and holds its keys until the next, which keeps a demo small.

use glam::Vec2;
use mode13::internals::senses::{self, Reach};
use mode13::{Angle, Engine, Input, internals};

use crate::geometry::{CELL, HEIGHT, Heights, STEP, Segment, bearing, direction, units, vector};
use crate::graph::{Act, Graph, NodeId, Opener};
use crate::planner::{Planner, Route};

pub const BEAT_TICS: u32 = 4;

/// The rates at which it turns, in 65,536ths of a circle a tic. The last is 230° a second.
const TURN_RATES: [i32; 6] = [0, 45, 110, 220, 380, 600];
/// It turns at a rate that would get there in about this many tics.
const TURN_TICS: i32 = 9;
/// In degrees: it begins no turn that is less than the first, walks at what is within the second,
/// and strafes toward what is within the third.
const STEADY: f32 = 2.5;
const AHEAD: f32 = 27.0;
const ASLANT: f32 = 68.0;

/// How far along the way it looks.
const LOOK_AHEAD: f32 = 3.0 * CELL;
/// How near it goes to a lamp: no nearer than it must, so that one which hangs stays in view.
const LAMP_RANGE: f32 = 1.25 * CELL;
/// Beats from one press of the use key to the next.
const PRESS_BEATS: u8 = 6;
/// Beats for which it stands before a lift that does not come, until it goes to call it.
const CALL_BEATS: u8 = 12;

#[derive(Clone, Copy, Default)]
pub struct Pilot {
    /// An index into [`TURN_RATES`], which is negative for a turn to the right.
    turning: i8,
    /// Beats until it may press the use key again.
    cooldown: u8,
    /// Where it was a beat ago, and for how many beats it has walked and got nowhere.
    position: Vec2,
    pub stuck: u8,
    /// The headroom of what bars its way as it was a beat ago, and for how many beats that has not grown.
    barrier: Option<(f32, u8)>,
    /// The opener that it has left its route for.
    errand: Option<usize>,
}

impl Pilot {
    /// Whether it is at a door or a lift that has yet to let it by.
    pub fn is_held_up(&self) -> bool {
        self.barrier.is_some() || self.errand.is_some()
    }

    /// Turns toward a bearing, and returns the degrees that are left to the left.
    pub fn turn_to(&mut self, engine: &Engine, wanted: Angle, input: &mut Input) -> f32 {
        let error = wanted - engine.player().facing;
        let degrees = error.degrees().to_num::<f32>();
        let error = i32::from(error.to_bits().cast_signed());
        let level = TURN_RATES.iter().rposition(|&rate| rate * TURN_TICS <= error.abs());
        let level = level.unwrap_or(0) as i8 * error.signum() as i8;
        self.turning = match self.turning {
            0 if degrees.abs() < STEADY => 0,
            now if now * level < 0 => 0,
            now => level.clamp(now.min(0) - 2, now.max(0) + 2),
        };
        let rate = TURN_RATES[usize::from(self.turning.unsigned_abs())];
        input.turn = Angle::from_bits((rate * i32::from(self.turning.signum())) as u16);
        degrees
    }

    pub fn face(&mut self, engine: &Engine, target: Vec2, input: &mut Input) -> f32 {
        self.turn_to(engine, bearing(target - vector(engine.player().position)), input)
    }

    pub fn walk_to(&mut self, engine: &Engine, target: Vec2, input: &mut Input) {
        let degrees = self.face(engine, target, input);
        input.forward = degrees.abs() < ASLANT;
        input.left = (AHEAD..ASLANT).contains(&degrees);
        input.right = (AHEAD..ASLANT).contains(&-degrees);
        // It slides round whatever it has run into, one way and then the other.
        if self.stuck > 3 {
            input.left = (self.stuck / 8).is_multiple_of(2);
            input.right = !input.left;
        }
        let position = vector(engine.player().position);
        let has_moved = std::mem::replace(&mut self.position, position).distance(position) > 2.0;
        self.stuck =
            if has_moved || !input.forward { self.stuck / 2 } else { self.stuck.saturating_add(1) };
    }

    /// Presses the use key if it would do `what`, and has not been pressed just now.
    pub fn press(&mut self, engine: &Engine, what: Reach, input: &mut Input) {
        input.operate = self.cooldown == 0 && senses::reach(engine) == what;
        self.cooldown = if input.operate { PRESS_BEATS } else { self.cooldown.saturating_sub(1) };
    }

    /// The keys for the next beat, but for the gait. `None` if the route does not lead from here.
    pub fn follow(&mut self, engine: &Engine, planner: &Planner, route: &Route) -> Option<Input> {
        let graph = &planner.graph;
        let mut input = Input::default();
        let here = graph.locate(engine)?;
        let errand = self.errand.map(|opener| {
            let Opener { act, nodes, .. } = &graph.openers[opener];
            planner.route_near(engine, *act, nodes.clone())
        });
        let errand = errand.filter(|errand| errand.field.cost(here).is_some());
        self.errand = self.errand.filter(|_| errand.is_some());
        let route = errand.as_ref().unwrap_or(route);
        if route.field.length(here)? == 0.0 {
            self.barrier = None;
            if self.act(engine, route.act, graph.nodes[here].point, &mut input) {
                self.errand = None;
            }
            return Some(input);
        }

        let (open, barrier) = open_stretch(engine, graph, route, here);
        let target = heading(engine, graph, route, &open);
        match barrier {
            Some(barrier) => self.approach(engine, graph, (here, barrier), target, &mut input),
            None => {
                self.barrier = None;
                self.walk_to(engine, target, &mut input);
            }
        }
        if let Act::Subdue(_) = route.act
            && route.field.length(here)? < CELL
        {
            self.press(engine, Reach::KnockOut, &mut input);
        }
        Some(input)
    }

    /// Does what a route ends with, at the node that is at `spot`. Says whether it has used or crossed
    /// something.
    fn act(&mut self, engine: &Engine, act: Act, spot: Vec2, input: &mut Input) -> bool {
        let position = vector(engine.player().position);
        match act {
            Act::Arrive => self.walk_to(engine, spot, input),
            Act::Touch(place) => self.walk_to(engine, place, input),
            Act::PutOut(lamp) => {
                if lamp.distance(position) > LAMP_RANGE {
                    self.walk_to(engine, lamp, input);
                } else if self.face(engine, lamp, input).abs() < 8.0 {
                    self.press(engine, Reach::PutOut, input);
                }
            }
            Act::Cross(line) => {
                // It keeps on the way that it is going, so as not to turn back once it is over.
                let nearest = line.aim_point(position);
                let onward = direction(engine.player().facing).dot(line.normal());
                let is_on_it = nearest.distance(position) < 4.0;
                let side = if is_on_it { onward } else { (nearest - position).dot(line.normal()) };
                self.walk_to(engine, nearest + line.normal() * side.signum() * CELL / 2.0, input);
                return is_on_it;
            }
            Act::Use(line, range) => {
                let aim = line.aim_point(position);
                // A lamp or a body in front would take the press.
                if aim.distance(position) > range || senses::reach(engine) != Reach::Nothing {
                    self.walk_to(engine, aim, input);
                } else if self.face(engine, aim, input).abs() < 8.0 {
                    self.press(engine, Reach::Nothing, input);
                }
            }
            Act::Subdue(index) => {
                if let Some(monster) = internals::entities(engine).nth(index) {
                    self.walk_to(engine, vector(monster.pose.position), input);
                    self.press(engine, Reach::KnockOut, input);
                }
            }
        }
        input.operate
    }

    /// Goes to `target`, which is the last place before a node that cannot be entered yet, and works
    /// what would open that.
    fn approach(
        &mut self,
        engine: &Engine,
        graph: &Graph,
        (here, barrier): (NodeId, NodeId),
        target: Vec2,
        input: &mut Input,
    ) {
        let position = vector(engine.player().position);
        let heights = graph.heights_now(engine, barrier);
        let headroom = heights.ceiling - heights.low;
        let idle =
            self.barrier.filter(|it| headroom <= it.0).map_or(0, |it| it.1.saturating_add(1));
        self.barrier = Some((headroom, idle));

        let feet = graph.heights_now(engine, here).low;
        let bars_way = |area: &usize| {
            graph.nodes[barrier].areas.contains(area)
                && !admits(graph.area_now(engine, *area), feet)
        };
        let works = |(_, opener): &(usize, &Opener)| {
            (opener.is_unlocked_by)(internals::keys(engine))
                && opener.moves.iter().any(|(area, _)| bars_way(area))
        };
        let mut openers = graph.openers.iter().enumerate().filter(works);
        let in_reach = openers.clone().find_map(|(_, opener)| match opener.act {
            Act::Use(line, _) if opener.nodes.contains(&here) => {
                Some((opener.act, line.aim_point(position)))
            }
            _ => None,
        });
        let is_there = target.distance(position) < 0.3 * CELL;
        match in_reach {
            Some((act, _)) if idle > 0 => _ = self.act(engine, act, target, input),
            None if !is_there => self.walk_to(engine, target, input),
            _ => {
                let beyond = graph.nodes[barrier].point;
                self.face(
                    engine,
                    in_reach.map_or(beyond + (beyond - target) * 4.0, |(_, aim)| aim),
                    input,
                );
                if idle > CALL_BEATS {
                    self.errand = openers.find(|(_, it)| !it.is_local).map(|(index, _)| index);
                    self.barrier = None;
                }
            }
        }
    }
}

/// Whether a player whose feet are at `feet` can step to a place.
fn admits(place: Heights, feet: f32) -> bool {
    place.low - feet <= STEP && place.ceiling - place.low.max(feet) >= HEIGHT
}

/// The nodes of the way ahead that can be walked to now, and the next if it cannot.
fn open_stretch(
    engine: &Engine,
    graph: &Graph,
    route: &Route,
    here: NodeId,
) -> (Vec<NodeId>, Option<NodeId>) {
    let mut feet = units(internals::feet(engine));
    // On a stair, the nearest node may be a step above the player.
    let own = graph.heights_now(engine, here);
    if admits(own, feet) {
        feet = feet.max(own.low);
    }
    let mut open = vec![here];
    for node in route.field.path(here).skip(1).take((LOOK_AHEAD / graph.spacing) as usize) {
        if open.last().is_some_and(|&last| graph.nodes[last].teleport.is_some()) {
            break;
        }
        let there = graph.heights_now(engine, node);
        if !admits(there, feet) {
            return (open, Some(node));
        }
        feet = there.low;
        open.push(node);
    }
    (open, None)
}

/// The furthest point of an open stretch that the player can walk straight to, coming no nearer to
/// a wall than the stretch does.
fn heading(engine: &Engine, graph: &Graph, route: &Route, open: &[NodeId]) -> Vec2 {
    let start = vector(engine.player().position);
    let feet = units(internals::feet(engine));
    let stride = (CELL / 2.0 / graph.spacing) as usize;
    let is_straight = |&index: &usize| {
        let end = graph.nodes[open[index]].point;
        let is_roomy = |node: NodeId| {
            let is_near = |&it: &NodeId| {
                graph.nodes[it].point.distance(graph.nodes[node].point) < 1.2 * graph.spacing
            };
            !route.edges.is_tight[node]
                || open[..=index].iter().filter(|&&it| route.edges.is_tight[it]).any(is_near)
        };
        graph.is_walkable(engine, Segment { start, end }, feet, is_roomy)
    };
    let furthest = (stride..open.len()).rev().step_by(stride).find(is_straight);
    graph.nodes[open[furthest.unwrap_or(stride.min(open.len() - 1))]].point
}
