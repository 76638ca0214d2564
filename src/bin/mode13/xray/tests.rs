use std::collections::BTreeSet;

use glam::DVec2;
use mode13::import::Source;
use mode13::internals::senses::{guards, way_ahead};
use mode13::internals::{AiState, udmf_source};
use mode13::{Angle, Input, Point, Setup};

use super::*;
use crate::diagram::golden;
use crate::level::Level;

const YARD: &str = "\
light = 100
[legend]
w = thing watchman, facing south
p = thing watchman, facing west, patrol
b = thing barrel
[map]
######################
#.......#....w...#...#
#.b.....#........#...#
#....#..+........#...#
#.......#...##.......#
#>......#...##.......#
#.............#......#
#...##..#.....#....p.#
#.......#.....#......#
######################";

fn begin(source: &Source, map: usize) -> Level {
    Level::begin(source, map, Setup::default()).unwrap()
}

fn yard() -> Level {
    begin(&Source::from_level_text("yard", YARD).unwrap(), 0)
}

/// Plays so many tics with an X-ray on, as the game does.
fn play(engine: &mut Engine, xray: &mut Xray, tics: u32, press: impl Fn(&mut Input)) {
    let (mut input, mut vga) = (Input::default(), Vga::new());
    press(&mut input);
    for _ in 0..tics {
        engine.tic(input, &mut NoiseProbe(Some(&mut xray.noises), &mut ()));
        engine.forget_screen();
        engine.draw(&mut vga, &mut ());
        xray.draw(engine, &vga);
    }
}

#[test]
fn a_grid_looks_as_the_manual_shows_it() {
    yard().with(|engine| {
        let mut xray = Xray::new(engine);
        play(engine, &mut xray, 44, |input| (input.forward, input.run) = (true, true));
        play(engine, &mut xray, 12, |input| (input.forward, input.run) = (true, true));
        golden::check("xray-grid", xray.screen());
    });
}

#[test]
fn a_sector_map_looks_as_the_manual_shows_it() {
    begin(&Source::built_in().unwrap(), 7).with(|engine| {
        let mut xray = Xray::new(engine);
        play(engine, &mut xray, 1, |_| ());
        golden::check("xray-sectors", xray.screen());
        let mut xray = xray.next(engine).unwrap();
        play(engine, &mut xray, 1, |_| ());
        golden::check("xray-senses", xray.screen());
        assert!(xray.next(engine).is_none());
    });
}

#[test]
fn it_changes_nothing_in_the_game() {
    let source = Source::built_in().unwrap();
    for map in [0, 7] {
        let press = |input: &mut Input| {
            (input.forward, input.run, input.turn_left, input.fire) = (true, true, true, true);
        };
        let watched = begin(&source, map).with(|engine| {
            let mut xray = Xray::new(engine);
            play(engine, &mut xray, 200, press);
            engine.state_hash()
        });
        let unwatched = begin(&source, map).with(|engine| {
            let mut input = Input::default();
            press(&mut input);
            (0..200).for_each(|_| engine.tic(input, &mut ()));
            engine.state_hash()
        });
        assert_eq!(watched, unwatched);
    }
}

#[test]
fn down_a_corridor_the_rays_visit_its_cells_and_its_walls_and_end_on_them() {
    let source = Source::from_level_text("corridor", "######\n#>...#\n######").unwrap();
    begin(&source, 0).with(|engine| {
        let cells = BTreeSet::from_iter(RenderTrace::record(engine).0.cells);
        let expected =
            (2..5).flat_map(|column| [(column, 0), (column, 1), (column, 2)]).chain([(5, 1)]);
        assert_eq!(cells, expected.collect());
        let is_on_a_wall = |end: &DVec2| {
            [end.x - 5.0, end.y - 1.0, end.y - 2.0].iter().any(|gap| gap.abs() < 1e-3)
        };
        assert_eq!(rays::ends(engine).into_iter().filter(is_on_a_wall).count(), 320);
    });
}

