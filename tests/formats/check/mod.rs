//! `mode13 check`: what it prints and draws.

mod grids;
mod sectors;
mod triggers;

use std::fs;
use std::path::Path;

use crate::commands::run;

/// The status, and the first line of each problem without its number.
pub fn check(folder: &Path, arguments: &str) -> (i32, Vec<String>) {
    let (status, output, messages) = run(folder, format!("check {arguments}").trim_end());
    assert!(output.starts_with("Checked ") && output.lines().count() == 1, "{output}{messages}");
    let firsts = (1..).zip(messages.lines().filter(|line| !line.starts_with(' ')));
    let problem = |(number, line): (u32, &str)| {
        line.strip_prefix(&format!("{number}. ")).unwrap_or_else(|| panic!("{messages}")).into()
    };
    (status, firsts.map(problem).collect())
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

const SOUND: &str = "#####\n#>..!\n#####\n";
const LEAKY: &str = "##.##\n#>..!\n#####\n";
const SHUT_IN: &str = "#####\n#>#.!\n#####\n";

#[test]
fn the_built_in_game_has_no_errors() {
    let (status, output, messages) = run(Path::new("."), "check");
    assert_eq!(status, 0, "{messages}");
    assert!(output.starts_with("Checked 8 maps: no errors, "), "{output}");
}

#[test]
fn a_problem_has_its_number_its_place_and_its_line() {
    let folder = folder_with(&[("a.lvl", SHUT_IN)]);
    let message = "1. error: a.lvl:2:5: this exit cannot be reached\n    #>#.!\n        ^\n";
    let summary = "Checked 1 map: 1 error, no warnings\n";
    assert_eq!(run(folder.path(), "check a.lvl"), (1, summary.into(), message.into()));
}

#[test]
fn the_faults_of_a_game_come_with_the_problems_of_its_other_levels() {
    let manifest = "levels = [\"one\", \"tow\", \"two\"]\n";
    let folder = folder_with(&[
        ("game.toml", manifest),
        ("levels/one.lvl", LEAKY),
        ("levels/two.lvl", SHUT_IN),
    ]);
    let (status, problems) = check(folder.path(), ".");
    assert_eq!((status, problems.len()), (1, 3), "{problems:?}");
    assert!(problems[0].ends_with("game.toml:1:18: there is no level `tow`; did you mean `two`?"));
    assert!(problems[1].contains("one.lvl:1:3: the map leaks"));
    assert!(problems[2].contains("two.lvl:2:5: this exit"));
    assert_eq!(check(folder.path(), ". --map two").1, [&*problems[0], &problems[2]]);
}

#[test]
fn a_broken_manifest_hides_no_other_problem_and_each_has_its_line() {
    let folder = folder_with(&[
        ("game.toml", "nmae = 1"),
        ("music/a.song", "tempo 5"),
        ("levels/one.lvl", SHUT_IN),
    ]);
    let (status, _, messages) = run(folder.path(), "check .");
    let quoted = Vec::from_iter(messages.lines().skip(1).step_by(3).map(str::trim));
    assert_eq!((status, quoted), (1, vec!["nmae = 1", "tempo 5", "#>#.!"]), "{messages}");
}

#[test]
fn what_cannot_be_opened_is_an_error() {
    let folder = folder_with(&[]);
    let problem = "error: none.lvl: there is no such file or folder";
    assert_eq!(check(folder.path(), "none.lvl"), (1, vec![problem.into()]));
    let (status, _, messages) = run(folder.path(), "check none.lvl -o map.png");
    assert!(status == 1 && messages.contains("map.png: not drawn"), "{messages}");
}

#[test]
fn a_pack_is_checked_by_its_cells() {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("a.pack"), crate::common::level(SHUT_IN).as_bytes()).unwrap();
    let problem = "error: a.pack: map `test`, cell 4,1: this exit cannot be reached";
    assert_eq!(check(folder.path(), "a.pack"), (1, vec![problem.into()]));
}

#[test]
fn an_exit_that_is_off_a_packs_map_is_no_exit() {
    let (pack, folder) = (crate::common::level(SOUND), folder_with(&[]));
    let markers = mode13::internals::sections(&pack.pack()).0.markers;
    let column = markers.as_ptr().addr() - pack.as_bytes().as_ptr().addr();
    for edited in [column, column + 1] {
        let mut bytes = pack.as_bytes().to_vec();
        bytes[edited] = 200;
        fs::write(folder.path().join("a.pack"), crate::common::resealed_pack(bytes)).unwrap();
        let problem = "warning: a.pack: map `test`: the map has no exit";
        assert_eq!(check(folder.path(), "a.pack -o map.png"), (0, vec![problem.into()]));
    }
}

/// The middle of a picture's pure red, in per cent of its width, if it has any.
fn red_at(path: &Path) -> Option<usize> {
    let file = std::io::Cursor::new(fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let palette = reader.info().palette.as_deref().unwrap().as_chunks::<3>().0;
    let is_red = |&pixel: &u8| matches!(palette[usize::from(pixel)], [200..=255, 0..50, 0..50]);
    // The list of marks, which has red too, is at the left margin.
    let columns = (0..pixels.len()).filter(|&at| is_red(&pixels[at])).map(|at| at % width);
    let columns = Vec::from_iter(columns.filter(|&column| column > width / 10));
    (100 * columns.iter().sum::<usize>()).checked_div(columns.len() * width)
}

#[test]
fn the_picture_marks_the_chosen_map_or_else_the_first_with_an_error() {
    let west = "###########\n!.#......>#\n###########\n";
    let files = [
        ("game.toml", ""),
        ("levels/a.lvl", SOUND),
        ("levels/b.lvl", west),
        ("levels/c.lvl", SHUT_IN),
    ];
    let folder = folder_with(&files);
    let [first, sound, east] = ["", " --map a", " --map c"].map(|choice| {
        check(folder.path(), &format!(". -o map.png{choice}"));
        red_at(&folder.path().join("map.png"))
    });
    assert!(matches!((first, sound, east), (Some(..40), None, Some(55..))), "{first:?} {east:?}");
}

#[test]
fn the_picture_never_replaces_an_input() {
    let folder = folder_with(&[("game.toml", ""), ("levels/a.lvl", SOUND)]);
    for source in [".", "levels/a.lvl"] {
        let (status, _, messages) = run(folder.path(), &format!("check {source} -o levels/a.lvl"));
        assert!(status == 1 && messages.contains("not be overwritten"), "{messages}");
        assert_eq!(fs::read_to_string(folder.path().join("levels/a.lvl")).unwrap(), SOUND);
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn freedoom_has_no_errors() {
    for name in ["freedoom1.wad", "freedoom2.wad", "freedm.wad"] {
        let (status, problems) = check(&crate::common::installed(""), name);
        assert_eq!(status, 0, "{problems:#?}");
    }
}
