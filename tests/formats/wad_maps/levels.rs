//! `.udmf` levels in our own namespace.

use mode13::Angle;
use mode13::import::PackBuf;
use mode13::internals::records::{Deed, Role, SKY};
use mode13::internals::{sections, udmf_source};

use super::{level_of, open_files, place, tile_name, units};

pub const YARD: &str = r##"// A yard with three walls.
namespace = "mode13";
title = "Cour d'été";
intro = "Mind the \"watchman\".
         He is awake.";
music = "tower";
vertex { x = 0; y = 0; }
vertex { x = 0.5; y = 256; } /* north */
vertex { x = 0x100; y = -1.6e1; }
linedef { v1 = 0; v2 = 1; sidefront = 0; }
linedef { v1 = 1; v2 = 2; sidefront = 1; special = 11; }
linedef { v1 = 2; v2 = 0; sidefront = 2; dontpegbottom = true; }
sidedef { sector = 0; texturemiddle = "brick"; }
sidedef { sector = 0; texturemiddle = "exit"; }
sidedef { sector = 0; texturemiddle = "#ff8000"; }
sector { heightceiling = 96; textureceiling = "sky"; }
thing { x = 40; y = 40; angle = 45; name = "start"; }
thing { x = 90; y = 60; name = "watchman"; }
thing { x = 60; y = 90; name = "hound"; skill3 = true; skill4 = true; }
thing { x = 30; y = 99; name = "bread"; skill4 = false; }
"##;

fn pack(text: &str) -> PackBuf {
    udmf_source("a.udmf", text).and_then(|source| source.pack(0)).unwrap()
}

#[test]
fn a_level_has_the_built_in_art_and_things() {
    let source = udmf_source("a.udmf", YARD).unwrap();
    let (info, level) = (source.info(0).unwrap(), level_of(pack(YARD)));
    assert_eq!((&*info.name, source.title(), info.monsters), ("Cour d'été", "Cour d'été", 2));
    assert!(source.warnings().is_empty());
    assert_eq!(level.texts.lines().nth(1), Some("Mind the \"watchman\". He is awake."));
    assert_eq!(
        (place(level.layout.start), level.layout.facing),
        ([40.0; 2], Angle::from_degrees(45))
    );
    assert_eq!(
        Vec::from_iter(level.things.iter().map(|thing| (thing.role, thing.skills))),
        [(Role::MONSTER, 0b1111), (Role::MONSTER, 0b1100), (Role::ITEM, 0b0111)]
    );

    let (sector_map, name) = (level.sector_map().unwrap(), |tile| tile_name(&level, tile));
    assert_eq!(
        [sector_map.lines[1].start, sector_map.lines[1].end].map(place),
        [[0.5, 256.0], [256.0, -16.0]]
    );
    assert_eq!(
        [0, 1, 2].map(|line| name(sector_map.lines[line].sides[0].middle)),
        ["brick", "exit", "#ff8000"]
    );
    assert_eq!((sector_map.sectors[0].ceiling_tile, sector_map.sectors[0].light), (SKY, 160));
    assert_eq!(
        (sector_map.actions[0].deed, sector_map.switches[0].map(name)),
        (Deed::EXIT, ["exit", "exit_used"])
    );
}

#[test]
fn a_level_is_seen_as_a_grid_is_unless_it_says_otherwise() {
    let (usual, grid) = (pack(YARD), crate::common::level("###\n#>#\n###"));
    let ((level, rules, art), (_, grid, _)) = (sections(&usual.pack()), sections(&grid.pack()));
    let header = level.sector_map().unwrap().header;
    assert_eq!(
        (rules.half_view, rules.aspect, rules.radius, rules.haste),
        (grid.half_view, grid.aspect, grid.radius, 0)
    );
    assert_eq!((units(header.eye_height), header.centred, art.shades.is_some()), (32.0, 1, true));

    let settings = "fieldofview = 80; aspect = 1.125; eyeheight = 48; sky = rock;";
    let own = level_of(pack(&format!("{YARD}{settings} gleam = 9;")));
    let header = own.sector_map().unwrap().header;
    assert_eq!(
        (units(header.eye_height), header.distance_lighting, tile_name(&own, header.sky)),
        (48.0, 9, "rock")
    );
    let unshaded = pack(&format!("{YARD}{settings} shading = false;"));
    let (_, rules, art) = sections(&unshaded.pack());
    assert_eq!(
        (rules.half_view, rules.aspect.to_num(), art.shades.is_some()),
        (Angle::from_degrees(40), 1.125, false)
    );
}

