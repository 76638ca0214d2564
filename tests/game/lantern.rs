//! The built-in sector level, as its demo goes through it. Lengths are in a WAD's units.

use mode13::import::Source;
use mode13::internals::records::{Line, NOTHING, SKY};
use mode13::internals::{SectorMap, feet, pack_of, sections, sector_at, sector_states};
use mode13::{Cells, Engine, Saved, Status, Things};

use crate::common::{begin, hold, operate, setup};
use crate::saves::load;
use crate::sector_moves::stand;

const INDEX: usize = 7;

fn units(length: Cells) -> i32 {
    (length * 64).round().to_num()
}

fn sector_map<'a>(engine: &Engine<'a>) -> SectorMap<'a> {
    sections(&pack_of(engine)).0.sector_map().expect("it is a sector map")
}

/// Plays the demo to the exit, and lets `watch` see each tic.
fn play_through(mut watch: impl FnMut(&Engine)) -> Engine<'static> {
    let source = Source::built_in().unwrap();
    let bytes = Vec::from_iter(source.demos())[INDEX];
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

fn trail() -> (Vec<Stance>, SectorMap<'static>) {
    let mut trail = Vec::new();
    let engine = play_through(|engine| {
        let sector = sector_at(engine, engine.player().position).unwrap();
        let floor = units(sector_states(engine)[sector].floor);
        trail.push(Stance { sector, floor, feet: units(feet(engine)) });
    });
    (trail, sector_map(&engine))
}

#[test]
fn the_way_to_the_exit_climbs_a_flight_of_stairs() {
    let (mut trail, _) = trail();
    trail.dedup_by_key(|stance| stance.sector);
    let flights = trail.chunk_by(|below, above| (1..=24).contains(&(above.floor - below.floor)));
    let steps = flights.map(|flight| flight.len() - 1).max();
    assert!(steps >= Some(6), "{steps:?} steps");
}

#[test]
fn the_way_to_the_exit_rides_a_lift_up_a_storey() {
    let (trail, _) = trail();
    let rides = trail.chunk_by(|before, after| {
        before.sector == after.sector && before.floor < after.floor && after.feet == after.floor
    });
    let rise = rides.map(|ride| ride[ride.len() - 1].feet - ride[0].feet).max();
    assert!(rise >= Some(96), "it rises by {rise:?}");
}

#[test]
fn the_way_to_the_exit_crosses_a_sunken_courtyard_under_the_sky() {
    let (trail, sector_map) = trail();
    let (outdoors, indoors): (Vec<Stance>, Vec<Stance>) =
        trail.iter().partition(|stance| sector_map.sectors[stance.sector].ceiling_tile == SKY);
    assert!(sector_map.header.sky != NOTHING && !indoors.is_empty());
    let seconds = |heights: std::ops::Range<i32>| {
        let tics = outdoors.iter().filter(|stance| heights.contains(&stance.feet)).count();
        tics / mode13::TICS_PER_SECOND as usize
    };
    let (in_the_yard, on_its_walls) = (seconds(0..1), seconds(128..160));
    assert!(in_the_yard >= 5 && on_its_walls >= 5, "{in_the_yard} s and {on_its_walls} s");
}

#[test]
fn the_exit_is_worked_from_the_gallery_and_not_from_the_courtyard_below() {
    for (south, height, status) in
        [(180.0, 96, Status::Completed { secret: false }), (260.0, 0, Status::Playing)]
    {
        let pack = Source::built_in().unwrap().pack(INDEX).unwrap();
        let mut engine = begin(pack, setup(Things::Decor, 1));
        stand(&mut engine, 0.0, -south, 90);
        hold(&mut engine, 70, |input| input.forward = true);
        operate(&mut engine);
        assert_eq!((units(feet(&engine)), engine.status()), (height, status));
    }
}

#[test]
fn solid_walls_run_at_slants_that_no_grid_has() {
    let pack = Source::built_in().unwrap().pack(INDEX).unwrap();
    let lines = sections(&pack.pack()).0.sector_map().unwrap().lines;
    let is_slanted = |line: &&Line| line.start.x != line.end.x && line.start.y != line.end.y;
    let walls = lines.iter().filter(|line| line.sides[1].sector == NOTHING).filter(is_slanted);
    let count = walls.filter(|wall| wall.sides[0].middle != NOTHING).count();
    assert!(count >= 20, "{count} walls");
}

#[test]
fn no_wall_lacks_a_tile_wherever_the_doors_the_lift_and_the_stair_are() {
    play_through(|engine| {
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
    });
}

#[test]
fn it_has_none_of_the_rules_that_are_for_wads() {
    let pack = mode13::import::Source::built_in().unwrap().pack(INDEX).unwrap();
    assert!(!mode13::internals::sections(&pack.pack()).0.sector_map().unwrap().needs_doom_rules());
}
