//! What the player takes, works and steps on.

use super::noise::{DOOR, Noise, PUSHWALL};
use super::{Game, Notice, PLAYER_VOICE, SURROUNDINGS, Status, is_occupied};
use crate::math::{Cells, Point};
use crate::pack::records::{Content, Cue, Marker, Role};
use crate::probe::{Probe, Work};
use crate::render::Figure;

/// How near an item must be, along each axis.
const GRASP: Cells = Cells::lit("0.62");

/// Each item is looked at once in this many tics, in which nobody can run past it.
const GRASP_TICS: usize = 4;

const GLEAM_TICS: u8 = 16;

impl Game<'_> {
    pub(super) fn marker(&self, cell: (u8, u8), kind: u16) -> Option<u16> {
        let mut markers = self.pack.level.markers.iter();
        markers
            .find(|marker| (marker.column, marker.row) == cell && marker.kind == kind)
            .map(|marker| marker.value)
    }

    pub(super) fn pick_up(&mut self, probe: &mut impl Probe) {
        probe.count(Work::Scan, self.figures.len() / GRASP_TICS);
        let position = self.player.pose.position;
        for index in (self.tally.tics as usize % GRASP_TICS..self.figures.len()).step_by(GRASP_TICS)
        {
            let figure = &self.figures[index];
            let is_near = figure.position.x.dist(position.x) < GRASP
                && figure.position.y.dist(position.y) < GRASP;
            if figure.role != Role::ITEM || !is_near {
                continue;
            }
            let (item, had) =
                (self.pack.items[usize::from(figure.kind)], self.player.inventory.weapons);
            if !self.player.inventory.take(&item, self.pack.kit) {
                continue;
            }
            self.figures[index] = Figure::ABSENT;
            self.tally.treasure = self.tally.treasure.saturating_add((item.points > 0).into());
            (self.player.gleam, self.notice) = (GLEAM_TICS, Some(Notice::Text(item.text)));
            self.sound_here(item.sound, PLAYER_VOICE);
            if let Some(new) = (item.weapons & !had).checked_ilog2() {
                self.take_up(new as usize);
            }
        }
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
    pub(super) fn operate(&mut self, probe: &mut impl Probe) {
        let (body, figures, actors) = (self.player.body(), &*self.figures, &*self.actors);
        let is_occupied = |square| is_occupied(square, body, figures, actors);
        let Some(touch) = self.grid.touch(self.player.pose, probe) else { return };
        let place = Point::centre_of(touch.cell.0, touch.cell.1);
        let (cue, loudness) = match touch.content {
            Content::Door(door) => {
                let missing =
                    self.pack.level.doors[usize::from(door)].lock & !self.player.inventory.keys;
                if missing != 0 {
                    let text = match missing {
                        1 => "This door needs the gold key.",
                        2 => "This door needs the silver key.",
                        _ => "This door is locked.",
                    };
                    self.notice = Some(Notice::Plain(text));
                    return self.cue(Cue::DoorLocked);
                }
                let opens = self.grid.toggle_door(door.into(), &is_occupied);
                (if opens { Cue::DoorOpen } else { Cue::DoorClose }, DOOR)
            }
            _ if self.grid.push(touch, &is_occupied) => {
                self.tally.secrets_found = self.tally.secrets_found.saturating_add(1);
                self.notice = Some(Notice::Plain("A secret!"));
                (Cue::Pushwall, PUSHWALL)
            }
            _ => return self.pull_lever(touch.cell),
        };
        self.sound_at(place, self.pack.kit.cues[cue as usize], SURROUNDINGS);
        // Someone who is sneaking eases it open.
        let loudness = if self.player.held.sneak { loudness / 2 } else { loudness };
        self.make_noise(Noise::faint(place, loudness));
    }

    fn pull_lever(&mut self, cell: (u8, u8)) {
        let Some(pulled) = self.marker(cell, Marker::LEVER) else { return };
        self.grid.set(cell.0.into(), cell.1.into(), Content::Wall(pulled));
        let secret = self.marker(self.player.pose.position.cell(), Marker::SECRET_LIFT).is_some();
        self.status = Status::Completed { secret };
        self.cue(Cue::Lever);
    }
}
