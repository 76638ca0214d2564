//! What only happens on a grid: its doors, pushwalls, levers and markers, and its crowds.

use super::actor::{self, Actor};
use super::noise::{DOOR, Noise, PUSHWALL};
use super::steering::PUSH_PAST;
use super::{Game, Notice, SURROUNDINGS, Status};
use crate::math::{Cells, Point};
use crate::pack::records::{Content, Cue, Marker};
use crate::probe::{Probe, Work};
use crate::world::World;
use crate::world::entity::{Entity, Spot};
use crate::world::grid::Square;

/// Whether the player or a living monster is in `square`. Corpses are in nobody's way.
fn is_occupied(square: Square, player: Square, entities: &[Entity], actors: &[Actor]) -> bool {
    let mut living = entities.iter().zip(actors).filter(|(_, actor)| actor.is_alive());
    player.overlaps(square) || living.any(|(entity, _)| actor::body(entity).overlaps(square))
}

impl Game<'_> {
    /// The index of a cell among [`Game::seen`].
    pub fn cell_index(&self, (column, row): (u8, u8)) -> usize {
        usize::from(row) * usize::from(self.pack.level.layout.width) + usize::from(column)
    }

    pub(super) fn marker(&self, cell: (u8, u8), kind: u16) -> Option<u16> {
        let mut markers = self.pack.level.markers.iter();
        markers
            .find(|marker| (marker.column, marker.row) == cell && marker.kind == kind)
            .map(|marker| marker.value)
    }

    pub(super) fn grid_tic(&mut self, probe: &mut impl Probe) {
        let World::Grid(grid) = &mut self.world else { return };
        let (player, entities) = (self.player.body(), &self.entities[..self.actors.len()]);
        if let Some(door) =
            grid.tic(&|square| is_occupied(square, player, entities, self.actors), probe)
        {
            self.cue_at(door, Cue::DoorClose);
        }
    }

    pub(super) fn walk_on_grid(&mut self, velocity: Point, probe: &mut impl Probe) {
        let World::Grid(grid) = &self.world else { return };
        probe.count(Work::Scan, self.actors.len());
        for (east, south) in [(velocity.x, Cells::ZERO), (Cells::ZERO, velocity.y)] {
            let from = self.player.body();
            let to = Square { centre: grid.slide(from, east, south), ..from };
            let mut living =
                self.entities.iter().zip(&*self.actors).filter(|(_, actor)| actor.is_alive());
            if !living.any(|(entity, _)| from.runs_into(to, actor::body(entity))) {
                self.player.pose.position = to.centre;
            }
        }
    }

    /// Monsters keep out of each other's cells, until one has waited too long.
    pub(super) fn step_on_grid(&mut self, index: usize, wish: Point) {
        let World::Grid(grid) = &self.world else { return };
        let from = actor::body(&self.entities[index]);
        let to = Square { centre: grid.slide(from, wish.x, wish.y), ..from };
        let [left, entered] = [from, to].map(|body| self.cell_index(body.centre.cell()));
        let is_crowded =
            left != entered && self.crowd.get(entered) && self.actors[index].stuck < PUSH_PAST;
        if is_crowded || from.runs_into(to, self.player.body()) {
            return;
        }
        if left != entered {
            self.crowd.set(left, false);
            self.crowd.set(entered, true);
        }
        self.entities[index].position = to.centre;
    }

    pub(super) fn count_crowd(&mut self, probe: &mut impl Probe) {
        if self.world.grid().is_some() && self.tally.tics.is_multiple_of(8) {
            probe.count(Work::Scan, 2 * self.actors.len());
            self.crowd.clear();
            for index in (0..self.actors.len()).filter(|&index| self.actors[index].is_alive()) {
                self.crowd.set(self.cell_index(self.entities[index].position.cell()), true);
            }
        }
    }

    /// Has a monster open a door at `spot`, and says whether it must wait for one.
    pub(super) fn waits_for_door(&mut self, index: usize, spot: Spot) -> bool {
        let (opens_doors, middle) = (self.walker(index).opens_doors, self.world.centre_of(spot));
        let World::Grid(grid) = &mut self.world else { return false };
        let Content::Door(door) = grid.content(spot[0].into(), spot[1].into()) else {
            return false;
        };
        let waits = opens_doors && !grid.lets_through(door) && !grid.is_locked(door);
        if waits && grid.open_door(door.into()) {
            self.cue_at(middle, Cue::DoorOpen);
        }
        waits
    }

    pub(super) fn enter_cell(&mut self, probe: &mut impl Probe) {
        probe.count(Work::Scan, 2 * self.pack.level.markers.len());
        let cell = self.player.pose.position.cell();
        if self.marker(cell, Marker::GOAL).is_some() {
            self.status = Status::Completed { secret: false };
        }
        if let Some(text) =
            self.marker(cell, Marker::HINT).filter(|&text| !self.hints_shown.get(text.into()))
        {
            self.hints_shown.set(text.into(), true);
            self.notice = Some(Notice::Text(text));
        }
    }

    /// Works the door, lever or pushwall that the player faces.
    pub(super) fn operate_on_grid(&mut self, probe: &mut impl Probe) {
        let World::Grid(grid) = &mut self.world else { return };
        let (body, entities, actors) = (self.player.body(), &*self.entities, &*self.actors);
        let is_occupied = |square| is_occupied(square, body, entities, actors);
        let Some(touch) = grid.touch(self.player.pose, probe) else { return };
        let place = Point::centre_of(touch.cell.0, touch.cell.1);
        let (cue, loudness) = match touch.content {
            Content::Door(door) => {
                let missing =
                    self.pack.level.doors[usize::from(door)].lock & !self.player.inventory.keys;
                if missing != 0 {
                    return self.refuse(missing);
                }
                let opens = grid.toggle_door(door.into(), &is_occupied);
                (if opens { Cue::DoorOpen } else { Cue::DoorClose }, DOOR)
            }
            _ if grid.push(touch, &is_occupied) => {
                self.find_secret();
                (Cue::Pushwall, PUSHWALL)
            }
            _ => return self.pull_lever(touch.cell),
        };
        self.sound_at(place, self.pack.config.cues[cue as usize], SURROUNDINGS);
        self.make_noise(Noise::by_hand(place, loudness, self.player.held.sneak));
    }

    fn pull_lever(&mut self, cell: (u8, u8)) {
        let Some(pulled) = self.marker(cell, Marker::LEVER) else { return };
        let World::Grid(grid) = &mut self.world else { return };
        grid.set(cell.0.into(), cell.1.into(), Content::Wall(pulled));
        let secret = self.marker(self.player.pose.position.cell(), Marker::SECRET_LIFT).is_some();
        self.status = Status::Completed { secret };
        self.cue(Cue::Lever);
    }
}
