//! Far more mutants than there is time to play a map for.

use fastrand::Rng;

use super::super::{Bank, MidiSong};
use super::written::{file, genmidi, mus};

#[test]
fn whatever_is_read_is_performed_with_any_bank() {
    let tempo = [0, 0xff, 0x51, 3, 7, 0, 0, 0, 0xff, 0x54, 5, 0, 0, 0, 0, 0, 0, 0xff, 0x2f, 0];
    let controls = [0, 0xb0, 101, 0, 0, 100, 0, 0, 6, 127, 0, 64, 127, 0, 0xe0, 0, 127];
    let notes =
        [&controls[..], &[1, 0x90, 60, 99].repeat(10), &[1, 0x99, 38, 9, 9, 0x80, 60, 0]].concat();
    let seeds =
        [file(1, 96, &[&tempo, &notes]), mus(&[0x40, 0, 9, 0x90, 0xbc, 99, 5, 0xa0, 9, 9, 0x60])];
    let mut random = Rng::with_seed(5);
    let mut noise = genmidi(0);
    random.fill(&mut noise[8..]);
    let banks = [Bank::own(), &Bank::of_genmidi(&noise).unwrap()];

    let performed = seeds.iter().cycle().take(20_000).filter(|seed| {
        let mut mutant = seed.to_vec();
        for _ in 0..random.u8(1..5) {
            let values = [0, 0x7f, 0x80, 0xff, random.u8(..), random.u8(..)];
            mutant[random.usize(4..seed.len())] = values[random.usize(..values.len())];
        }
        let song = MidiSong::read(&mutant);
        song.is_ok_and(|song| !song.perform(banks[random.usize(..2)]).unwrap().is_empty())
    });
    let performed = performed.count();
    assert!((2000..18_000).contains(&performed), "{performed} were performed");
}
