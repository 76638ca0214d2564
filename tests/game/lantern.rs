//! The built-in sector levels, as their demos go through them. Lengths are in a WAD's units.

use mode13::import::Source;
use mode13::internals::records::{Line, NOTHING, SKY};
use mode13::internals::{SectorMap, feet, objectives, pack_of, sections, sector_at, sector_states};
use mode13::{Cells, Engine, HEIGHT, Saved, Status};

use crate::common::frame;
use crate::saves::load;

const ROOFS: usize = 5;
const LANTERN: usize = 7;

fn units(length: Cells) -> i32 {
    (length * 64).round().to_num()
}

fn sector_map<'a>(engine: &Engine<'a>) -> SectorMap<'a> {
    sections(&pack_of(engine)).0.sector_map().expect("it is a sector map")
}

/// Plays the demo to the exit, and lets `watch` see each tic.
fn play_through(index: usize, mut watch: impl FnMut(&Engine)) -> Engine<'static> {
    let source = Source::built_in().unwrap();
    let bytes = Vec::from_iter(source.demos())[index];
    let mut engine = load(&source, bytes).unwrap();
    for input in Saved::new(bytes).unwrap().inputs() {
        engine.tic(input, &mut ());
        watch(&engine);
    }
    assert_eq!(engine.status(), Status::Completed { secret: false });
    engine
}

/// Where the player is in a tic.
#[derive(Clone, Copy)]
struct Stance {
    sector: usize,
    floor: i32,
    feet: i32,
}

fn trail(index: usize) -> (Vec<Stance>, SectorMap<'static>) {
    let mut trail = Vec::new();
    let engine = play_through(index, |engine| {
        let sector = sector_at(engine, engine.player().position).unwrap();
        let floor = units(sector_states(engine)[sector].floor);
        trail.push(Stance { sector, floor, feet: units(feet(engine)) });
    });
    (trail, sector_map(&engine))
}

#[test]
fn the_way_over_the_roofs_climbs_a_storey_by_stairs() {
    let (mut trail, _) = trail(ROOFS);
    trail.dedup_by_key(|stance| stance.floor);
    let flights = trail.chunk_by(|below, above| (1..=24).contains(&(above.floor - below.floor)));
    let rise = flights.map(|flight| flight[flight.len() - 1].floor - flight[0].floor).max();
    assert!(rise >= Some(96), "it rises by {rise:?}");
}

#[test]
fn the_player_sees_the_view_go_dark_as_the_great_lantern_goes_out() {
    let source = Source::built_in().unwrap();
    let bytes = Vec::from_iter(source.demos())[LANTERN];
    let (mut engine, mut inputs) =
        (load(&source, bytes).unwrap(), Saved::new(bytes).unwrap().inputs());
    engine.set_bare(true);
    let mut brightness_after = |is_due: &mut dyn FnMut(&Engine) -> bool| {
        while !is_due(&engine) {
            engine.tic(inputs.next().unwrap(), &mut ());
        }
        let vga = frame(&mut engine);
        // The sky stays as it is.
        let colours = vga.memory()[HEIGHT / 2..]
            .as_flattened()
            .iter()
            .map(|&it| vga.dac().0[usize::from(it)]);
        colours.flat_map(|colour| colour.channels()).map(u32::from).sum::<u32>()
    };
    let is_out =
        |engine: &Engine| objectives(engine).any(|it| it == ("Put out the great lantern", true));
    let before = brightness_after(&mut |engine| is_out(engine));
    let mut tics = 0..35;
    let after = brightness_after(&mut |_| tics.next().is_none());
    assert!(4 * after < 3 * before, "from {before} to {after}");
}

#[test]
fn the_way_to_the_exit_crosses_a_sunken_courtyard_under_the_sky() {
    let (trail, sector_map) = trail(LANTERN);
    let (outdoors, indoors): (Vec<Stance>, Vec<Stance>) =
        trail.iter().partition(|stance| sector_map.sectors[stance.sector].ceiling_tile == SKY);
    assert!(sector_map.header.sky != NOTHING && !indoors.is_empty());
    let seconds = |heights: std::ops::Range<i32>| {
        let tics = outdoors.iter().filter(|stance| heights.contains(&stance.feet)).count();
        tics / mode13::TICS_PER_SECOND as usize
    };
    let (in_the_yard, on_its_walls) = (seconds(0..1), seconds(96..160));
    assert!(in_the_yard >= 5 && on_its_walls >= 5, "{in_the_yard} s and {on_its_walls} s");
}

#[test]
fn solid_walls_run_at_slants_that_no_grid_has() {
    let pack = Source::built_in().unwrap().pack(LANTERN).unwrap();
    let lines = sections(&pack.pack()).0.sector_map().unwrap().lines;
    let is_slanted = |line: &&Line| line.start.x != line.end.x && line.start.y != line.end.y;
    let walls = lines.iter().filter(|line| line.sides[1].sector == NOTHING).filter(is_slanted);
    let count = walls.filter(|wall| wall.sides[0].middle != NOTHING).count();
    assert!(count >= 20, "{count} walls");
}

#[test]
fn no_wall_lacks_a_tile_wherever_the_doors_and_the_gates_are() {
    let check = |engine: &Engine| {
        let (sector_map, sector_states) = (sector_map(engine), sector_states(engine));
        for (index, line) in sector_map.lines.iter().enumerate() {
            let [front, back] = line.sides;
            if back.sector == NOTHING {
                let sector_state = sector_states[usize::from(front.sector)];
                assert!(
                    sector_state.ceiling <= sector_state.floor || front.middle != NOTHING,
                    "line {index}"
                );
                continue;
            }
            for (near, far) in [(front, back), (back, front)] {
                let sectors = [near.sector, far.sector].map(usize::from);
                let [here, there] = sectors.map(|sector| sector_states[sector]);
                let is_open_air =
                    sectors.iter().all(|&it| sector_map.sectors[it].ceiling_tile == SKY);
                let lacks_lower = there.floor > here.floor && near.lower == NOTHING;
                let lacks_upper =
                    there.ceiling < here.ceiling && !is_open_air && near.upper == NOTHING;
                assert!(
                    here.ceiling <= here.floor || !(lacks_lower || lacks_upper),
                    "line {index}"
                );
            }
        }
    };
    for index in [ROOFS, LANTERN] {
        play_through(index, check);
    }
}

#[test]
fn the_last_has_none_of_the_rules_that_are_for_wads() {
    let pack = mode13::import::Source::built_in().unwrap().pack(LANTERN).unwrap();
    assert!(!mode13::internals::sections(&pack.pack()).0.sector_map().unwrap().needs_doom_rules());
}
