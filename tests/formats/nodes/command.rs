//! What `mode13 nodes` writes, read back as Doom reads it.

use std::f64::consts::TAU;
use std::fs;

use fastrand::Rng;
use mode13::internals::records::NOTHING;

use super::maps::{Country, circle, country, heap, ring, square};
use super::wads::{Lump, attempt, bytes_of, lump, map_of, pwad, rebuilt, records, spot_of};
use super::{Spot, between, distance, lead, line, spot, wall, walls};
use crate::commands::run;

const SUBSECTOR: u16 = 0x8000;

fn sample() -> (Country, Vec<Lump>) {
    let country = country(&mut Rng::with_seed(6), 12, 150.0, 1.0);
    let map = map_of("MAP01", &country.lines, false);
    (country, map)
}

fn room() -> Vec<Lump> {
    map_of("E1M1", &ring(&square(64.0), [0, NOTHING]), false)
}

fn refusal(lumps: &[Lump]) -> String {
    let (written, output, messages) = attempt(&pwad(lumps));
    assert_eq!((written, &*output), (None, ""));
    messages
}

/// The first seg of the subsector that holds `spot`, which the boxes on the way must hold too.
fn first_seg_at(map: &[Lump], spot: Spot) -> [u16; 6] {
    let (nodes, mut boxes) = (records::<14>(map, "NODES"), Vec::new());
    let mut child = nodes.len() as u16 - 1;
    while let Some(node) = nodes.get(usize::from(child)) {
        let ([x, y], [east, south]) = (spot_of([node[0], node[1]]), spot_of([node[2], node[3]]));
        let half = usize::from(lead([[x, y], [x + east, y + south]], spot) < 0.0);
        let [top, bottom, left, right] = node[4 + 4 * half..][..4].try_into().unwrap();
        boxes.push([[left, top], [right, bottom]].map(spot_of));
        child = node[12 + half];
    }
    let [_, first] = records(map, "SSECTORS")[usize::from(child - SUBSECTOR)];
    let seg: [u16; 6] = records(map, "SEGS")[usize::from(first)];
    let [x, y] = spot_of(records(map, "VERTEXES")[usize::from(seg[0])]);
    let holds = |&[[west, north], [east, south]]: &[Spot; 2]| {
        (west..=east).contains(&x) && (north..=south).contains(&y)
    };
    assert!(boxes.iter().all(holds));
    seg
}

#[test]
fn the_written_nodes_lead_each_spot_to_its_sector() {
    let (country, map) = sample();
    let map = rebuilt(&map);
    for (spot, sector) in country.spots {
        let [_, _, _, line, side, _] = first_seg_at(&map, spot);
        assert_eq!(wall(&country.lines, line, side).sector, sector);
    }
}

#[test]
fn a_partition_too_long_for_sixteen_bits_keeps_its_direction() {
    for far in [[30_000.0, 20_000.0], [30_001.0, 20_000.0]] {
        let map = map_of("E1M1", &[line([-30_000.0, -20_000.0], far, [0, 1])], false);
        let map = attempt(&pwad(&map)).0.unwrap();
        let sides = [3.0, -3.0].map(|south| first_seg_at(&map, [far[0], far[1] + south])[4]);
        assert_eq!(sides, [0, 1]);
    }
}

#[test]
fn written_segs_keep_to_their_walls_and_their_textures() {
    let (Country { lines, .. }, map) = sample();
    let (map, mut covered) = (rebuilt(&map), 0.0);
    let (vertices, segs) = (records(&map, "VERTEXES"), records(&map, "SEGS"));
    assert!(segs.len() > walls(&lines).len(), "the sample has no cuts");
    for [start, end, angle, line, side, offset] in segs {
        let whole @ [left, right] = wall(&lines, line, side).ends;
        let ends = [start, end].map(|index| spot_of(vertices[usize::from(index)]));
        assert!(ends.iter().all(|&end| lead(whole, end).abs() < 0.71));
        assert!((f64::from(offset) - distance(left, ends[0])).abs() <= 0.5);
        let exact = (left[1] - right[1]).atan2(right[0] - left[0]) / TAU * 65536.0;
        assert!(angle.wrapping_sub(exact.round() as i32 as u16).cast_signed().abs() <= 1);
        covered += distance(left, ends[1]) - distance(left, ends[0]);
    }
    let length: f64 = walls(&lines).iter().map(|wall| distance(wall.ends[0], wall.ends[1])).sum();
    assert!((covered - length).abs() < 1e-6);
}

