//! Finds art by name in a pack. A save needs that if it was made with an earlier pack of its game.

use std::collections::HashMap;

use crate::Pack;
use crate::adlib::Command;
use crate::import::assets::picture::Picture;
use crate::pack::ArtKind;
use crate::pack::ArtSection;
use crate::pack::records::{Animation, Frame, Texture, Tile, WallTexture};
use crate::pack::sound::EffectData;

pub(crate) struct PackArt<'a> {
    pub pack: Pack<'a>,
    /// The index of each name among those of its kind, by its kind's prefix and itself.
    indexes: HashMap<(&'a str, &'a str), usize>,
}

impl<'a> PackArt<'a> {
    pub fn new(pack: Pack<'a>) -> Self {
        let (mut counts, mut indexes) = (HashMap::new(), HashMap::new());
        for key @ (prefix, _) in
            pack.level.art_names.lines().filter_map(|line| line.split_at_checked(2))
        {
            let count = counts.entry(prefix).or_insert(0);
            indexes.insert(key, std::mem::replace(count, *count + 1));
        }
        Self { pack, indexes }
    }

    fn find<T>(&self, kind: ArtKind, name: &str, among: &'a [T]) -> Option<&'a T> {
        among.get(*self.indexes.get(&(kind.prefix(), name))?)
    }

    pub fn texture(&self, name: &str) -> Option<Texture> {
        let art = self.pack.art;
        self.find(ArtKind::Texture, name, art.textures)
            .map(WallTexture::unfold)
            .or(self.find(ArtKind::Flat, name, art.flats).copied())
    }

    pub fn animation(
        &self,
        name: &str,
    ) -> Option<(Animation, impl ExactSizeIterator<Item = Picture>)> {
        animation_in(&self.pack.art, *self.indexes.get(&(ArtKind::Animation.prefix(), name))?)
    }

    pub fn tile(&self, name: &str) -> Option<(Tile, &'a [u8])> {
        let &tile = self.find(ArtKind::Tile, name, self.pack.art.tiles)?;
        let length = [tile.width, tile.height, tile.steps].map(usize::from).iter().product();
        Some((tile, self.pack.art.texels.get(tile.offset as usize..)?.get(..length)?))
    }

    pub fn effect(&self, name: &str) -> Option<EffectData<'a>> {
        self.pack.sounds.effects().nth(*self.indexes.get(&(ArtKind::Effect.prefix(), name))?)
    }

    pub fn song(&self, name: &str) -> Option<&'a [Command]> {
        self.pack.sounds.songs().nth(*self.indexes.get(&(ArtKind::Song.prefix(), name))?)
    }
}

/// The animation at `index`, and its pictures.
pub(crate) fn animation_in<'a>(
    art: &ArtSection<'a>,
    index: usize,
) -> Option<(Animation, impl ExactSizeIterator<Item = Picture> + use<'a>)> {
    let (&animation, posts) = (art.animations.get(index)?, art.posts);
    let frames = &art.frames[animation.first_frame.into()..]
        [..usize::from(animation.steps) * usize::from(animation.directions)];
    let picture = move |frame: &Frame| {
        let mut picture =
            Picture::clear(usize::from(frame.right).max(1), usize::from(frame.bottom).max(1));
        for x in frame.left.into()..frame.right.into() {
            for post in frame.column(x, posts).into_iter().flatten() {
                (post.top.into()..)
                    .zip(post.texels)
                    .for_each(|(y, &colour)| picture.set(x, y, colour));
            }
        }
        picture
    };
    Some((animation, frames.iter().map(picture)))
}