#[test]
fn a_level_is_the_same_however_it_was_saved() {
    let utf16 = format!("\u{feff}{YARD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (head, body) = YARD.split_once("music").unwrap();
    let forms: [Vec<u8>; 7] = [
        YARD.replace('\n', "\r\n").into(),
        format!("\u{feff}{YARD}\u{1a}").into(),
        YARD.chars().map(|letter| letter as u8).collect(),
        utf16,
        format!("{}MUSIC{}", head.replace("mode13", "Mode13"), body.to_uppercase()).into(),
        YARD.replace(" = ", "=").replace("; ", ";\n\t").into(),
        YARD.replace("\"sky\"", "\"F_SKY1\"").replace("name = \"start\"", "type = 1").into(),
    ];
    for (index, bytes) in forms.into_iter().enumerate() {
        assert!(
            open_files(&[("ma cour.UDMF", bytes)]).unwrap().pack(0).unwrap() == pack(YARD),
            "form {index}"
        );
    }
}

#[test]
fn a_mistake_is_reported_with_its_place_and_cause() {
    let cases = [
        ("\"brick\"", "\"brik\"", "13:39: there is no texture `brik`; did you mean `brick`?"),
        ("\"hound\"", "\"hund\"", "19:32: there is no thing `hund`; did you mean `hound`?"),
        ("music", "musik", "6:1: there is no setting `musik`; did you mean `music`?"),
        ("\"tower\"", "\"towr\"", "6:9: there is no music `towr`; did you mean `tower`?"),
        ("sector {", "secter {", "16:1: there is no block `secter`; did you mean `sector`?"),
        ("angle", "angel", "17:25: there is no thing key `angel`; did you mean `angle`?"),
        ("v2 = 2", "v2 = 3", "11:24: there is no vertex 3; they are numbered from 0 to 2"),
        ("v2 = 2", "v2 = 1", "11:1: this line ends at the vertex where it starts"),
        ("v2 = 2", "v1 = 2", "11:19: `v1` is given twice"),
        (
            "= 11",
            "= 999",
            "11:52: `special` must be one of Doom's or Boom's that mode13 has, not `999`",
        ),
        ("#ff8000", "#f80", "15:39: `texturemiddle` must be a colour of six digits"),
        ("0.5", "0,5", "8:14: `x` must be a number, not `0,5`"),
        ("0.5", "40000", "8:14: `x` must be from -32768 to 32768, not `40000`"),
        ("x = 0.5; ", "", "8:1: this `vertex` has no `x`"),
        ("0.5;", "0.5", "8:14: the value of `x` must be followed by `;`"),
        ("= false", "= no", "20:50: `skill4` must be true or false, not `no`"),
        ("y = 0; }", "y = 0;", "7:1: this `vertex` has no `}`"),
        ("north */", "north", "8:30: this comment has no `*/`"),
        ("\"bread\"", "\"bread", "20:32: this string has no closing `\"`"),
        ("music = \"tower\"", "aspect = 2", "6:10: `aspect` must be from 0.5 to 1.25, not `2`"),
        ("namespace = \"mode13\";", "", "1:1: a map begins with its namespace"),
    ];
    for (right, wrong, expected) in cases {
        let error =
            udmf_source("a.udmf", &YARD.replacen(right, wrong, 1)).err().unwrap().to_string();
        assert!(error.starts_with(&format!("a.udmf:{expected}")), "{error}");
    }
}

#[test]
fn an_intro_that_is_too_long_is_quoted_where_it_is_cut() {
    let text = YARD.replace("Mind the", &format!("{}end. Lost", "abc ".repeat(999)));
    let source = udmf_source("yard.udmf", &text).unwrap();
    let said = source.warnings().concat();
    assert!(said.ends_with("abc end.`, since it is over 4000 bytes"), "{said}");
}

#[test]
fn a_texture_of_any_size_makes_a_whole_floor() {
    // The first goes evenly into 64×64, and the others do not.
    for texture in ["copper", "gate", "sky_dawn"] {
        let pack =
            pack(&YARD.replace("sector { ", &format!("sector {{ texturefloor = \"{texture}\"; ")));
        let (level, _, art) = mode13::internals::sections(&pack.pack());
        let tile = art.tiles[usize::from(level.sector_map().unwrap().sectors[0].floor_tile)];
        assert_eq!([tile.width, tile.height], [64; 2], "{texture}");
    }
}
