//! The committed pictures, against the layout that the game expects of them.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use mode13_palette::{GLOWING, Palette};

const TRANSPARENT: u8 = 255;
const FIGURES: [&str; 4] = ["watchman", "hound", "marksman", "warden"];
const TEXTURES: &str = "stone stone_moss stone_banner stone_window stone_cell blue_stone \
    blue_stone_crest brick brick_arch brick_furnace wood_panel wood_portrait wood_map bookshelf \
    plaster iron_plate iron_pipes iron_gears rock exit exit_used door_wood door_iron door_gold \
    door_silver door_exit jamb floor_flagstone floor_cobble floor_planks floor_checker \
    floor_carpet floor_plate floor_dirt ceiling_beams ceiling_stone ceiling_coffer ceiling_iron \
    switch switch_used door_gate stairs hedge stained_glass floor_gravel floor_grate floor_grass \
    floor_water slate";
const ON_THE_FLOOR: &str = "barrel crate table armour plant urn bones well puddle key_gold \
    key_silver bread medicine bullets shells coins goblet chest crown revolver scattergun bed \
    statue lectern tree anvil crucible ledger seal bell brazier_out candelabra_out beacon_out";
const FROM_THE_CEILING: &str = "lantern lantern_out chandelier pillar cage chains";

/// The rows of pixels of one frame.
type Frame = Vec<Vec<u8>>;

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")
}

/// Reads a PNG, and checks that it is indexed into the default palette.
fn read(game: &Path, name: &str) -> Frame {
    let file = File::open(game.join(name).with_extension("png")).expect(name);
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info().expect(name);
    let mut pixels = vec![0; reader.output_buffer_size().expect(name)];
    reader.next_frame(&mut pixels).expect(name);
    let info = reader.info();
    let palette = Palette::DEFAULT.0.map(|colour| colour.to_rgb8()).concat();
    assert_eq!((info.color_type, info.bit_depth), (png::ColorType::Indexed, png::BitDepth::Eight));
    assert_eq!(info.palette.as_deref(), Some(&palette[..]), "{name} has another palette");
    if pixels.contains(&TRANSPARENT) {
        let opacity = [&[255; 255][..], &[0]].concat();
        assert_eq!(info.trns.as_deref(), Some(&opacity[..]), "{name}");
    }
    pixels.chunks(info.width as usize).map(<[u8]>::to_vec).collect()
}

/// Checks that a sheet has this many frames of this size, and cuts them out in reading order.
fn frames(name: &str, [width, height]: [usize; 2], columns: usize, rows: usize) -> Vec<Frame> {
    let sheet = read(&assets(), name);
    assert_eq!((sheet[0].len(), sheet.len()), (width * columns, height * rows), "{name}");
    let cut = |at: usize| {
        let lines = &sheet[at / columns * height..][..height];
        lines.iter().map(|line| line[at % columns * width..][..width].to_vec()).collect()
    };
    (0..columns * rows).map(cut).collect()
}

fn sprite(name: &str, columns: usize, rows: usize) -> Vec<Frame> {
    frames(&format!("sprites/{name}"), [64, 64], columns, rows)
}

fn drawn(line: &[u8]) -> bool {
    line.iter().any(|&pixel| pixel != TRANSPARENT)
}

/// Whether the picture stops short of the frame's top and sides, and so has not been cut off.
fn fits(frame: &Frame) -> bool {
    !drawn(&frame[0]) && frame.iter().all(|line| !drawn(&[line[0], line[line.len() - 1]]))
}

fn glowing_pixels(frame: &Frame) -> usize {
    frame.iter().flatten().filter(|pixel| GLOWING.contains(pixel)).count()
}

fn bake(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_mode13-bake")).args(arguments).output().unwrap()
}

#[test]
fn textures_are_opaque_squares() {
    for name in TEXTURES.split_whitespace() {
        let texture = &frames(&format!("textures/{name}"), [64, 64], 1, 1)[0];
        assert!(!texture.concat().contains(&TRANSPARENT), "{name}");
    }
}

