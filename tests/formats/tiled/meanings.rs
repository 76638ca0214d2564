//! What classes, properties, turns and layers mean.

use super::{objects, opened, saved, small, tiles};
use crate::common::{level, pose};

fn assert_means(layers: &str, clauses: &str, rows: &str) {
    let pack = opened(&saved(small(layers)).1).pack(0).unwrap();
    let text = format!("name = a\n[legend]\nB = wall brick\nX = {clauses}\n[map]\n{rows}");
    assert!(pack == level(&text), "{layers}");
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[test]
fn an_object_means_what_its_class_name_and_properties_say() {
    let cases = [
        (r#"class="hound, facing south""#, String::new(), "thing hound, facing south"),
        (r#"type="thing" name="Urn""#, String::new(), "thing urn"),
        (r#"name="wall rock""#, String::new(), "wall rock"),
        (r#"type="wall""#, String::new(), "wall stone"),
        (r#"type="floor_dirt""#, String::new(), "floor floor_dirt"),
        (r#"type="Player""#, property("facing", "west"), "start west"),
        (r#"type="arrow" rotation="450""#, String::new(), "arrow south"),
        (r#"type="rock""#, property("pushwall", "true"), "pushwall rock"),
        (r#"type="hound, patrol""#, property("patrol", "false"), "thing hound"),
        (r#"type="hound, skill 2""#, property("skill", "4"), "thing hound, skill 4"),
        (r#"type="hound""#, property("skill", ""), "thing hound"),
        (r#"name="Bob""#, property("thing", "watchman"), "thing watchman"),
        (
            r#"template="hound.tx" class="warden" width="1" height="1""#,
            String::new(),
            "thing warden, facing west, patrol",
        ),
    ];
    for (attributes, properties, clauses) in cases {
        let object = format!(r#"<object x="24" y="24" {attributes}>{properties}</object>"#);
        assert_means(&objects(&object), clauses, "...\n.X.\n...");
    }
}

#[test]
fn a_flipped_start_faces_the_way_that_its_picture_does() {
    // Tiled's flags: across the diagonal, top to bottom, and left to right.
    let facings = [0, 270, 0, 90, 180, 270, 180, 90];
    for (flags, degrees) in (0_u32..).zip(facings) {
        let map = small(&tiles(&format!("0,0,0,0,{},0,0,0,0", flags << 29 | 6)));
        let start = opened(&saved(map).1).info(0).unwrap().start;
        assert_eq!(start, Some(pose(1.5, 1.5, degrees)), "flags {flags:03b}");
    }
}

#[test]
fn a_tile_object_hangs_from_the_point_that_its_tileset_names() {
    let anchors =
        [("unspecified", 16, 32), ("topright", 32, 16), ("center", 17, 31), ("bottom", 17, 32)];
    for (alignment, x, y) in anchors {
        let tileset = format!(
            r#"<tileset firstgid="20" tilewidth="16" tileheight="16" tilecount="1" objectalignment="{alignment}">
            <image source="urn.png"/></tileset>"#
        );
        let object = objects(&format!(r#"<object gid="20" x="{x}" y="{y}"/>"#));
        assert_means(&(tileset + &object), "thing urn", "...\n.X.\n...");
    }
}

#[test]
fn a_rectangle_covers_cells_as_it_is_turned() {
    let bar = |rest| objects(&format!(r#"<object type="brick" width="48" height="16" {rest}/>"#));
    assert_means(&bar(r#"x="0" y="16""#), "", "...\nBBB\n...");
    assert_means(&bar(r#"x="-16" y="16""#), "", "...\nBB.\n...");
    assert_means(&bar(r#"x="16" y="0" rotation="90""#), "", "B..\nB..\nB..");
    assert_means(&bar(r#"x="12.7" y="1.4" rotation="45""#), "", "B..\n.B.\n..B");
}

#[test]
fn layers_add_up() {
    let (floor, walls) = (tiles("4,4,4,4,4,4,4,4,4"), tiles("1,1,1,0,1,0,1,1,1"));
    let door = tiles("0,3,0,0,0,0,0,0,0").replace("<layer", r#"<layer offsety="13""#);
    let legend = "floor floor_planks\nG = door door_gold, lock gold";
    assert_means(&(floor + &walls + &door), legend, "BBB\nXGX\nBBB");
}

#[test]
fn what_is_left_out_is_warned_of() {
    let cases = [
        (r#"<group name="Roof" visible="0"/>"#.into(), "3:2: hidden layers are left out: `Roof`"),
        (r#"<imagelayer name="Sky"/>"#.into(), "3:2: image layers are left out: `Sky`"),
        (r#"<group class="wall"/>"#.into(), "3:15: a layer's class is not used"),
        (objects(r#"<object type="say Hello"><text/></object>"#), "3:15: text objects"),
        (objects(r#"<object type="urn" visible="0"/>"#), "3:15: hidden objects"),
        (objects(r#"<object type="rock"><polygon points="0,0 9,9"/></object>"#), "3:15: polygons"),
        (
            objects("<object/><object/>"),
            "3:15: objects with no class, name or properties are left out: this one and 1 more",
        ),
        (property("author", "me"), "3:29: the property `author` is not used"),
    ];
    for (layers, expected) in cases {
        let source = opened(&saved(small(&layers)).1);
        assert!(
            matches!(source.warnings(), [one] if one.contains(expected)),
            "{:?}",
            source.warnings()
        );
        assert_means(&layers, "", "...\n...\n...");
    }
}

#[test]
fn a_repeated_property_and_a_text_that_is_cut_are_warned_of() {
    let list = |properties: &str| format!("<properties>{properties}</properties>");
    let cases = [
        (
            list(r#"<property name="Light" value="9"/><property name="light" value="8"/>"#),
            "3:63: `light` is given twice",
        ),
        (
            list(&format!(r#"<property name="name" value="{}"/>"#, "a".repeat(40))),
            "3:42: the list of saved games cuts",
        ),
        (
            objects(&format!(r#"<object type="say {}"/>"#, "a".repeat(501))),
            "3:15: this hint is cut",
        ),
    ];
    for (part, expected) in cases {
        let warnings = opened(&saved(small(&part)).1).warnings().to_vec();
        assert!(matches!(&warnings[..], [one] if one.contains(expected)), "{warnings:?}");
    }
}

#[test]
fn switches_and_their_effects_are_properties() {
    let object = |x, y, class, properties: &[(&str, &str)]| {
        let properties = String::from_iter(properties.iter().map(|(key, it)| property(key, it)));
        format!(r#"<object x="{x}" y="{y}" class="{class}">{properties}</object>"#)
    };
    let placed = [
        object(8, 8, "switch", &[("opens", "gate"), ("objective", "Raise the gate")]),
        object(24, 8, "door_iron", &[("tag", "Gate")]),
        object(40, 8, "exit, secret", &[]),
    ];
    let text = "name = a\n[legend]\nS = switch switch, opens gate, objective Raise the gate\n\
                G = door door_iron, tag gate\nX = exit exit, secret\n[map]\nSGX\n...\n...";
    assert!(opened(&saved(small(&objects(&placed.concat()))).1).pack(0).unwrap() == level(text));
}

#[test]
fn another_programs_properties_that_look_like_actions_are_no_errors() {
    let properties =
        [("tags", "a"), ("open", "1"), ("teleport", "true"), ("teleport", "7"), ("secret", "yes")];
    for (key, value) in properties {
        let object =
            format!(r#"<object x="24" y="24" class="bread">{}</object>"#, property(key, value));
        let source = opened(&saved(small(&objects(&object))).1);
        assert_eq!((source.warnings().len(), source.pack(0).is_ok()), (1, true), "{key}");
    }
}
