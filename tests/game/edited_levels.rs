//! Saves of edited levels, in a host that has no `import`. `Source::restore` is the oracle.

use mode13::import::{PackBuf, Source};
use mode13::internals::relink;
use mode13::{Engine, Pack, Saved, Things};

use crate::LEGEND;
use crate::common::{begin, frame, level, setup};
use crate::saves::{ARENA, inputs, load, save};

/// The game in `bytes`, with the art of `today`.
fn relinked(bytes: &[u8], today: &PackBuf) -> Option<Engine<'static>> {
    let saved = Saved::new(bytes).unwrap();
    let buffer = bytemuck::cast_slice_mut(vec![0x5a5a_5a5a_u32; 1 << 19].leak());
    let pack = Pack::new(relink(&saved, &today.pack(), buffer)?).unwrap();
    Some(Engine::load(pack, vec![0; Engine::memory_needed(&pack)].leak(), &saved).unwrap())
}

fn assert_plays_as_restored(bytes: &[u8], today: &PackBuf) {
    let restored = load(&Source::built_in().unwrap(), bytes).unwrap();
    let mut both = [relinked(bytes, today).unwrap(), restored];
    for (tic, input) in inputs(5).take(700).enumerate() {
        let [ours, theirs] = both.each_mut().map(|engine| {
            let mut sound = [[0; 2]; 315];
            engine.tic(input, &mut ());
            engine.mix(&mut sound);
            (engine.state_hash(), sound, (tic % 35 == 0).then(|| frame(engine)))
        });
        assert!(ours == theirs, "tic {tic}");
    }
}

fn arena(light: u8, map: &str) -> PackBuf {
    level(&format!("light = {light}{LEGEND}{map}"))
}

fn saved(pack: PackBuf) -> Vec<u8> {
    save(&begin(pack, setup(Things::All, 1)))
}

#[test]
fn a_save_looks_and_sounds_the_same_when_its_level_has_more_art_in_another_order() {
    let upside_down = Vec::from_iter(ARENA.lines().rev()).join("\n");
    let plainer = ARENA.replace(['h', 'W', 'f', 's'], ".");
    assert_plays_as_restored(&saved(arena(60, &plainer)), &arena(70, &upside_down));
}

#[test]
fn every_built_in_level_can_be_relinked() {
    let source = Source::built_in().unwrap();
    for (map, demo) in source.demos().enumerate() {
        assert_plays_as_restored(demo, &source.pack(map).unwrap());
    }
}

#[test]
fn a_save_is_not_relinked_without_its_pictures_or_without_room() {
    let (bytes, today) = (saved(arena(60, ARENA)), arena(60, ARENA));
    assert!(relinked(&bytes, &arena(60, &ARENA.replace('b', "."))).is_none());
    for words in [0, 100, 10_000] {
        let buffer = &mut vec![0_u32; words];
        let pack =
            relink(&Saved::new(&bytes).unwrap(), &today.pack(), bytemuck::cast_slice_mut(buffer));
        assert!(pack.is_none());
    }
}
