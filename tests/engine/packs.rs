//! A pack is checked once, and whatever passes can be drawn and played.

use fastrand::Rng;
use mode13::import::PackBuf;
use mode13::{Engine, Pack, PackError, Setup, Vga};

use crate::common::{PACK_HEADER, level, random_input, resealed_pack};
use crate::scenes::YARD;

#[test]
fn what_is_not_a_whole_pack_of_this_version_is_refused_with_its_cause() {
    let pack = level(YARD);
    let bytes = pack.as_bytes();
    let refusal = |bytes: &[u8]| PackBuf::new(bytes).err();
    assert_eq!(refusal(bytes), None);
    assert_eq!(refusal(b"PK\x03\x04"), Some(PackError::NotAPack));
    assert_eq!(
        refusal(&[&bytes[..8], &[9, 0, 0, 0], &bytes[12..]].concat()),
        Some(PackError::Version(9))
    );
    for length in (8..bytes.len()).step_by(997) {
        assert!(matches!(refusal(&bytes[..length]), Some(PackError::Damaged(_))), "{length} bytes");
    }

    let mut words = vec![0_u32; bytes.len() / 4 + 1];
    let shifted = &mut bytemuck::cast_slice_mut(&mut words)[1..][..bytes.len()];
    shifted.copy_from_slice(bytes);
    assert_eq!(Pack::new(shifted).err(), Some(PackError::Misaligned));
}

#[test]
fn a_changed_bit_anywhere_is_found_and_padding_after_the_end_is_not_damage() {
    let pack = level(YARD);
    let bytes = pack.as_bytes();
    assert_eq!(resealed_pack(bytes.into()), bytes, "the checksum is CRC-32");
    for at in (0..PACK_HEADER).chain((PACK_HEADER..bytes.len()).step_by(4999)) {
        let mut changed = bytes.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(PackBuf::new(&changed).is_err(), "byte {at}");
    }
    let mut changed = bytes.to_vec();
    changed[bytes.len() / 2] ^= 1;
    assert_eq!(PackBuf::new(&changed).err(), Some(PackError::Checksum));
    assert!(PackBuf::new(&[bytes, &[0xff; 512]].concat()).is_ok());
}

#[test]
fn too_little_memory_is_an_error_that_says_how_much_is_needed() {
    let pack = level(YARD);
    let needed = Engine::memory_needed(&pack.pack());
    let error = Engine::new(pack.pack(), &mut vec![0; needed - 1], Setup::default()).err().unwrap();
    assert_eq!((error.needed, error.given), (needed, needed - 1));
}

#[test]
fn a_level_carries_only_the_art_that_it_uses() {
    let pack = level("###\n#>#\n###");
    let art = mode13::internals::sections(&pack.pack()).2;
    assert_eq!((art.textures.len(), art.flats.len()), (1, 2));
    let length = mode13::internals::len_without_sound(&pack);
    assert!(length < 90_000, "{length} bytes");
}

#[test]
fn a_forged_pack_is_refused_or_else_plays() {
    let (pack, mut random, mut vga) = (level(YARD), Rng::with_seed(3), Vga::new());
    let posts = mode13::internals::sections(&pack.pack()).2.posts;
    let frames_end = posts.as_ptr().addr() - pack.as_bytes().as_ptr().addr();
    let (mut refused, mut played) = (0, 0);
    for _ in 0..1500 {
        // The level and the rules are at the start, and looks and frames just before the posts.
        let mut bytes = pack.as_bytes().to_vec();
        let part = [PACK_HEADER..900, PACK_HEADER..6500, frames_end - 400..frames_end + 400]
            [random.usize(..3)]
        .clone();
        for _ in 0..random.u8(1..4) {
            bytes[random.usize(part.clone())] = [0, 1, 255, random.u8(..)][random.usize(..4)];
        }
        let Ok(damaged) = PackBuf::new(&resealed_pack(bytes)) else {
            refused += 1;
            continue;
        };
        let mut memory = vec![0; Engine::memory_needed(&damaged.pack())];
        let mut engine = Engine::new(damaged.pack(), &mut memory, Setup::default()).unwrap();
        for _ in 0..4 {
            let input = random_input(&mut random);
            (0..40).for_each(|_| engine.tic(input, &mut ()));
            engine.draw(&mut vga, &mut ());
        }
        played += 1;
    }
    assert!(refused > 200 && played > 200, "{refused} were refused and {played} played");
}