#[test]
fn leaves_are_numbered_in_the_order_in_which_every_strip_walks_them() {
    begin(&Source::built_in().unwrap(), 7).with(|engine| {
        let sector_map = sections(&pack_of(engine)).0.sector_map().unwrap();
        for degrees in (0..360).step_by(30) {
            engine.face(Angle::from_degrees(degrees));
            let (trace, _) = RenderTrace::record(engine);
            let regions = bsp::visited(
                engine,
                &sector_map,
                &trace,
                [DVec2::splat(-99.0), DVec2::splat(99.0)],
            );
            assert!(trace.subsectors.len() >= 10);
            for strip in &trace.subsectors {
                let mut order = regions.iter().filter(|region| region.branch.node().is_none());
                assert!(
                    !strip.is_empty()
                        && strip.iter().all(
                            |&subsector| order.any(|region| region.branch.index() == subsector)
                        )
                );
            }
        }
    });
}

#[test]
fn a_cone_ends_at_the_walls_and_a_path_goes_round_them() {
    let text = "light = 100\n[legend]\nw = thing watchman, facing east\n[map]\n#######\n#>#.w.#\n#.#####\n#######";
    begin(&Source::from_level_text("cells", text).unwrap(), 0).with(|engine| {
        let cone = guards::cone(engine, &guards(engine).next().unwrap());
        assert!(
            cone.iter()
                .all(|corner| (4.5..6.0).contains(&corner.x) && (1.0..2.0).contains(&corner.y))
        );
        assert!(cone.iter().any(|corner| corner.x > 5.9));
    });
    let text = "[legend]\nw = thing hound, facing east\n[map]\n######\n#v#w.#\n#....#\n######";
    begin(&Source::from_level_text("cells", text).unwrap(), 0).with(|engine| {
        // It hears a step, and comes to see.
        let mut xray = Xray::new(engine);
        play(engine, &mut xray, 25, |input| input.forward = true);
        play(engine, &mut xray, 40, |input| input.back = true);
        let mut ways = (0..200).map(|_| {
            play(engine, &mut xray, 1, |_| ());
            let guard = guards(engine).next().unwrap();
            (guard.ai_state, Vec::from_iter(way_ahead(engine, &guard)))
        });
        let (ai_state, way) = ways.find(|(_, way)| way.len() > 1).unwrap();
        assert_eq!(ai_state, AiState::SEARCHING);
        assert_eq!(
            way[..3],
            [(3, 2), (2, 2), (1, 2)].map(|(column, row)| Point::centre_of(column, row))
        );
    });
}

#[test]
fn a_footstep_spreads_ring_by_ring_and_not_through_walls() {
    let source =
        Source::from_level_text("rooms", "########\n#>.....#\n########\n#......#\n########")
            .unwrap();
    let corners = "vertex { x = 0; y = 0; } vertex { x = 0; y = 64; } vertex { x = 640; y = 64; } vertex { x = 640; y = 0; }";
    let lines =
        (0..4).map(|at| format!("linedef {{ v1 = {at}; v2 = {}; sidefront = 0; }}", (at + 1) % 4));
    let rest = "sidedef { sector = 0; texturemiddle = \"brick\"; } thing { x = 32; y = 32; name = \"start\"; }
        sector { heightceiling = 64; texturefloor = \"brick\"; textureceiling = \"brick\"; }";
    let sectors = udmf_source(
        "passage",
        &format!("namespace = \"mode13\"; {corners} {} {rest}", String::from_iter(lines)),
    );
    for source in [source, sectors.unwrap()] {
        begin(&source, 0).with(|engine| {
            let (mut xray, mut furthest) = (Xray::new(engine), Vec::new());
            for tic in 0..90 {
                play(engine, &mut xray, 1, |input| input.forward = tic < 40);
                let squares =
                    Vec::from_iter(xray.noises.showing(engine).map(|(corner, ..)| corner));
                assert!(squares.iter().all(
                    |corner| corner.y.floor() == to_vector(engine.player().position).y.floor()
                ));
                furthest.extend(squares.iter().map(|corner| corner.x as i32).max());
            }
            furthest.dedup();
            // Walking is heard for three cells.
            assert_eq!(Vec::from_iter(furthest.iter().map(|x| x - furthest[0])), [0, 1, 2, 3]);
            assert_eq!(xray.noises.showing(engine).count(), 0);
        });
    }
}
