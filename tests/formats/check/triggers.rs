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
