//! Takes out of a pack what a small machine has no use or no room for.

use super::assembly::{PackBuf, art_section, resealed};
use super::interface::{animations_of, to_bytes};
use crate::Pack;
use crate::pack::records::{Frame, Group, InterfaceConfig, Widget};
use crate::pack::{ArtSection, InterfaceSection, Sections};

/// The same pack with its music but no samples, for a machine that cannot play those.
pub fn without_samples(pack: &PackBuf) -> PackBuf {
    let Pack { bytes, sounds, .. } = pack.pack();
    resealed(&Sections { sound: &sounds.without_samples(), ..bytes })
}

/// The same pack with no sound at all. Unless it `keeps_logo`, that is an empty picture.
pub fn stripped(pack: &PackBuf, keeps_logo: bool) -> PackBuf {
    let whole = pack.pack();
    let silent = resealed(&Sections { sound: &[], ..whole.bytes });
    let logo = Some(whole.interface.config.logo).filter(|_| !keeps_logo);
    logo.and_then(|logo| without_picture(&silent.pack(), logo)).unwrap_or(silent)
}

/// The same pack with no picture for the title or the ending, so that those show the level.
pub fn without_screen_pictures(pack: &PackBuf) -> PackBuf {
    let Pack { interface, bytes, .. } = pack.pack();
    let is_of_picture = |widget: &&Widget| [Group::TITLE, Group::ENDING].contains(&widget.group);
    let (dropped, kept): (Vec<Widget>, Vec<Widget>) =
        interface.widgets.iter().partition(is_of_picture);
    let config = &InterfaceConfig { has_title_picture: 0, ..*interface.config };
    let interface = &to_bytes(&InterfaceSection { config, widgets: &kept, ..interface });
    animations_of(&dropped).fold(resealed(&Sections { interface, ..bytes }), |pack, piece| {
        without_picture(&pack.pack(), piece).unwrap_or(pack)
    })
}

/// The same pack with no choice of episodes, for use apart from its game's other maps.
pub(crate) fn without_episodes(pack: &PackBuf) -> PackBuf {
    let Pack { interface, bytes, .. } = pack.pack();
    let config = &InterfaceConfig { episodes: 0, ..*interface.config };
    resealed(&Sections { interface: &to_bytes(&InterfaceSection { config, ..interface }), ..bytes })
}

/// Empties the first frame of an animation. There is no such pack if it has nothing to lose, or if
/// its frames overlap, as a stranger's may.
fn without_picture(pack: &Pack, animation: u16) -> Option<PackBuf> {
    let art = &pack.art;
    let frame = art.frames[usize::from(art.animations.get(usize::from(animation))?.first_frame)];
    let start = (frame.left < frame.right).then_some(frame.offset)?;
    let later = art.frames.iter().map(|frame| frame.offset).filter(|&offset| offset > start);
    let end = later.min().unwrap_or(art.posts.len() as u32);
    let frames = Vec::from_iter(art.frames.iter().map(|&frame| match frame.offset {
        offset if offset < start => frame,
        offset if offset == start => Frame { offset: 0, right: frame.left, ..frame },
        offset => Frame { offset: offset - (end - start), ..frame },
    }));
    let posts = [art.posts.get(..start as usize)?, art.posts.get(end as usize..)?].concat();
    let art = &art_section(&ArtSection { frames: &frames, posts: &posts, ..*art });
    PackBuf::of(&Sections { art, ..pack.bytes }).ok()
}
