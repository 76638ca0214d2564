//! The first level of a new game, and its tileset.

use std::fs;
use std::path::Path;

use mode13::internals::tileset;
use tempfile::TempDir;

use super::opened;

/// The template's levels in a game that has the art and rules that they need.
fn game() -> TempDir {
    let (folder, root) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let levels = ["cellar.lvl", "cellar.tmx", "tiles.tsx"].map(|name| {
        (format!("src/bin/mode13/new/template/levels/{name}"), format!("levels/{name}"))
    });
    let art = [
        ("assets/textures/plaster.png".into(), "textures/my_wall.png".into()),
        ("assets/sprites/armour.png".into(), "sprites/my_statue.png".into()),
    ];
    for (from, to) in levels.into_iter().chain(art) {
        let to = folder.path().join(to);
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(root.join(from), to).unwrap();
    }
    fs::write(folder.path().join("game.toml"), "levels = ['cellar.lvl', 'cellar.tmx']").unwrap();
    fs::write(folder.path().join("rules.toml"), "[things.my_statue]\nsolid = true").unwrap();
    folder
}

#[test]
fn the_cellar_is_the_same_in_both_formats() {
    let folder = game();
    let source = opened(folder.path());
    let warnings = source.warnings();
    assert!(
        matches!(warnings, [one] if one.contains("is called `The Cellar` too")),
        "{warnings:?}"
    );
    // A pack has its map's number, so each is compared as the first.
    let first = source.pack(0).unwrap();
    fs::write(folder.path().join("game.toml"), "levels = ['cellar.tmx', 'cellar.lvl']").unwrap();
    assert!(first == opened(folder.path()).pack(0).unwrap());
}

#[test]
fn the_tileset_that_is_generated_is_the_one_that_the_cellar_was_drawn_with() {
    let folder = game();
    let (text, image) = tileset(&opened(folder.path()));
    let stored = fs::read_to_string(folder.path().join("levels/tiles.tsx")).unwrap();
    assert!(text == stored.replace('\r', ""), "renumber cellar.tmx for this tiles.tsx:\n{text}");

    let mut reader = png::Decoder::new(std::io::Cursor::new(image)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut pixels).unwrap();
    assert!(text.contains(&format!(r#"width="{width}" height="{height}"/>"#)));
    for id in 0..width * height / (64 * 64) {
        let (left, top) = (id % (width / 64) * 64, id / (width / 64) * 64);
        let opacity =
            |dot: u32| pixels[4 * ((top + dot / 64) * width + left + dot % 64) as usize + 3];
        let has_picture = (0..64 * 64).any(|dot| opacity(dot) != 0);
        assert_eq!(has_picture, text.contains(&format!(r#"<tile id="{id}""#)), "tile {id}");
    }
}