#[test]
fn tiles_for_sector_maps_have_their_sizes_and_only_cutouts_have_holes() {
    let solid = [
        ("copper", [32, 16]),
        ("gate", [40, 32]),
        ("lens", [32, 128]),
        ("lever", [32, 48]),
        ("lever_used", [32, 48]),
        ("lift", [32, 32]),
        ("riser", [32, 16]),
        ("sky_dawn", [256, 120]),
        ("sky_night", [256, 120]),
    ];
    let cutouts = [
        ("arch", [128, 32]),
        ("banner", [32, 72]),
        ("bars", [16, 48]),
        ("battlement", [64, 44]),
        ("casement", [64, 36]),
        ("lens_clear", [32, 128]),
        ("railing", [32, 28]),
    ];
    for (tiles, has_holes) in [(&solid[..], false), (&cutouts[..], true)] {
        for &(name, size) in tiles {
            let pixels = frames(&format!("textures/{name}"), size, 1, 1)[0].concat();
            assert!(drawn(&pixels) && pixels.contains(&TRANSPARENT) == has_holes, "{name}");
        }
    }
}

#[test]
fn props_touch_the_floor_or_the_ceiling() {
    let still = ON_THE_FLOOR.split_whitespace().map(|name| (name, 1));
    for (name, rows) in
        still.chain([("brazier", 4), ("candelabra", 2), ("beacon", 3), ("bell_ring", 2)])
    {
        assert!(
            sprite(name, 1, rows).iter().all(|frame| fits(frame) && drawn(&frame[63])),
            "{name}"
        );
    }
    for name in FROM_THE_CEILING.split_whitespace() {
        assert!(drawn(&sprite(name, 1, 1)[0][0]), "{name}");
    }
}

#[test]
fn a_lamp_that_is_out_keeps_its_body_and_glows_only_at_its_embers() {
    for (name, rows) in [("lantern", 1), ("candelabra", 2), ("brazier", 4), ("beacon", 3)] {
        let (lit, out) = (&sprite(name, 1, rows)[0], &sprite(&format!("{name}_out"), 1, 1)[0]);
        assert!((1..=3).contains(&glowing_pixels(out)), "{name}");
        let pairs = lit.iter().flatten().zip(out.iter().flatten());
        let body: Vec<_> =
            pairs.filter(|&(lit, _)| *lit != TRANSPARENT && !GLOWING.contains(lit)).collect();
        assert!(body.iter().all(|&(_, out)| *out != TRANSPARENT), "{name}");
        // The pixels beside the flame are shaded differently without it.
        let same = body.iter().filter(|(lit, out)| lit == out).count();
        assert!(same * 4 > body.len() * 3, "{name}: {same} of {}", body.len());
    }
}

#[test]
fn the_great_lantern_goes_dark_with_its_flame() {
    assert_eq!(glowing_pixels(&read(&assets(), "textures/lens_clear")), 0);
}

#[test]
fn a_thrown_coin_shows_in_the_dark() {
    assert!(sprite("coin", 1, 4).iter().all(|frame| glowing_pixels(frame) > 0));
}

#[test]
fn loud_floors_have_twice_the_contrast_of_quiet_ones() {
    let contrast = |name: &str| {
        let brightness = |&index: &u8| -> u8 {
            Palette::DEFAULT.0[usize::from(index)].channels().into_iter().sum()
        };
        let pixels = read(&assets(), &format!("textures/floor_{name}")).concat();
        let mut levels: Vec<_> = pixels.iter().map(brightness).collect();
        levels.sort_unstable();
        levels[levels.len() * 19 / 20] - levels[levels.len() / 20]
    };
    let quiet = ["carpet", "dirt", "grass"].map(contrast).into_iter().max().unwrap();
    for name in ["plate", "checker", "gravel", "grate"] {
        assert!(contrast(name) / 2 >= quiet, "{name}: {} against {quiet}", contrast(name));
    }
}

