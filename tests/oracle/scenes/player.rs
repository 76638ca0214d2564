//! How the player moves: speeds, momentum, walls, steps, falls and jumps.

use super::{across, extend, lane};
use crate::plan::{START, sector};
use crate::recording::{Ending, Part, Quantity};
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::{Command, EAST, NORTH, Script, WEST};

const RUN_DIAGONALLY: Command = Command { side: 1, ..Command::RUN };

/// The player is in the middle of a square room that reaches `radius` each way.
pub fn field(name: String, rules: Rules, radius: i16) -> Scenario {
    let mut scenario = Scenario::new(name, rules);
    scenario.plan.room([-radius, -radius, radius, radius], sector(0, 128));
    scenario.plan.thing(START, [0, 0], EAST);
    scenario
}

/// The script is followed by time to come to rest.
fn in_the_open(name: &str, radius: i16, act: impl Fn(&mut Script) -> &mut Script) -> Scenario {
    let mut scenario = field(format!("player-{name}"), Rules::Doom, radius);
    act(&mut scenario.script).wait(70);
    scenario
}

fn speeds() -> Vec<Scenario> {
    let mut all = Vec::new();
    for (pace, runs) in [("walk", false), ("run", true)] {
        for (way, forward, side) in
            [("forward", 1, 0), ("back", -1, 0), ("left", 0, -1), ("diagonally", 1, 1)]
        {
            let command = Command { forward, side, runs, ..Command::REST };
            all.push(in_the_open(&format!("{pace}-{way}"), 1024, |it| it.hold(command, 45)));
        }
    }
    all.extend([
        in_the_open("tap", 1024, |it| it.walk(2)),
        in_the_open("turn-back", 1024, |it| it.run(30).face(WEST).run(30)),
        in_the_open("turn-a-corner", 1024, |it| it.run(30).face(NORTH).run(30)),
        in_the_open("into-a-wall", 256, |it| it.run(40).face(WEST).walk(10)),
        in_the_open("along-a-wall", 256, |it| it.run(30).face(45).run(40)),
    ]);
    all
}

/// The player runs into a sector of these heights, which is to be passed or not.
fn threshold(name: &str, heights: [i16; 2], passes: bool) -> Scenario {
    let mut scenario = lane(format!("player-{name}"), Rules::Doom, 128);
    extend(&mut scenario, 512, heights);
    across(&mut scenario, 480, 52, 0);
    scenario.script.run(60);
    scenario.intended = Some(if passes { Ending::Exit } else { Ending::Stays });
    scenario
}

/// The player runs between two walls that are `width` apart.
fn slot(width: i16, passes: bool) -> Scenario {
    let mut scenario = threshold(&format!("slot-{width}"), [0, 128], passes);
    scenario.plan.rooms[1].0[0] = 160;
    scenario.plan.room([128, -width / 2, 160, width / 2], sector(0, 128));
    scenario
}

/// A run at full speed toward a pit, beyond which the floor is `drop` lower and has the exit.
///
/// In Doom the longest jump varies by a tic's travel with where the last step falls: from 132 to 149
/// units at a run. So each width lies just outside that band, and the depth of the dip is left free.
fn gap(name: &str, command: Command, width: i16, drop: i16, is_cleared: bool) -> Scenario {
    let mut scenario = Scenario::new(format!("player-{name}-{width}"), Rules::Doom);
    let far_side = 768 + width;
    for (west, east, floor) in [(-64, 768, 0), (768, far_side, -256), (far_side, 1400, -drop)] {
        scenario.plan.room([west, -256, east, 256], sector(floor, 128));
    }
    scenario.plan.thing(START, [0, 0], EAST);
    scenario.plan.line([1300, 256], [1300, -256], 52, 0);
    // Running diagonally, the player goes 39° to the right of ahead.
    scenario.script.face(if command.side == 0 { EAST } else { 45 }).hold(command, 170);
    scenario.comparison = |quantity| match quantity {
        Quantity::Player(Part::Z) => Comparison::Free,
        _ => Comparison::Timed,
    };
    scenario.intended = Some(if is_cleared { Ending::Exit } else { Ending::Stays });
    scenario
}

fn heights() -> Vec<Scenario> {
    // The keys are reversed in the air, which must change nothing until the landing.
    let mut no_control = lane("player-no-control-in-the-air", Rules::Doom, 256);
    extend(&mut no_control, 1024, [-400, 128]);
    no_control.script.run(30).face(WEST).run(20);
    let mut stairs = lane("player-up-stairs", Rules::Doom, 128);
    (1..=6).for_each(|step| extend(&mut stairs, 128 + 32 * step, [16 * step, 256]));
    stairs.script.run(40);
    vec![
        threshold("step-24", [24, 128], true),
        threshold("step-25", [25, 128], false),
        threshold("headroom-56", [0, 56], true),
        threshold("headroom-55", [0, 55], false),
        threshold("fall-24", [-24, 128], true),
        threshold("fall-200", [-200, 128], true),
        threshold("drop-under-a-low-ceiling", [-64, 48], false),
        slot(34, true),
        slot(30, false),
        no_control,
        stairs,
        gap("walk-over", Command::WALK, 80, 0, true),
        gap("walk-over", Command::WALK, 96, 0, false),
        gap("run-over", Command::RUN, 128, 0, true),
        gap("run-over", Command::RUN, 152, 0, false),
        gap("run-diagonally-over", RUN_DIAGONALLY, 156, 0, true),
        gap("run-diagonally-over", RUN_DIAGONALLY, 184, 0, false),
        gap("run-down-over", Command::RUN, 224, 64, true),
        gap("run-down-over", Command::RUN, 256, 64, false),
    ]
}

pub fn all() -> Vec<Scenario> {
    [speeds(), heights()].concat()
}
