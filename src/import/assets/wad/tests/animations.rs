use super::*;
use crate::pack::records::Animation;

fn sprites(lumps: &[Lump]) -> WadArt {
    art(&[&[&[palette(), marker("S_START")], lumps, &[marker("S_END")]].concat()])
}

fn animation(art: &WadArt, name: &str) -> (Animation, Vec<String>) {
    let (animation, pictures) = with_artist(art, |resolver| resolver.animation(name)).unwrap();
    (animation, pictures.iter().map(text).collect())
}

#[test]
fn steps_share_a_box_with_the_anchor_at_their_origins() {
    let art = sprites(&[patch("BALLA0", [1, 2], "aa aa"), patch("BALLB0", [-1, 0], "b")]);
    let (animation, frames) = animation(&art, "BALL:AB- tics=5 glows|sprites/urn");
    assert_eq!(frames, ["aa. aa. ...", "... ... ..b", "... ... ..."]);
    assert_eq!((animation.anchor, animation.steps, animation.directions), ([1, 2], 3, 1));
    assert_eq!((animation.tics_per_step, animation.flags), (5, Animation::GLOWS));
}

#[test]
fn rotations_are_in_order_and_the_second_in_a_name_is_mirrored() {
    let names = ["BODYA1", "BODYA2A8", "BODYA3A7", "BODYA4A6", "BODYA5", "BODYB0"];
    let pictures = ["1.", "2.", "3.", "4.", "5.", "b."];
    let lumps =
        Vec::from_iter(names.into_iter().zip(pictures).map(|(name, it)| patch(name, [1, 1], it)));
    let (animation, frames) = animation(&sprites(&lumps), "BODY:AB|");
    assert_eq!((animation.steps, animation.directions), (2, 8));
    assert_eq!(frames.join(" "), "1. 2. 3. 4. 5. .4 .3 .2 b. b. b. b. b. b. b. b.");
}

#[test]
fn what_hangs_is_anchored_its_height_above_its_origin() {
    let art = sprites(&[patch("HOOKA0", [0, 66], "h h")]);
    assert_eq!(animation(&art, "HOOK:A hangs=68|sprites/chains").0.anchor, [0, -2]);
    assert_eq!(animation(&art, "LOST:A hangs=68|sprites/chains").0.anchor, [32, 0]);
}

#[test]
fn a_weapon_is_where_doom_has_it_above_the_status_bar() {
    // Doom puts these at column 159 and row 166 of its 168, and the flash a row higher.
    let art =
        sprites(&[patch("GUNSA0", [-158, -150], "gg gg gg"), patch("FIREA0", [-159, -149], "f f")]);
    let (animation, frames) = animation(&art, "GUNS:A GUNS:A+FIRE:A|weapons/revolver");
    assert_eq!(frames, [".. gg gg", ".f gf gg"]);
    assert_eq!((animation.anchor[0], animation.span), (1, 168));
}

#[test]
fn a_look_that_lacks_a_step_is_all_built_in() {
    let art = sprites(&[patch("BALLA0", [0, 0], "a")]);
    assert_eq!(animation(&art, "BALL:AB|sprites/urn").1, animation(&art, "sprites/urn").1);
}

#[test]
fn an_icon_is_shrunk_to_fit_but_never_grown() {
    let art = art(&[&[palette(), patch("ICON", [0, 0], ".aabb .aabb")]]);
    assert_eq!(animation(&art, ":ICON fits=2|").1, ["ab"]);
    assert_eq!(animation(&art, ":ICON fits=9|").1, ["aabb aabb"]);
}

#[test]
fn a_vast_sprite_is_cut_to_what_a_frame_can_hold() {
    let columns = vec![vec![(0, vec![1; 200]), (200, vec![1; 200])]; 400];
    let art = sprites(&[("HUGEA0", patch_of_posts(400, [200, 400], &columns))]);
    let (animation, pictures) =
        with_artist(&art, |resolver| resolver.animation("HUGE:A|")).unwrap();
    assert_eq!((animation.width, animation.height, animation.anchor), (255, 255, [127, 255]));
    // A column takes 255 texels, two bytes for its post and two for its offset.
    let mut posts = Vec::new();
    assert_eq!((pictures[0].to_posts(&mut posts).right, posts.len()), (253, 253 * 259 + 2));
}
