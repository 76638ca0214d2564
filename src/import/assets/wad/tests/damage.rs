use std::sync::LazyLock;

use super::*;
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::wad::{Audit, SurfaceKind};
use crate::import::builder::LevelBuilder;
use crate::import::builder::assembly::{PackBuf, assemble};
use crate::import::builder::interface::{Description, InterfaceSource};
use crate::import::error::Error;
use crate::import::source::Source;
use crate::pack::ArtKind;
use crate::pack::records::Rules;

/// A one-cell level that names some more art.
fn pack(game: &GameAssets, art: &WadArt, names: &[(ArtKind, &str)]) -> Result<PackBuf, Error> {
    static RULES: LazyLock<Rules> =
        LazyLock::new(|| *Source::built_in().unwrap().pack(0).unwrap().pack().rules);
    let mut builder = LevelBuilder::new(1, 1, *RULES, ["", "", ""]);
    builder.add_wall("#000000", "#000000");
    builder.weapons.push(bytemuck::Zeroable::zeroed());
    names.iter().for_each(|&(kind, name)| _ = builder.name(kind, name));
    let [level, rules] = builder.sections();
    let interface = InterfaceSource::Described(Description::of_game(game).into());
    assemble("test.wad", &level, &rules, &AssetResolver::of_wads(game, art), &interface)
}

#[test]
fn damaged_pictures_textures_and_sounds_still_make_a_pack() {
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 2, 2).write_header().unwrap().write_image_data(&[9; 4]).unwrap();
    let lumps = [
        patch_names(&["ONE", "TWO"]),
        textures(&[
            ("SFALL1", [4, 3], &[[-1, 0, 0], [2, -1, 1]]),
            ("SFALL4", [2, 2], &[[0, 0, 0]]),
        ]),
        patch("ONE", [0, 0], "ab c. ef"),
        ("TWO", png),
        sound("DSONE", 11025, &[128; 8]),
        ("ANIMATED", [vec![1], padded("SFALL4", 9), padded("SFALL1", 9), longs(&[8])].concat()),
        marker("S_START"),
        patch("BODYA1", [1, 2], "aa a."),
        patch("BODYA2A8", [-3, 9], "b. bb"),
        marker("S_END"),
    ];
    let names = [
        (ArtKind::Tile, "wall SFALL1|#102030"),
        (ArtKind::Tile, "flat SFALL4|#102030"),
        (ArtKind::Animation, "BODY:AA hangs=9|"),
        (ArtKind::Animation, "BODY:A fits=3|"),
        (ArtKind::Animation, "BODY:A+BODY:A|weapons/"),
        (ArtKind::Effect, "DSONE|"),
    ];
    let (game, whole) = (GameAssets::plain().unwrap(), file(&lumps));
    let colours = Wad::from_bytes(Path::new("game.wad"), file(&[palette()])).unwrap();
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(13), [0; 3]);
    for _ in 0..4000 {
        let mut bytes = whole.clone();
        for _ in 0..random.usize(1..5) {
            let (any, at) = (random.u8(..), random.usize(..bytes.len()));
            bytes[at] = random.choice([0, 1, 127, 128, 255, any]).unwrap();
        }
        let Ok(wad) = Wad::from_bytes(Path::new("test.wad"), bytes) else {
            outcomes[0] += 1;
            continue;
        };
        let art = WadArt::new(&[colours.clone(), wad], &mut Vec::new());
        let pack = pack(&game, &art, &names).unwrap();
        let mut audit = Audit::new(&art);
        audit.check_surface(SurfaceKind::Wall, "SFALL1");
        let is_drawn = art.tile("wall SFALL1", &ArtBudget::new()).is_some();
        let is_named = !audit.finish().is_empty() || !art.has_wall("SFALL1");
        assert!(is_drawn || is_named || art.palette().is_none());
        outcomes[1 + usize::from(pack.pack().art.tiles[0].steps == 2)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "refused, spoilt and whole: {outcomes:?}");
}

#[test]
fn a_small_wad_cannot_ask_for_endless_work() {
    let empty = ("VAST", patch_of_posts(4096, [0, 0], &vec![vec![]; 4096]));
    let definition = ("WALL", [64, 64], &[[0, 0, 0]; 1000][..]);
    let art = art(&[&[palette(), patch_names(&["VAST"]), textures(&[definition]), empty]]);
    let made = pack(&GameAssets::plain().unwrap(), &art, &[(ArtKind::Tile, "wall WALL|stone")]);
    let message = made.err().unwrap().to_string();
    assert_eq!(message, "test.wad: the map's art and sound come to over 256 MiB");
}

#[test]
fn a_lump_is_read_as_far_as_the_file_goes() {
    let mut bytes = file(&[("SHORT", vec![0; 4])]);
    bytes[20] = 99;
    let wad = Wad::from_bytes(Path::new("test.wad"), bytes).unwrap();
    assert_eq!(wad.lumps()[0].place, 12..32);
    assert_eq!(Vec::from_iter(wad.shortfalls()), ["the file lacks part or all of lump SHORT"]);
}

#[test]
fn a_damaged_list_of_textures_or_palette_is_reported() {
    let lumps = [("PLAYPAL", vec![0; 9]), patch_names(&[]), ("TEXTURE1", longs(&[1, 999]))];
    let mut warnings = Vec::new();
    WadArt::new(&[Wad::from_bytes(Path::new("test.wad"), file(&lumps)).unwrap()], &mut warnings);
    assert!(warnings[0].starts_with("test.wad: TEXTURE1 is damaged"), "{warnings:?}");
    assert!(warnings[1].starts_with("test.wad: PLAYPAL is cut short"), "{warnings:?}");
}
