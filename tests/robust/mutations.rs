//! The fuzz targets' seeds, and mutants of them for the readers that no other test damages.

use fastrand::Rng;

use crate::common::mutated;
use crate::{readers, seeds};

type Reader = fn(&[u8]) -> Result<(), String>;

#[test]
fn every_seed_plays_and_its_first_twentieth_does_not() {
    let targets: [(&str, Reader, _); 9] = [
        ("level", readers::level, seeds::level()),
        ("manifest", readers::manifest, seeds::manifest()),
        ("wolfenstein", readers::wolfenstein, seeds::wolfenstein()),
        ("lzexe", readers::lzexe, seeds::lzexe()),
        ("wad", readers::wad, seeds::wad()),
        ("music", readers::music, seeds::music()),
        ("udmf", readers::udmf, seeds::udmf()),
        ("save", readers::save, seeds::save()),
        ("demo", readers::demo, seeds::demo()),
    ];
    for (target, read, seeds) in targets {
        for (index, seed) in seeds.iter().enumerate() {
            assert_eq!(read(seed), Ok(()), "seed {index} of {target}");
        }
        assert!(read(&seeds[0][..seeds[0].len() / 20]).is_err(), "{target}");
    }
    seeds::pack().iter().for_each(|seed| assert_eq!(readers::pack(seed), Ok(())));
    assert_eq!(readers::pack(&[0, 0, 3, 0, 1]).map_err(|it| it.contains("damaged")), Err(true));
}

#[test]
fn a_damaged_manifest_rulebook_palette_or_song_is_refused_or_else_plays() {
    // Any other change nearly always spoils a key, and then the engine would see little.
    let (seed, mut random) = (&seeds::manifest()[0], Rng::with_seed(8));
    let digits = Vec::from_iter((0..seed.len()).filter(|&at| seed[at].is_ascii_digit()));
    let played = (0..160).filter(|count| {
        let mut mutant = seed.clone();
        for _ in 0..3 {
            mutant[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9');
        }
        if count % 2 == 0 {
            mutant = mutated(&mutant, b"09az_.,=\"[]{}#|@+-\\\n\x1b\xc3", &mut random);
        }
        readers::manifest(&mutant).is_ok()
    });
    let played = played.count();
    assert!((16..144).contains(&played), "{played} played");
}

#[test]
fn a_map_plays_whatever_is_done_to_its_song_and_its_bank() {
    let (seeds, mut random) = (seeds::music(), Rng::with_seed(9));
    let mutants = seeds.iter().cycle().take(150).map(|seed| mutated(seed, &[], &mut random));
    let unremarked = mutants.filter(|mutant| readers::music(mutant).is_ok()).count();
    assert!((15..135).contains(&unremarked), "{unremarked} had no warning");
}

#[test]
fn a_forged_demo_is_refused_or_else_replays() {
    let (seeds, mut random) = (seeds::demo(), Rng::with_seed(7));
    let mutants = seeds.iter().cycle().take(300).map(|seed| mutated(seed, &[], &mut random));
    let played = mutants.filter(|mutant| readers::demo(mutant).is_ok()).count();
    assert!((30..270).contains(&played), "{played} played");
}
