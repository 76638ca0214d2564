use mode13::cli::start;
use mode13::import::Source;
use mode13::{Angle, Engine, Input, Setup, Vga};

use super::picture::LINES;
use super::*;

const ROOM: &str = "#######\n#..*..#\n#..>..#\n#.....#\n#######";

/// Each tic turns this far, so the facing tells the tic.
const TURN: Angle = Angle::from_bits(300);

fn engine() -> Engine<'static> {
    let pack = Box::leak(Box::new(Source::from_level_text("room", ROOM).unwrap().pack(0).unwrap()));
    start(pack.pack(), Box::leak(Box::default()), Setup::default())
}

fn turning() -> Input {
    let mut input = Input::default();
    input.turn = TURN;
    input
}

/// An engine that is given the same input in every tic.
struct Played<'a>(&'a mut Engine<'static>, fn() -> Input);

impl Program for Played<'_> {
    fn tic(&mut self, probe: &mut impl Probe) -> bool {
        self.0.tic(self.1(), probe);
        true
    }

    fn draw(&mut self, screen: &mut impl Screen, probe: &mut impl Probe) {
        self.0.draw(screen, probe);
    }
}

/// For each field after the first few, how many whole frames it takes to account for its pixels.
fn frames_in_each_field(cpu: Cpu) -> Vec<usize> {
    let (mut pc, mut shown, mut model) = (Pc::new(cpu), engine(), engine());
    let mut frames: Vec<Box<Picture>> = Vec::new();
    let mut counts = Vec::new();
    for field in 0..60 {
        pc.run(LINES_IN_FIELD, &mut Played(&mut shown, turning));
        while model.tally().tics < shown.tally().tics {
            let (mut vga, mut picture) = (Box::new(Vga::new()), Picture::black());
            model.tic(turning(), &mut ());
            model.forget_screen();
            model.draw(&mut *vga, &mut ());
            (0..LINES).for_each(|line| {
                _ = picture.scan(line, &vga.memory()[line / 2], &Picture::colours(vga.dac()));
            });
            frames.push(picture);
        }
        if field < 30 {
            continue;
        }
        // Each run of a strip must be that of some finished frame: never a half-composed one.
        let mut runs = Vec::from_iter(
            (0..LINES)
                .flat_map(|line| (0..10).map(move |strip| (line, 32 * strip..32 * strip + 32))),
        );
        let mut used = 0;
        while !runs.is_empty() {
            let matches = |frame: &Picture, (line, xs): &(usize, std::ops::Range<usize>)| {
                frame.0[*line][xs.clone()] == pc.monitor.picture.0[*line][xs.clone()]
            };
            let best = frames
                .iter()
                .max_by_key(|frame| runs.iter().filter(|run| matches(frame, run)).count())
                .unwrap();
            let before = runs.len();
            runs.retain(|run| !matches(best, run));
            assert!(runs.len() < before, "field {field} shows pixels that belong to no frame");
            used += 1;
        }
        counts.push(used);
    }
    counts
}

#[test]
fn a_286_tears_between_finished_frames_and_shows_nothing_else() {
    let counts = frames_in_each_field(Cpu::Fast286);
    assert!(counts.iter().all(|&count| count <= 3), "{counts:?}");
    assert!(counts.iter().filter(|&&count| count > 1).count() > 20, "{counts:?}");
}

#[test]
fn turbo_shows_whole_frames() {
    assert_eq!(frames_in_each_field(Cpu::Turbo), [1; 30]);
}

#[test]
fn game_time_is_70_tics_a_second_on_every_machine() {
    let rates = [Cpu::Slow286, Cpu::Fast286, Cpu::Fast386, Cpu::Turbo].map(|cpu| {
        let (mut pc, mut engine) = (Pc::new(cpu), engine());
        // Just under ten seconds.
        pc.run(25_175_000 * 10 / 800, &mut Played(&mut engine, turning));
        assert_eq!(engine.tally().tics, 700, "{cpu:?}");
        pc.frames_a_second()
    });
    assert!(rates.is_sorted() && rates[0] < 7.0 && rates[3] > 60.0, "{rates:?}");
}

#[test]
fn single_steps_show_the_same_as_running() {
    let [whole, stepped] = [449 * 7, 1].map(|step| {
        let (mut pc, mut engine) = (Pc::new(Cpu::Fast286), engine());
        (0..449 * 7 / step).for_each(|_| pc.run(step, &mut Played(&mut engine, turning)));
        pc.monitor.picture
    });
    assert!(whole.0 == stepped.0);
}

#[test]
fn turbo_in_the_middle_of_a_slow_frame_leaves_none_of_it_behind() {
    let (mut pc, mut engine, mut expected) =
        (Pc::new(Cpu::Slow286), engine(), Box::new(Vga::new()));
    pc.run(3 * LINES_IN_FIELD, &mut Played(&mut engine, turning));
    pc.set_cpu(Cpu::Turbo);
    pc.run(40 * LINES_IN_FIELD, &mut Played(&mut engine, Input::default));
    engine.forget_screen();
    engine.draw(&mut *expected, &mut ());
    assert!(pc.monitor.vga == expected);
}
