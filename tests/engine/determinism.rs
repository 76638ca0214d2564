//! The same inputs give the same state and pixels, on every machine.

use fastrand::Rng;
use mode13::internals::keep_portable;
use mode13::{Engine, Probe, Work};

use crate::common::{engine, frame, hash, random_input, wolf};

struct Listener;

impl Probe for Listener {
    fn count(&mut self, _: Work, _: usize) {}
}

/// The sample set brings its own walls and standing guards, so little of the built-in art shows.
fn sample() -> Engine<'static> {
    let folder = tempfile::tempdir().unwrap();
    wolf::Set::sample().write(folder.path());
    engine(
        mode13::import::Source::open(&[folder.path()], &Default::default())
            .unwrap()
            .pack(0)
            .unwrap(),
    )
}

/// A hash of the game's state and of the picture, every so many tics of a long run.
fn replay(engine: &mut Engine, probe: &mut impl Probe, draws_between: usize) -> u64 {
    let (mut random, mut trail) = (Rng::with_seed(70), Vec::new());
    for _ in 0..200 {
        let input = random_input(&mut random);
        for _ in 0..20 {
            engine.tic(input, probe);
        }
        (0..draws_between).for_each(|_| engine.draw(&mut mode13::Vga::new(), probe));
        trail.extend(engine.state_hash().to_le_bytes());
        trail.extend(hash(frame(engine).memory().as_flattened()).to_le_bytes());
    }
    hash(&trail)
}

#[test]
fn neither_kernels_nor_probes_nor_drawing_change_a_replay() {
    let plain = replay(&mut sample(), &mut (), 0);
    let mut portable = sample();
    keep_portable(&mut portable, true);
    assert_eq!(replay(&mut portable, &mut Listener, 2), plain);
}

/// Recorded once. Another machine, compiler or profile must give the same; a change to the
/// simulation or to the pixels must record it anew.
#[test]
fn a_replay_has_the_recorded_hash() {
    assert_eq!(format!("{:016x}", replay(&mut sample(), &mut (), 0)), "43ece713a632baf7");
}