#[test]
fn the_blockmap_lists_each_line_where_it_runs_and_nowhere_else() {
    let (Country { lines, .. }, map) = sample();
    let words = records::<1>(&rebuilt(&map), "BLOCKMAP").concat();
    let ([west, south], columns) = (spot_of([words[0], words[1]]), usize::from(words[2]));
    let list = |block: usize| {
        let list = &words[usize::from(words[4 + block])..];
        assert_eq!(list[0], 0);
        list[1..].iter().copied().take_while(|&line| line != u16::MAX)
    };
    for (index, line) in (0..).zip(&lines) {
        for step in 0..=256 {
            let [x, y] = between([line.start, line.end].map(spot), f64::from(step) / 256.0);
            let block = ((south - y) / 128.0) as usize * columns + ((x - west) / 128.0) as usize;
            assert!(list(block).any(|listed| listed == index));
        }
    }
    for block in 0..columns * usize::from(words[3]) {
        let [x, y] = [block % columns, block / columns].map(|step| step as f64 * 128.0 + 64.0);
        let is_near = |line| lead(wall(&lines, line, 0).ends, [west + x, south - y]).abs() < 91.0;
        assert!(list(block).all(is_near));
    }
}

#[test]
fn lumps_come_in_dooms_order_and_all_others_are_kept() {
    let (before, after) = (lump("Read|me", *b"hello"), lump("DEMO1", [1, 2, 3]));
    let input = [vec![before.clone()], room(), vec![after.clone()]].concat();
    let (written, output, _) = attempt(&pwad(&input));
    assert_eq!(output, "E1M1         4 segs     0 splits     0 nodes\n");
    let mut written = written.unwrap();
    let names: Vec<_> = written[1..12].iter().map(|lump| &*lump.0).collect();
    let order =
        "E1M1 THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP";
    assert_eq!(names.join(" "), order);
    assert_eq!((&written[0], &written[12..]), (&before, &[after][..]));
    assert!(input.iter().all(|lump| written.contains(lump)));
    // Four sectors make sixteen pairs.
    assert_eq!(*bytes_of(&mut written, "REJECT"), [0, 0]);
}

#[test]
fn lumps_that_share_their_bytes_still_do() {
    let data: Vec<u8> = (0..=255).collect();
    let mut file = pwad(&[vec![lump("ALL", &*data), lump("PART", [])], room()].concat());
    let start = u32::from_le_bytes(file[12..16].try_into().unwrap());
    file[28..36].copy_from_slice([start + 10, 20].map(u32::to_le_bytes).as_flattened());
    assert_eq!(attempt(&file).0.unwrap()[..2], [lump("ALL", &*data), lump("PART", &data[10..30])]);
}

#[test]
fn old_nodes_and_a_blockmap_of_the_right_size_are_made_afresh() {
    let fresh = rebuilt(&sample().1);
    let mut stale = fresh.clone();
    bytes_of(&mut stale, "BLOCKMAP")[0] ^= 64;
    *bytes_of(&mut stale, "REJECT") = vec![0; 9];
    *bytes_of(&mut stale, "NODES") = b"XNOD".into();
    bytes_of(&mut stale, "SEGS").clear();
    assert!(rebuilt(&stale) == fresh);
}

#[test]
fn a_reject_that_rules_something_out_is_replaced_with_a_word() {
    let fresh = rebuilt(&room());
    let mut stale = fresh.clone();
    *bytes_of(&mut stale, "REJECT") = vec![1, 2];
    let (written, _, messages) = attempt(&pwad(&stale));
    assert!(written == Some(fresh));
    assert!(messages.starts_with("warning: in.wad: the REJECT of map E1M1 may be"), "{messages}");
}

#[test]
fn the_gl_nodes_of_a_rebuilt_map_are_left_out_with_a_word() {
    let gl_nodes = |marker| {
        let parts = ["GL_VERT", "GL_SEGS", "GL_SSECT", "GL_NODES", "GL_PVS"];
        [vec![lump(marker, [])], parts.map(|name| lump(name, [1])).into()].concat()
    };
    let (demo, of_another) = (vec![lump("DEMO1", [1])], gl_nodes("GL_E2M2"));
    let kept = [demo.clone(), of_another.clone()].concat();
    for lumps in [
        [room(), gl_nodes("GL_LEVEL"), kept.clone()].concat(),
        [room(), demo, gl_nodes("GL_E1M1"), of_another].concat(),
    ] {
        let (written, _, messages) = attempt(&pwad(&lumps));
        assert_eq!(written.unwrap()[11..], kept);
        assert!(messages.contains("the GL nodes under marker GL_"), "{messages}");
    }
}

