//! `check` follows switches, teleports and objectives, in both kinds of world.

use super::{check, folder_with};
use crate::common::udmf::rooms;

const LEGEND: &str = "[legend]
S = switch switch, opens gate
G = door door_gate, tag gate
k = thing goblet, skill 3, opens gate
t = teleport far
f = tag far
o = thing crown, objective Steal the crown
p = objective Find the yard
[map]
";

fn causes(name: &str, text: &str) -> Vec<String> {
    let (_, problems) = check(folder_with(&[(name, text)]).path(), name);
    problems.iter().map(|problem| problem.rsplit(": ").next().unwrap().into()).collect()
}

#[test]
fn a_grid_is_searched_through_its_actions() {
    for (row, expected) in [
        ("S>.G.!", &[][..]),
        ("#>.G.S.!", &["this exit cannot be reached"]),
        ("#>kG.!", &["this exit cannot be reached on skills 1 and 2"]),
        ("#>t#fS#G#", &["the map has no exit"]),
        ("!G>t#f.S", &[]),
        ("!>o#o#", &["this objective cannot be reached"]),
        ("!>p#p#", &[]),
        ("!>.#p#", &["this objective cannot be reached"]),
    ] {
        let wall = "#".repeat(row.len());
        assert_eq!(causes("a.lvl", &format!("{LEGEND}{wall}\n{row}\n{wall}\n")), expected, "{row}");
    }
}

#[test]
fn so_is_a_sector_map() {
    const GATE: &str = "heightceiling = 0; tag = \"gate\";";
    const SWITCH: &str = "switch = true; opens = \"gate\";";
    const CROWN: &str = "thing { name = \"crown\"; x = 320; y = 64; objective = \"Steal it\"; }";
    const LANDING: &str = "thing { name = \"landing\"; x = 320; y = 64; tag = \"far\"; }";
    for (first, walls, things, expected) in [
        ("", [SWITCH, "exit = true;"], CROWN, &[][..]),
        ("", ["exit = true;", SWITCH], CROWN, &["this objective cannot be reached"]),
        ("teleport = \"far\";", ["", "exit = true;"], LANDING, &[]),
        ("", ["", "exit = true;"], LANDING, &["this exit cannot be reached"]),
        (
            "opens = \"gat\";",
            ["exit = true;", ""],
            "",
            &["no door has the tag `gat`; did you mean `gate`?"],
        ),
    ] {
        assert_eq!(
            causes("a.udmf", &rooms(&[first, GATE, ""], walls, things)),
            expected,
            "{walls:?}"
        );
    }
}

#[test]
fn a_grid_of_64_cells_a_side_keeps_to_its_memory_however_many_lamps_it_has() {
    let row = |y| if y % 6 == 3 { "..*...".repeat(10) + ".." } else { ".".repeat(62) };
    let rows = String::from_iter((0..61).map(|y| format!("#{}#\n", row(y))));
    let text =
        format!("light = 20\n[map]\n{0}\n!<{1}#\n{rows}{0}\n", "#".repeat(64), ".".repeat(61));
    let [cause] = &causes("a.lvl", &text)[..] else { panic!("{:?}", causes("a.lvl", &text)) };
    assert!(cause.starts_with("working memory has no room for"), "{cause}");
    let pack = crate::common::level(&text);
    assert!(mode13::Engine::memory_needed(&pack.pack()) <= 44_000);
    assert!(!mode13::internals::sections(&pack.pack()).0.devices.all.is_empty());
}
