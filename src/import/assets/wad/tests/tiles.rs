use super::*;
use crate::import::rules::AssetNames;
use crate::pack::records::Tile;

/// The steps of a tile, as text.
fn steps(art: &WadArt, own: &str) -> Vec<String> {
    art.tile(own, &crate::import::assets::wad::ArtBudget::new()).unwrap().iter().map(text).collect()
}

fn tile(art: &WadArt, name: &str) -> (Tile, Vec<u8>) {
    let mut texels = Vec::new();
    (with_artist(art, |resolver| resolver.tile(name, &mut texels)).unwrap(), texels)
}

fn walls(definitions: &[Definition]) -> WadArt {
    let patches = [patch("ONE", [9, 9], "ab cd ef"), patch("TWO", [0, 0], "x. .y")];
    art(&[&[palette(), patch_names(&["one", "TWO", "LOST"]), textures(definitions)], &patches])
}

#[test]
fn patches_lie_over_one_another_and_leave_holes() {
    let art = walls(&[("WALL", [5, 3], &[[-1, 0, 0], [2, 1, 0], [3, 1, 1]])]);
    assert_eq!(steps(&art, "wall WALL"), ["b.... d.ax. f.cdy"]);
    assert_eq!(art.wall_height("WALL"), Some(3));
}

#[test]
fn as_in_doom_no_patch_begins_above_the_top_and_a_lone_one_begins_there() {
    let art = walls(&[("TWO", [4, 3], &[[0, -1, 0], [2, -7, 1]]), ("LONE", [2, 3], &[[0, 1, 0]])]);
    assert_eq!(steps(&art, "wall TWO"), ["ab.. cd.. ...."]);
    assert_eq!(steps(&art, "wall LONE"), ["ab cd ef"]);
}

#[test]
fn a_tile_is_in_columns_with_the_darkest_spare_colour_in_its_holes() {
    let art = walls(&[("SOLID", [2, 3], &[[0, 0, 0]]), ("HOLES", [2, 2], &[[0, 0, 1]])]);
    let (solid, texels) = tile(&art, &art.wall_tile("SOLID"));
    assert_eq!((solid.width, solid.height, &texels[..]), (2, 3, &b"acebdf"[..]));
    assert!(solid.clear > 255);
    // At six bits, 252 is the first that is black.
    let (holes, texels) = tile(&art, &art.wall_tile("HOLES"));
    assert_eq!((holes.clear, texels), (252, vec![b'x', 252, 252, b'y']));
}

#[test]
fn a_tile_with_every_colour_gives_one_up_for_its_holes() {
    let columns = [vec![(0, (0..128).collect())], vec![(0, (128..=255).collect())], vec![]];
    let whole = ("ALL", patch_of_posts(128, [0, 0], &columns));
    let art = art(&[&[palette(), marker("TX_START"), whole, marker("TX_END")]]);
    let (tile, texels) = tile(&art, &art.wall_tile("ALL"));
    let holes = Vec::from_iter((0..384).filter(|&at| u16::from(texels[at]) == tile.clear));
    assert_eq!(holes, Vec::from_iter(256..384));
}

#[test]
fn a_tall_patch_counts_its_lower_posts_from_the_last() {
    let posts = vec![(200, vec![b'a']), (254, vec![]), (46, vec![b'b'])];
    let tall = ("TALL", patch_of_posts(301, [0, 0], &[posts]));
    let art = art(&[&[palette(), marker("TX_START"), tall, marker("TX_END")]]);
    let column = steps(&art, "wall TALL")[0].replace(' ', "");
    assert_eq!((column.find('a'), column.find('b')), (Some(200), Some(300)));
}

#[test]
fn a_png_is_fitted_to_the_palette() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[255, 255, 255, 255, 9, 9, 9, 0]).unwrap();
    let art = art(&[&[palette(), marker("TX_START"), ("PICTURE", bytes), marker("TX_END")]]);
    assert_eq!(steps(&art, "wall PICTURE"), ["\0."]);
}

#[test]
fn a_flat_runs_east_along_its_rows() {
    let rows = (0..4096_u32).map(|at| (at % 64 + at / 64 % 2 * 100) as u8).collect();
    let art = art(&[&[palette(), marker("F_START"), ("FLOOR", rows), marker("F_END")]]);
    let (_, texels) = tile(&art, &art.flat_tile("FLOOR"));
    assert_eq!([texels[0], texels[1], texels[64], texels[65]], [0, 100, 1, 101]);
}