#[test]
fn a_doom_64_map_is_refused_by_name() {
    let own = ["REJECT", "BLOCKMAP", "LEAFS", "LIGHTS", "MACROS"].map(|name| lump(name, []));
    assert!(refusal(&[room(), own.into()].concat()).contains("is for Doom 64"));
}

#[test]
fn hexen_records_give_the_same_nodes() {
    let (Country { lines, .. }, map) = sample();
    let (doom, hexen) = (rebuilt(&map), rebuilt(&map_of("MAP01", &lines, true)));
    assert!(doom[3..] == hexen[3..11]);
    assert_eq!(hexen[11], lump("BEHAVIOR", *b"ACS\0"));
}

#[test]
fn lines_with_no_length_or_no_sides_keep_their_numbers() {
    let odd = [line([5., 5.], [5., 5.], [0, 0]), line([1., 2.], [3., 4.], [NOTHING; 2])];
    let lines = [odd.into(), ring(&square(64.0), [0, NOTHING])].concat();
    let segs = records::<6>(&rebuilt(&map_of("E1M1", &lines, false)), "SEGS");
    assert_eq!(segs.iter().map(|seg| seg[3]).collect::<Vec<_>>(), [2, 3, 4, 5]);
}

#[test]
fn a_udmf_map_is_left_alone_with_a_message() {
    let text =
        vec![lump("MAP07", []), lump("TEXTMAP", *b"namespace=\"doom\";"), lump("ENDMAP", [])];
    assert!(refusal(&text).starts_with("error: in.wad: its maps are in UDMF"));
    let (written, _, messages) = attempt(&pwad(&[text.clone(), room()].concat()));
    assert!(messages.starts_with("warning: in.wad: MAP07 is in UDMF"), "{messages}");
    assert_eq!(written.unwrap()[..3], text);
}

#[test]
fn a_tree_beyond_doom_is_warned_of_and_one_beyond_the_format_is_refused() {
    let crossing = |count| map_of("E1M1", &heap(&mut Rng::with_seed(7), count, 2000, 1.0), false);
    assert!(refusal(&crossing(700)).contains("segs, and standard nodes can have only 65535"));
    assert!(refusal(&crossing(3000)).contains("E1M1: its lines cross each other too often"));
    let (written, _, messages) = attempt(&pwad(&crossing(400)));
    assert!(written.is_some() && messages.contains("too large for Doom itself"), "{messages}");

    let wide = map_of("E1M1", &ring(&circle(8, 32_000.0), [0, NOTHING]), false);
    let (written, _, messages) = attempt(&pwad(&[wide, vec![lump("BLOCKMAP", [1; 8])]].concat()));
    assert!(messages.contains("too large for a BLOCKMAP"), "{messages}");
    assert!(bytes_of(&mut written.unwrap(), "BLOCKMAP").is_empty());
}

#[test]
fn a_broken_map_is_refused_with_its_place_and_cause() {
    for (name, length, cause) in [
        ("VERTEXES", 20, "line 2: there is no vertex 5"),
        ("SIDEDEFS", 0, "line 0: there is no side 0"),
        ("SECTORS", 0, "line 0: side 0 faces sector 0, and there is no such sector"),
        ("LINEDEFS", 0, "it has no walls"),
    ] {
        let mut map = room();
        bytes_of(&mut map, name).truncate(length);
        assert_eq!(refusal(&map), format!("error: in.wad: E1M1: {cause}\n"));
    }
    assert_eq!(refusal(&[lump("DEMO1", [0])]), "error: in.wad: it has no maps\n");
}

#[test]
fn a_damaged_file_is_rebuilt_or_refused_whole() {
    let mut random = Rng::with_seed(8);
    let file = pwad(&map_of("E1M1", &country(&mut random, 3, 100.0, 1.0).lines, false));
    let damaged = |_| attempt(&crate::mutated(&file, &[0, 1, 0x7f, 0x80, 0xff], &mut random)).0;
    let rebuilt = (0..200).filter_map(damaged).count();
    assert!((10..190).contains(&rebuilt), "{rebuilt} of 200 were rebuilt");
}

#[test]
fn the_input_is_never_overwritten() {
    let (folder, file) = (tempfile::tempdir().unwrap(), pwad(&room()));
    fs::write(folder.path().join("in.wad"), &file).unwrap();
    let (status, _, messages) = run(folder.path(), "nodes in.wad -o ./in.wad");
    assert!(status == 1 && messages.contains("will not be overwritten"), "{messages}");
    assert_eq!(fs::read(folder.path().join("in.wad")).unwrap(), file);
}