#[test]
fn every_frame_of_a_figure_is_whole_and_unlike_the_others() {
    let sheets =
        [("", 8, 1), ("_walk", 8, 4), ("_attack", 1, 3), ("_pain", 1, 1), ("_death", 1, 4)];
    for name in FIGURES {
        let mut seen = Vec::new();
        for (suffix, columns, rows) in sheets {
            for frame in sprite(&format!("{name}{suffix}"), columns, rows) {
                assert!(fits(&frame) && !seen.contains(&frame), "{name}{suffix}");
                seen.push(frame);
            }
        }
    }
}

#[test]
fn guns_flash_when_they_fire_and_corpses_are_dark() {
    for name in ["watchman", "marksman", "warden"] {
        let attack = sprite(&format!("{name}_attack"), 1, 3);
        assert!(glowing_pixels(&attack[2]) > glowing_pixels(&attack[1]) + 30, "{name}");
    }
    for name in FIGURES {
        assert_eq!(glowing_pixels(&sprite(&format!("{name}_death"), 1, 4)[3]), 0, "{name}");
    }
}

#[test]
fn weapons_enter_by_the_bottom_of_the_frame_only() {
    let weapons = ["knife", "revolver", "scattergun"].map(|name| (name, 4));
    let gestures = [("cosh", 2), ("throw", 2), ("snuff", 2), ("drag", 1)];
    for (name, rows) in weapons.into_iter().chain(gestures) {
        for frame in frames(&format!("weapons/{name}"), [96, 72], 1, rows) {
            assert!(fits(&frame) && drawn(&frame[71]), "{name}");
        }
    }
}

#[test]
fn the_interface_has_the_sizes_that_the_game_lays_out() {
    assert!(!frames("interface/bar", [320, 32], 1, 1)[0].concat().contains(&TRANSPARENT));
    frames("interface/logo", [240, 60], 1, 1);
    frames("interface/digits", [10, 14], 10, 1);
    frames("interface/narrow_digits", [7, 9], 10, 1);
    assert!(!frames("interface/ending", [320, 200], 1, 1)[0].concat().contains(&TRANSPARENT));
    for (name, size, count) in [("gauge_danger", [44, 30], 4), ("gauge_threat", [64, 32], 5)] {
        let glows = frames(&format!("interface/{name}"), size, count, 1);
        let glows = Vec::from_iter(glows.iter().map(|frame| glowing_pixels(frame) > 0));
        assert!(!glows[0] && !glows[1..].contains(&false), "{name}");
    }
    let gauge = frames("interface/gauge", [36, 26], 6, 1);
    assert_eq!(glowing_pixels(&gauge[0]), 0);
    assert!(glowing_pixels(&gauge[5]) > 200);
}

#[test]
fn signs_glow_in_the_top_twelve_rows() {
    for name in ["sign_suspicious", "sign_search", "sign_hunt"] {
        let sign = &sprite(name, 1, 1)[0];
        assert!(glowing_pixels(sign) > 30 && !drawn(&sign[12..].concat()), "{name}");
    }
}

#[test]
fn baking_again_gives_the_committed_pictures() {
    let game = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rebaked");
    let names = [
        "textures/stone_cell",
        "textures/sky_dawn",
        "textures/gate",
        "sprites/brazier",
        "sprites/brazier_out",
        "sprites/watchman",
        "weapons/knife",
    ];
    assert!(bake(&[&["--into", game.to_str().unwrap()], &names[..]].concat()).status.success());
    for name in names {
        let (fresh, committed) = (read(&game, name).concat(), read(&assets(), name).concat());
        assert_eq!(fresh.len(), committed.len(), "{name}");
        // Another platform's sines may differ in the last bit, and tip a few pixels over an edge.
        let changed = fresh.iter().zip(&committed).filter(|(new, old)| new != old).count();
        assert!(changed <= fresh.len() / 500, "{name}: {changed} pixels differ; run `cargo bake`");
    }
}

#[test]
fn an_unknown_name_is_refused() {
    let output = bake(&["unicorn"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no picture is called `unicorn`"));
}
