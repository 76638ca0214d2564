//! Plays a scenario in mode13. No other file of the oracle reads the engine's state.

use std::path::Path;

use mode13::import::Source;
use mode13::internals::records::Sector;
use mode13::internals::{self, AiState, Present, SectorMap};
use mode13::{Angle, Cells, Engine, Input, Point, Setup, Status};

use crate::common::wad::file;
use crate::plan::textures;
use crate::recording::{Ending, Property, Quantity, Recording, identify};
use crate::scenario::{Rules, Scenario};
use crate::script::Script;

const PISTOL: u8 = 1;

fn units(length: Cells) -> f64 {
    length.to_num::<f64>() * 64.0
}

fn place(position: Point, feet: Cells) -> [f64; 3] {
    [units(position.x), -units(position.y), units(feet)]
}

fn place_of(thing: &Present) -> [f64; 3] {
    place(thing.pose.position, thing.footing.unwrap().0)
}

fn sector(engine: &Engine, index: usize, property: Property) -> f64 {
    let state = &internals::sector_states(engine)[index];
    match property {
        Property::Floor => units(state.floor),
        Property::Ceiling => units(state.ceiling),
        Property::Light => state.light.into(),
        Property::FloorFlat => state.floor_tile.into(),
        Property::CeilingFlat => state.ceiling_tile.into(),
        Property::Damage => state.damage.into(),
        Property::Secret => f64::from(state.flags & Sector::SECRET != 0),
    }
}

fn ending(engine: &Engine) -> Ending {
    match engine.status() {
        Status::Completed { secret: false } => Ending::Exit,
        Status::Completed { secret: true } => Ending::SecretExit,
        _ if engine.inventory().health() == 0 => Ending::Death,
        _ => Ending::Stays,
    }
}

fn read(engine: &Engine, map: &SectorMap, watched: &[usize], quantity: Quantity) -> f64 {
    let thing = |index: usize| internals::entities(engine).nth(watched[index]);
    let ai_state = |index| thing(index).and_then(|thing| thing.ai_state);
    match quantity {
        Quantity::Sector(index, property) => sector(engine, index, property),
        Quantity::Switch(line) => {
            internals::shown_tile(engine, line as u16, map.lines[line].sides[0].lower).into()
        }
        Quantity::Thing(index, part) => {
            thing(index).map_or(f64::INFINITY, |thing| place_of(&thing)[part as usize])
        }
        Quantity::Awake(index) => f64::from(
            ai_state(index).is_some_and(|it| it != AiState::POSTED && it != AiState::DEAD),
        ),
        Quantity::Dead(index) => f64::from(ai_state(index) == Some(AiState::DEAD)),
        Quantity::Player(part) => {
            place(engine.player().position, internals::feet(engine))[part as usize]
        }
        Quantity::Facing => f64::from(engine.player().facing.to_bits()) * 360.0 / 65536.0,
        Quantity::Health => engine.inventory().health().into(),
        Quantity::Secrets => engine.tally().secrets_found.into(),
        Quantity::Ending => ending(engine).value(),
    }
}

/// The controls of one of our tics. A bullet leaves `shot_delay` tics after the trigger is pulled.
fn input(script: &Script, tic: usize, shot_delay: usize) -> Input {
    let command = script.commands[tic / 2];
    let mut input = Input::default();
    [input.forward, input.back] = [command.forward > 0, command.forward < 0];
    [input.right, input.left] = [command.side > 0, command.side < 0];
    input.run = command.runs;
    input.operate = command.uses;
    input.fire = command.fires || script.shoots_at((tic + shot_delay) / 2);
    input.weapon = command.weapon;
    if tic.is_multiple_of(2) {
        input.turn = Angle::from_bits(u16::from(command.turn) << 8);
    }
    input
}

/// Leaves the map in `folder`. It is an IWAD, so that nothing that is installed has a part in it.
pub fn play(scenario: &Scenario, folder: &Path) -> Recording {
    let map = scenario.plan.map();
    let wad = folder.join("ours.wad");
    let mut lumps = [vec![textures()], map.doom(scenario.map_name)].concat();
    // This is how a WAD says what a demo's version tells the peer.
    let level = if scenario.rules == Rules::Boom { "boom" } else { "vanilla" };
    lumps.push(("COMPLVL".into(), level.into()));
    std::fs::write(&wad, file("IWAD", &lumps)).unwrap();
    let bytes =
        Source::open(&[wad], &Default::default()).and_then(|source| source.pack(0)).unwrap();
    let pack = bytes.pack();
    let sector_map = internals::sections(&pack).0.sector_map().unwrap();
    let mut memory = vec![0; Engine::memory_needed(&pack)];
    let mut engine = Engine::new(pack, &mut memory, Setup::default()).unwrap();

    let (_, pistol, _) = internals::arms(&engine).find(|arm| arm.0 == PISTOL).unwrap();
    let shot_delay = usize::from(pistol.hit_tic).saturating_sub(1);
    let places = Vec::from_iter(internals::entities(&engine).map(|thing| place_of(&thing)));
    let watched = identify(&scenario.watched, &places);
    let mut recording = Recording::new(scenario.quantities(&map));
    for tic in 0.. {
        recording.add(tic, |quantity| read(&engine, &sector_map, &watched, quantity));
        if ending(&engine) != Ending::Stays || tic == 2 * scenario.script.commands.len() {
            break;
        }
        engine.tic(input(&scenario.script, tic, shot_delay), &mut ());
    }
    recording.name_art(&map);
    recording
}
