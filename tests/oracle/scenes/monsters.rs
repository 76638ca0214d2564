//! Monsters, as far as the map and not their minds decides what happens.

use super::generalised::{CEILING, CRUSHER, DOOR, FLOOR, LIFT, STAIRS};
use super::lines::LINE_TELEPORTS;
use super::movers::number;
use super::teleports::{MONSTER_TELEPORTS, is_reversed};
use super::{across, extend, give, lane};
use crate::plan::{BLOCKS_MONSTERS, BLOCKS_SOUND, LANDING, SECRET_LINE, sector, tagged};
use crate::recording::{Ending, Part, Quantity};
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::{EAST, NORTH, WEST};

/// It can only bite, so a line that blocks monsters keeps the player safe from it.
const DEMON: u16 = 3002;
/// A thing's flag: sound wakes it only if it has a line of sight.
const AMBUSH: u16 = 8;

/// A lane with a demon near its end, which cannot come nearer than x = 96.
fn with_a_demon(name: String, rules: Rules, [end, x]: [i16; 2], facing: i16) -> Scenario {
    let mut scenario = lane(name, rules, end);
    across(&mut scenario, 96, 0, 0).flags = BLOCKS_MONSTERS;
    scenario.watch(DEMON, [x, 0], facing);
    scenario.comparison = |quantity| match quantity {
        Quantity::Thing(_, Part::X | Part::Y) => Comparison::Free,
        _ => Comparison::Range,
    };
    scenario
}

/// The demon comes down the lane over all of these. Each has a target of its own: the first has
/// sector 2, the second sector 5, and so on.
fn crossing(name: String, rules: Rules, specials: &[u16]) -> Scenario {
    let mut scenario = with_a_demon(format!("monster-crosses-{name}"), rules, [800, 740], WEST);
    for (index, &special) in (0..).zip(specials) {
        let tag = 1 + index as u16;
        across(&mut scenario, 240 + 24 * index, special, tag);
        let place = [256 * (index % 4), 128 + 128 * (index / 4)];
        scenario.plan.row(place, &[sector(-32, 128), tagged(0, 64, tag), sector(24, 100)]);
        scenario.plan.rooms.last_mut().unwrap().1.light = 100;
    }
    scenario.script.wait(600);
    scenario
}

fn crossings() -> Vec<Scenario> {
    let mut all = Vec::new();
    for (rules, word) in [(Rules::Doom, "doom"), (Rules::Boom, "boom")] {
        let specials = Vec::from_iter((1..=272).filter(|&it| Rules::of_line(it) == rules));
        all.extend(specials.chunks(18).map(|specials| {
            let name = format!("{word}-{:03}-to-{:03}", specials[0], specials[specials.len() - 1]);
            Scenario { interval: 4, ..crossing(name, rules, specials) }
        }));
    }
    // Each class, crossed once, and its bit for monsters. With a change, a floor's bit is its model.
    let classes = [
        (FLOOR | 1 << 7, 0x20),
        (FLOOR | 1 << 10 | 1 << 7, 0x20),
        (CEILING | 0x40, 0x20),
        (DOOR | 1 << 5, 0x80),
        (LIFT, 0x20),
        (STAIRS | 0x100, 0x20),
        (CRUSHER, 0x20),
    ];
    let specials = classes.map(|(special, bit)| [special, special | bit]);
    all.push(crossing("generalised".into(), Rules::Boom, specials.as_flattened()));
    all
}

/// The demon crosses the line from its front. Its height shows whether it then left the lane.
fn teleport(name: &str, special: u16) -> Scenario {
    let name = format!("monster-teleport-{special:03}{name}");
    let mut scenario = with_a_demon(name, Rules::of_line(special), [512, 440], WEST);
    scenario.plan.room([0, 128, 256, 384], tagged(-64, 128, 1));
    scenario.plan.thing(LANDING, [128, 256], NORTH);
    if LINE_TELEPORTS.contains(&special) {
        let y = if is_reversed(special) { 64 } else { -64 };
        scenario.plan.line([128, 256 - y], [128, 256 + y], 0, 1);
    }
    scenario.plan.line([300, -64], [300, 64], special, 1);
    scenario.script.wait(300);
    scenario
}

