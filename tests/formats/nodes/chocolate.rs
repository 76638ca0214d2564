//! Chocolate Doom walks through Freedoom's maps with our nodes, and with those they came with.
//!
//! A demo can save the game, and the saved game tells what the nodes did. Every sector is made a
//! secret, so it shows which ones the player was found in; and it marks each line that was drawn.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use fastrand::Rng;

use super::wads::{BUILT, Lump, bytes_of, freedoom, maps_in, pwad, rebuilt, records};
use crate::common::installed;

const SECRET: u8 = 9;
const TICS: usize = 1400;
/// In a saved game: the header and one player, which come before the sectors.
const BEFORE_SECTORS: usize = 332;
/// In a line's flags: it has been drawn.
const MAPPED: u16 = 0x100;

/// What a walk left behind.
struct Trace {
    sectors_entered: BTreeSet<usize>,
    lines_drawn: BTreeSet<usize>,
}

/// Forty seconds of running, turning and opening doors in E1M1 with no monsters, and then a save.
fn demo() -> Vec<u8> {
    let (header, mut random) = ([109, 0, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0], Rng::with_seed(9));
    let (forward, operate, save, end) = (40, 2, 0x82, 0x80);
    let walk = (0..TICS).flat_map(|tic| {
        let turn = if tic % 20 == 19 { random.i8(-70..=70).cast_unsigned() } else { 0 };
        [forward, 0, turn, if tic % 40 == 0 { operate } else { 0 }]
    });
    header.into_iter().chain(walk).chain([0, 0, 0, save]).chain([0; 16]).chain([end]).collect()
}

fn walk(map: &[Lump]) -> Trace {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let settings = "show_endoom 0\nstartup_delay 0\nfullscreen 0\nvanilla_savegame_limit 0\n";
    for (name, bytes) in
        [("map.wad", pwad(map)), ("walk.lmp", demo()), ("extra.cfg", settings.into())]
    {
        fs::write(home.join(name), bytes).unwrap();
    }
    let options = "-file map.wad -config main.cfg -extraconfig extra.cfg -savedir . -nosound \
                   -nomouse -noautoload -nogui -noblit -mb 64 -timedemo walk.lmp";
    // Debian keeps games off root's path.
    let path = std::env::var("PATH").unwrap_or_default() + ":/usr/games";
    let output = Command::new("chocolate-doom")
        .arg("-iwad")
        .arg(installed("freedoom1.wad"))
        .args(options.split(' '))
        .current_dir(home)
        .env_clear()
        .envs([("HOME", home), ("XDG_DATA_HOME", home)])
        .envs([("PATH", &*path), ("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .stdin(Stdio::null())
        .output()
        .expect("chocolate-doom must be installed");
    // It ends a timed demo as it ends any error, so its status says nothing.
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(said.contains(" gametics in "), "{said}");
    trace(map, &fs::read(home.join("doomsav0.dsg")).expect(&said))
}

fn trace(map: &[Lump], saved: &[u8]) -> Trace {
    let words = saved[BEFORE_SECTORS..].as_chunks().0.iter().map(|&two| u16::from_le_bytes(two));
    let words: Vec<_> = words.collect();
    let (sectors, mut rest) = words.split_at(7 * records::<13>(map, "SECTORS").len());
    let entered =
        sectors.chunks(7).enumerate().filter(|(_, sector)| sector[5] != u16::from(SECRET));
    let mut lines_drawn = BTreeSet::new();
    for (index, [_, _, flags, _, _, sides @ ..]) in records::<7>(map, "LINEDEFS").iter().enumerate()
    {
        assert_eq!(rest[0] | MAPPED, flags | MAPPED, "the saved game is not laid out as expected");
        lines_drawn.extend((rest[0] != *flags).then_some(index));
        rest = &rest[3 + 5 * sides.iter().filter(|&&side| side != u16::MAX).count()..];
    }
    Trace { sectors_entered: entered.map(|(index, _)| index).collect(), lines_drawn }
}

#[test]
#[ignore = "needs Freedoom and Chocolate Doom"]
fn chocolate_doom_plays_freedoom_alike_with_our_nodes() {
    let (lumps, mut entered) = (freedoom("freedoom1.wad"), 0);
    for map in maps_in(&lumps).step_by(5) {
        let mut shipped = map.to_vec();
        let name = std::mem::replace(&mut shipped[0].0, "E1M1".into());
        bytes_of(&mut shipped, "SECTORS").chunks_mut(26).for_each(|sector| sector[22] = SECRET);
        let mut stripped = shipped.clone();
        stripped.retain(|lump| !BUILT.contains(&&*lump.0));
        let mut ours = rebuilt(&stripped);

        // Where a player slides along a wall depends on where the blocks are, so both get ours.
        *bytes_of(&mut shipped, "BLOCKMAP") = bytes_of(&mut ours, "BLOCKMAP").clone();
        let (expected, found) = (walk(&shipped), walk(&ours));
        assert_eq!(found.sectors_entered, expected.sectors_entered, "{name}");
        assert!(!expected.lines_drawn.is_empty());
        assert_eq!(found.lines_drawn, expected.lines_drawn, "{name}");
        entered += found.sectors_entered.len();

        // With the halves of the root exchanged the walk goes wrong, so it does rest on the nodes.
        let nodes = bytes_of(&mut ours, "NODES");
        let children = nodes.len() - 4;
        nodes[children..].rotate_left(2);
        assert_ne!(walk(&ours).sectors_entered, expected.sectors_entered, "{name}");
    }
    assert!(entered >= 40, "the walks entered only {entered} sectors");
}