#[test]
fn a_later_wad_replaces_what_it_names_and_keeps_the_rest() {
    let game = [
        palette(),
        patch_names(&["P"]),
        textures(&[("KEPT", [1, 1], &[[0, 0, 0]]), ("BOTH", [1, 1], &[[0, 0, 0]])]),
        patch("P", [0, 0], "p"),
        marker("F_START"),
        flat("BOTH", b'f'),
        marker("F_END"),
    ];
    let patch_wad = [
        patch_names(&["Q"]),
        textures(&[("BOTH", [1, 1], &[[0, 0, 0]])]),
        patch("Q", [0, 0], "q"),
        marker("FF_START"),
        flat("BOTH", b'g'),
        marker("F_END"),
    ];
    let art = art(&[&game, &patch_wad]);
    let first = |own| steps(&art, own)[0].chars().next().unwrap();
    assert_eq!(
        ["wall KEPT", "wall BOTH", "flat BOTH", "flat KEPT"].map(first),
        ['p', 'q', 'g', 'p']
    );
}

fn flats(more: &[Lump]) -> WadArt {
    let names = ["STILL", "NUKAGE1", "BETWEEN", "NUKAGE3"];
    let flats = Vec::from_iter(names.into_iter().zip(b'a'..).map(|(name, it)| flat(name, it)));
    art(&[&[&[palette(), marker("F_START")], &flats[..], &[marker("F_END")], more].concat()])
}

fn round(art: &WadArt, name: &str) -> String {
    steps(art, &format!("flat {name}")).iter().map(|step| &step[..1]).collect()
}

#[test]
fn an_animation_is_all_that_lies_between_its_ends_and_begins_with_its_own() {
    let rounds = ["STILL", "NUKAGE1", "BETWEEN", "NUKAGE3"].map(|name| round(&flats(&[]), name));
    assert_eq!(rounds, ["a", "bcd", "cdb", "dbc"]);
}

#[test]
fn booms_lumps_name_other_animations_and_switches() {
    let animated = [vec![0], padded("NUKAGE1", 9), padded("STILL", 9), longs(&[8]), vec![255]];
    let switches = [padded("UP", 9), padded("DOWN", 9), shorts(&[1]), vec![0; 20]];
    let art = flats(&[("ANIMATED", animated.concat()), ("SWITCHES", switches.concat())]);
    assert_eq!(["STILL", "NUKAGE3"].map(|name| round(&art, name)), ["ab", "d"]);
    let partners = ["UP", "DOWN", "SW2ROCK", "ROCK"].map(|name| art.switch_partner(name));
    assert_eq!(
        partners.each_ref().map(Option::as_deref),
        [Some("DOWN"), Some("UP"), Some("SW1ROCK"), None]
    );
}

#[test]
fn the_sky_goes_by_the_episode_if_the_wad_has_it() {
    let art = walls(&["SKY1", "SKY2", "SKY3"].map(|name| (name, [1, 1], &[][..])));
    let skies = ["E2M8", "E4M1", "MAP11", "MAP12", "MAP20", "MAP21", "START"];
    let numbers = String::from_iter(skies.map(|map| art.sky_tile(map).remove("wall SKY".len())));
    assert_eq!(numbers, "2112231");
}

#[test]
fn what_is_missing_is_built_in_and_only_a_masked_wall_has_gaps() {
    let (none, lacking) = (art(&[]), walls(&[("BRICK1", [2, 2], &[[0, 0, 2]])]));
    for art in [&none, &lacking] {
        assert_eq!(tile(art, &art.wall_tile("BRICK1")).1, tile(art, "brick").1);
        assert!(tile(art, &art.wall_tile("UNHEARD")).0.clear > 255);
        for name in [art.wall_tile("MIDGRATE"), art.masked_tile("UNHEARD")] {
            let (tile, texels) = tile(art, &name);
            let holes = texels.iter().filter(|&&texel| u16::from(texel) == tile.clear).count();
            assert!((texels.len() / 2..texels.len()).contains(&holes), "{name}");
        }
    }
}

#[test]
fn every_stand_in_is_a_colour_or_a_built_in_texture() {
    let game = GameAssets::plain().unwrap();
    for (name, _) in
        [crate::import::assets::wad::fallbacks::WALLS, crate::import::assets::wad::fallbacks::FLATS]
            .concat()
    {
        let name = name.trim_end_matches(" bars");
        assert!(name.starts_with('#') || game.names_in("textures").any(|it| it == name), "{name}");
    }
}