fn teleports() -> Vec<Scenario> {
    let specials = MONSTER_TELEPORTS.into_iter().chain(LINE_TELEPORTS);
    let mut blocked = teleport("-blocked", 97);
    let barrel = 2035;
    blocked.plan.thing(barrel, [128, 256], NORTH);
    specials.map(|special| teleport("", special)).chain([blocked]).collect()
}

/// A door is between the demon and the player, whose shot it hears through a duct.
fn door(name: &str, special: u16, flags: u16) -> Scenario {
    let name = format!("monster-uses-{}{name}", number(special));
    let mut scenario = with_a_demon(name, Rules::of_line(special), [256, 400], WEST);
    scenario.plan.room([256, -64, 272, 64], tagged(0, 0, 1));
    extend(&mut scenario, 480, [0, 128]);
    scenario.plan.room([224, 64, 304, 80], sector(112, 128));
    scenario.plan.line([272, -64], [272, 64], special, 1).flags = flags;
    scenario.script.face(WEST).shoot().wait(400);
    scenario
}

fn doors() -> Vec<Scenario> {
    let manual = DOOR | 1 << 8 | 7;
    let specials = [1, 26, 31, 32, 63, 117, 118, manual, manual | 0x80];
    let plain = specials.into_iter().map(|special| door("", special, 0));
    plain.chain([door("-secret", 1, SECRET_LINE)]).collect()
}

/// Sectors 0 to 3 lead to a demon in sector 4, which faces away. The player does too, and shoots.
/// Sector 2 is from x = 256 to 320.
fn sound(name: &str, end: i16, alter: fn(&mut Scenario)) -> Scenario {
    let mut scenario = with_a_demon(format!("sound-{name}"), Rules::Doom, [192, end - 64], EAST);
    for east in [256, 320, 384, end] {
        extend(&mut scenario, east, [0, 128]);
    }
    scenario.script.face(WEST);
    alter(&mut scenario);
    scenario.script.shoot().wait(100);
    scenario
}

fn block_sound(scenario: &mut Scenario, places: &[i16]) {
    for &x in places {
        across(scenario, x, 0, 0).flags = BLOCKS_SOUND;
    }
}

/// Sector 2 is a shut door, which a switch behind the start opens.
fn shut(scenario: &mut Scenario) {
    scenario.plan.rooms[2].1 = tagged(0, 0, 1);
    scenario.plan.line([-32, -64], [-32, 64], 61, 1);
}

/// Sector 2 is a wall with a slit at the top, which lets sound through and not sight.
fn hide(scenario: &mut Scenario) {
    scenario.plan.rooms[2].1.heights[0] = 127;
}

fn sounds() -> Vec<Scenario> {
    let mut silence = sound("no-shot", 640, |_| ());
    silence.script.commands.iter_mut().for_each(|command| command.shoots = false);
    let mut opened_late = sound("door-opened-after-the-shot", 640, shut);
    opened_late.script.press().wait(100);
    let mut punch = sound("punch", 640, |it| {
        it.script.take_up(0).fire(4);
    });
    punch.script.commands.iter_mut().for_each(|command| command.shoots = false);
    vec![
        silence,
        opened_late,
        punch,
        sound("near", 640, |_| ()),
        sound("far", 6000, |_| ()),
        sound("through-a-slit", 640, hide),
        sound("blocked-once", 640, |it| block_sound(it, &[256])),
        sound("blocked-once-and-far", 6000, |it| block_sound(it, &[256])),
        sound("blocked-twice", 640, |it| block_sound(it, &[192, 320])),
        sound("blocked-twice-with-a-way-round", 640, |it| {
            block_sound(it, &[192, 320]);
            it.plan.room([128, 64, 224, 96], sector(0, 128));
        }),
        sound("shut-door", 640, shut),
        sound("door-opened-before-the-shot", 640, |it| {
            shut(it);
            it.script.press().wait(70);
        }),
        sound("ambush-with-a-line-of-sight", 640, |it| it.plan.things[0].flags |= AMBUSH),
        sound("ambush-with-none", 640, |it| {
            it.plan.things[0].flags |= AMBUSH;
            hide(it);
        }),
    ]
}

