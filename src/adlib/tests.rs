//! The player, on commands that are written out byte by byte.

extern crate std;

use std::vec::Vec;

use bytemuck::cast_slice;

use super::*;

/// The writes of so many calls of `ticks` each, with the tick of the call that made them.
fn run(player: &mut Player, calls: u16, ticks: u16) -> Vec<(u16, u8, u8)> {
    let mut writes = Vec::new();
    for call in 0..calls {
        player.advance(ticks, &mut |register, value| writes.push((call * ticks, register, value)));
    }
    writes
}

fn singing(song: &[u8], gain: u16) -> Player<'_> {
    let mut player = Player::new();
    player.play_song(cast_slice(song), gain);
    player
}

/// When a register is given a value other than zero, and that value.
fn of(register: u8, writes: &[(u16, u8, u8)]) -> Vec<(u16, u8)> {
    writes.iter().filter(|it| it.1 == register && it.2 != 0).map(|it| (it.0, it.2)).collect()
}

#[test]
fn a_song_loops_and_keeps_time_at_any_rate_of_calls() {
    let song = [0xa1, 1, 0, 30, 0xa1, 2, 1, 0];
    let exact = run(&mut singing(&song, 256), 600, 1);
    assert_eq!(of(0xa1, &exact), [(0, 1), (30, 2), (286, 1), (316, 2), (572, 1)]);
    let coarse = run(&mut singing(&song, 256), 15, 40);
    assert_eq!(of(0xa1, &coarse), [(0, 1), (0, 2), (280, 1), (280, 2), (560, 1)]);
}

#[test]
fn a_repeat_plays_earlier_commands_which_may_be_repeats() {
    let song = [0xa1, 1, 0xa1, 2, 0xff, 1, 0, 2, 0xff, 3, 0, 3, 0xa1, 3, 0xf8, 5, 0, 9];
    let values = of(0xa1, &run(&mut singing(&song, 256), 1, 1)).into_iter().map(|it| it.1);
    assert!(values.eq([1, 2, 1, 2, 1, 3, 1, 2, 1]));
}

#[test]
fn the_volume_lowers_only_what_is_heard_and_does_so_at_once() {
    // A modulator, and a carrier whose top bits are its key scaling.
    let song = [0x41, 10, 0xcd, 0x80 + 10, 0x10, 0];
    let mut player = singing(&song, 128);
    // Half is 6 dB, which is eight steps.
    assert!(run(&mut player, 1, 1).ends_with(&[(0, 0x41, 10), (0, 0x44, 0x80 + 18)]));
    for (gain, level) in [(256, 10), (64, 26), (1, 63)] {
        player.play_song(cast_slice(&song), gain);
        assert_eq!(run(&mut player, 1, 1), [(0, 0x44, 0x80 + level)]);
    }
}

#[test]
fn the_next_song_begins_when_every_key_of_the_last_has_been_up_for_50_ms() {
    let (first, second) = ([0xb1, 0x31, 0x10, 0], [0xb2_u8, 0x31, 0x10, 0]);
    let mut player = singing(&first, 256);
    run(&mut player, 1, 1);
    player.play_song(cast_slice(&second), 256);
    let writes = run(&mut player, 400, 1);
    assert!((0xb0..=0xb8).all(|key| writes.contains(&(0, key, 0))));
    assert_eq!(of(0xb2, &writes), [(280, 0x31)]);
}

#[test]
fn an_effect_plays_once_unless_a_louder_one_is_sounding() {
    let [loud, faint]: [&[u8]; 2] = [&[0xa0, 1, 0, 20], &[0xa0, 2, 0, 20]];
    let mut player = Player::new();
    player.play_effect(cast_slice(loud), 256);
    player.play_effect(cast_slice(faint), 100);
    assert_eq!(run(&mut player, 100, 1), [(0, 0xb0, 0), (0, 0xa0, 1)]);
    assert!(player.is_idle());
    player.play_effect(cast_slice(faint), 100);
    assert_eq!(of(0xa0, &run(&mut player, 100, 1)), [(0, 2)]);
}

#[test]
fn any_bytes_can_be_played_and_never_reach_the_chips_timers() {
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..2000 {
        let mut byte = || [0, 1, 3, 0xf8, 0xff, random.u8(..)][random.usize(..6)];
        let song: [u8; 40] = core::array::from_fn(|_| byte());
        let writes = run(&mut singing(&song, 200), 4, u16::MAX / 4);
        assert!(writes.len() < 4 * 700 && writes.iter().all(|write| write.1 >= 0x20));
    }
}
