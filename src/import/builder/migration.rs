//! Brings the packs and saves of earlier releases up to today's formats.
//!
//! A new version of a format adds one step here, from the version before, and a sample of the new
//! version under `tests/fixtures`. `docs/formats.md` says what each version changed.

use std::borrow::Cow;

use super::interface::upgrade::built_in_interface;
use super::writer::seal_as;
use super::{version_3, version_5};
use crate::hash::Crc;
use crate::pack::records::Header;
use crate::pack::{PackError, Reader};
use crate::save::{self, Saved};

/// The bytes of a pack of one version, from those of the version before.
type PackStep = fn(&[u8]) -> Result<Vec<u8>, PackError>;

/// Changes a save's contents from one version's layout to the next's. It gives nothing if they are
/// damaged.
type SaveStep = fn(&mut SaveContents) -> Option<()>;

/// The first step is from version 1.
const PACK_STEPS: [PackStep; Header::VERSION as usize - 1] =
    [pack_1_to_2, pack_2_to_3, pack_3_to_4, pack_4_to_5];

/// Version 2 changed only how a demo's inputs are stored, which [`Saved`] reads in any version.
const SAVE_STEPS: [SaveStep; save::VERSION as usize - 1] = [|_| Some(()), save_2_to_3, save_3_to_4];

/// The parts of a save whose layout can change from one version to the next.
pub(crate) struct SaveContents<'a> {
    pub level: Cow<'a, [u8]>,
    pub rules: Cow<'a, [u8]>,
    pub state: Cow<'a, [u8]>,
}

/// Today's form of a pack of any release. Whatever is not an older pack is given back as it is.
pub(crate) fn pack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, PackError> {
    let version = Header::version_of(bytes).ok();
    let steps = version.and_then(|version| PACK_STEPS.get(version.checked_sub(1)? as usize..));
    let mut steps = steps.unwrap_or_default().iter();
    steps.try_fold(Cow::Borrowed(bytes), |bytes, step| step(&bytes).map(Cow::Owned))
}

/// Today's form of the contents of a save of any release, unless they are damaged.
pub(crate) fn save<'a>(saved: &Saved<'a>) -> Option<SaveContents<'a>> {
    save_by(&SAVE_STEPS, saved)
}

fn save_by<'a>(steps: &[SaveStep], saved: &Saved<'a>) -> Option<SaveContents<'a>> {
    let mut contents = SaveContents {
        level: saved.level.into(),
        rules: saved.rules.into(),
        state: saved.state.into(),
    };
    steps.iter().skip(saved.version as usize - 1).try_for_each(|step| step(&mut contents))?;
    Some(contents)
}

/// Version 2 adds the checksum, and the section for a migrated save.
fn pack_1_to_2(bytes: &[u8]) -> Result<Vec<u8>, PackError> {
    const HEADER_BYTES: usize = 12;
    let [level, rules, art, sound] = sections(&mut Reader(&bytes[HEADER_BYTES..]))?;
    Ok(seal_as(2, &[level, rules, art, sound, &[]]))
}

/// Version 3 adds the interface section, and changes the level and the rules.
fn pack_2_to_3(bytes: &[u8]) -> Result<Vec<u8>, PackError> {
    let [level, rules, art, sound, _] = checked_sections(bytes)?;
    let interface = &built_in_interface(rules, art)?;
    let level = &version_3::level(level).ok_or(PackError::Damaged("level section"))?;
    let rules = &version_3::rules(rules).ok_or(PackError::Damaged("rules section"))?;
    // A pack that was restored for a save is restored again by whoever loads that save.
    Ok(seal_as(3, &[level, rules, art, sound, interface, &[]]))
}

fn save_2_to_3(SaveContents { level, rules, state }: &mut SaveContents) -> Option<()> {
    *state = version_3::state(level, rules, state)?.into();
    *level = version_3::level(level)?.into();
    *rules = version_3::rules(rules)?.into();
    Some(())
}

/// Version 4 adds lists to the ends of the level and the rules.
fn pack_3_to_4(bytes: &[u8]) -> Result<Vec<u8>, PackError> {
    let [level, rules, art, sound, interface, _] = checked_sections(bytes)?;
    let [level, rules] = with_lists_of_version_4(level, rules);
    Ok(seal_as(4, &[&level, &rules, art, sound, interface, &[]]))
}

/// Empty lists add nothing to the state.
fn save_3_to_4(SaveContents { level, rules, .. }: &mut SaveContents) -> Option<()> {
    [*level, *rules] = with_lists_of_version_4(level, rules).map(Cow::Owned);
    Some(())
}