/// Sectors 1 and 3 have tags 666 and 667. How long a monster takes to die is no part of the map.
fn with_boss_tags(name: String, map_name: &'static str) -> Scenario {
    let mut scenario = lane(name, Rules::Doom, 320);
    scenario.map_name = map_name;
    let sectors = [tagged(0, 64, 666), sector(-40, 128), tagged(0, 128, 667)];
    scenario.plan.row([0, 128], &sectors);
    scenario.comparison = |quantity| match quantity {
        Quantity::Awake(_) | Quantity::Thing(..) | Quantity::Player(_) => Comparison::Free,
        _ => Comparison::Last,
    };
    scenario.interval = 4;
    scenario
}

/// The player teleports onto a monster, which kills it. A second one may be sealed away.
fn boss(
    map_name: &'static str,
    (name, monster): (&str, u16),
    has_twin: bool,
    ending: Ending,
) -> Scenario {
    let twin = if has_twin { "-one-of-two" } else { "" };
    let name = format!("boss-{}-{name}{twin}", map_name.to_lowercase());
    let mut scenario = with_boss_tags(name, map_name);
    scenario.plan.room([0, 256, 320, 576], tagged(0, 256, 1));
    scenario.plan.room([384, 256, 704, 576], sector(0, 256));
    scenario.watch(monster, [160, 416], EAST);
    scenario.plan.thing(LANDING, [160, 416], EAST);
    if has_twin {
        scenario.plan.thing(monster, [544, 416], EAST);
    }
    across(&mut scenario, 32, 97, 1);
    scenario.script.walk(12).wait(400);
    scenario.intended = Some(ending);
    scenario
}

fn bosses() -> Vec<Scenario> {
    use Ending::{Exit, Stays};
    let (baron, cyberdemon, spider) = (("baron", 3003), ("cyberdemon", 16), ("spider", 7));
    let (mancubus, arachnotron) = (("mancubus", 67), ("arachnotron", 68));
    let (keen, brain) = (("keen", 72), ("brain", 88));
    // The plasma gun must aim at it where it hangs, well above the player.
    let mut shot = with_boss_tags("boss-keen-shot-with-plasma".into(), "MAP01");
    shot.plan.rooms[0].1.heights[1] = 200;
    shot.watch(keen.1, [280, 0], EAST);
    give(&mut shot, &[2004]);
    shot.script.take_up(5).fire(110).wait(200);
    vec![
        boss("E1M8", baron, false, Stays),
        boss("E1M8", baron, true, Stays),
        boss("E1M8", cyberdemon, false, Stays),
        boss("E1M7", baron, false, Stays),
        boss("E2M8", cyberdemon, false, Exit),
        boss("E2M8", cyberdemon, true, Stays),
        boss("E2M8", baron, false, Stays),
        boss("E3M8", spider, false, Exit),
        boss("E4M6", cyberdemon, false, Stays),
        boss("E4M8", spider, false, Stays),
        boss("MAP07", mancubus, false, Stays),
        boss("MAP07", mancubus, true, Stays),
        boss("MAP07", arachnotron, false, Stays),
        boss("MAP08", mancubus, false, Stays),
        boss("MAP01", keen, false, Stays),
        boss("MAP01", keen, true, Stays),
        boss("MAP01", brain, false, Exit),
        shot,
    ]
}

pub fn all() -> Vec<Scenario> {
    [crossings(), teleports(), doors(), sounds(), bosses()].concat()
}