/// The level gains its actions and five lists of lamps, and the rules five lists of stealth.
fn with_lists_of_version_4(level: &[u8], rules: &[u8]) -> [Vec<u8>; 2] {
    const EMPTY_LIST: [u8; 4] = [0; 4];
    [(level, 6), (rules, 5)].map(|(section, lists)| [section, &EMPTY_LIST.repeat(lists)].concat())
}

/// Version 5 has its music as commands for the AdLib card.
fn pack_4_to_5(bytes: &[u8]) -> Result<Vec<u8>, PackError> {
    let [level, rules, art, sound, interface, _] = checked_sections(bytes)?;
    Ok(seal_as(5, &[level, rules, art, &version_5::sound(sound)?, interface, &[]]))
}

/// All the sections of a pack that has a checksum.
fn checked_sections<const N: usize>(bytes: &[u8]) -> Result<[&[u8]; N], PackError> {
    let (header, body) =
        bytes.split_at_checked(size_of::<Header>()).ok_or(PackError::Damaged("header"))?;
    let mut rest = Reader(body);
    let sections = sections(&mut rest)?;
    let header: Header = bytemuck::pod_read_unaligned(header);
    let is_whole = Crc::of(&body[..body.len() - rest.0.len()]) == header.checksum;
    is_whole.then_some(sections).ok_or(PackError::Checksum)
}

/// The first `N` sections.
fn sections<'a, const N: usize>(body: &mut Reader<'a>) -> Result<[&'a [u8]; N], PackError> {
    let names = ["level section", "rules section", "art section", "sound section"];
    let names = names.into_iter().chain(std::iter::repeat("last sections"));
    let mut sections = [&[][..]; N];
    for (section, name) in sections.iter_mut().zip(names) {
        *section = body.array(name)?;
    }
    Ok(sections)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::put_chunk;
    use crate::import::source::Source;
    use crate::{Engine, Input, SaveError, Setup};

    /// A save of version 1 as it would be if version 2 had added the last word
    /// of the rules, and the choice of things at the start of the state.
    fn with_shorter_records(saved: &Saved) -> Vec<u8> {
        let rules = saved.rules.strip_suffix(&[0; 4]).expect("the room's floors are not loud");
        let mut bytes = Vec::new();
        save::put_checked(&mut |part| bytes.extend(part), |sink| {
            sink(b"MODE13SV\x01\0\0\0\x01\0\0\0\0\0\0\0\0\0");
            for chunk in [&b"room"[..], saved.level, rules, &saved.state[1..]] {
                put_chunk(sink, |sink| sink(chunk));
            }
        });
        bytes
    }

    /// Gives such a save that word, and all things.
    fn lengthen(contents: &mut SaveContents) -> Option<()> {
        contents.rules.to_mut().extend([0; 4]);
        contents.state.to_mut().insert(0, 2);
        Some(())
    }

    #[test]
    fn a_save_whose_records_have_since_grown_loads_through_its_restored_pack() {
        let source = Source::from_level_text("room", "#####\n#>..#\n#####").unwrap();
        let pack = source.pack(0).unwrap();
        let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
        let mut engine = Engine::new(pack.pack(), &mut memory, Setup::default()).unwrap();
        (0..20).for_each(|_| engine.tic(Input { forward: true, ..Input::default() }, &mut ()));
        let (mut today, played) = (Vec::new(), engine.state_hash());
        engine.save(0, &mut |part| today.extend(part));
        let today = Saved::new(&today).unwrap();
        let old = with_shorter_records(&today);
        let old = Saved::new(&old).unwrap();

        let restored = source.restore_from(&old, &save_by(&[lengthen], &old).unwrap()).unwrap();
        let mut load = |pack: &crate::import::builder::assembly::PackBuf, saved| {
            Engine::load(pack.pack(), &mut memory, saved).map(|engine| engine.state_hash())
        };
        assert_eq!(load(&restored, &old), Ok(played));
        assert_eq!(load(&pack, &old), Err(SaveError::OtherLevel));

        let mut begun = Vec::new();
        let mut scratch = vec![0; Engine::memory_needed(&pack.pack())];
        let fresh = Engine::new(pack.pack(), &mut scratch, Setup::default()).unwrap();
        fresh.save(0, &mut |part| begun.extend(part));
        let begun = Saved::new(&begun).unwrap();
        assert_eq!(
            load(&restored, &begun),
            Ok(fresh.state_hash()),
            "no other save gets that state"
        );
    }
}
