//! A set's title picture and status bar. Their chunks' numbers differ from one version to the next,
//! so they are found by their sizes and their order.

use std::collections::HashMap;

use mode13_palette::Palette;

use super::WolfSet;
use super::listing::Listing;
use super::vgagraph::Vgagraph;
use crate::import::assets::image::{Fit, Image};
use crate::import::assets::palettes::{self, PALETTE_BYTES};
use crate::import::assets::picture::{OffsetPicture, Picture};
use crate::import::builder::interface::Description;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::Volume;
use crate::import::rules::interface::Interface;
use crate::vga::{HEIGHT, WIDTH};

const BAR: [usize; 2] = [WIDTH, 40];
/// The bar has a margin of so many rows above and below, for which ours has no room.
const BAR_MARGIN: usize = 4;
const WEAPON: [usize; 2] = [48, 24];
/// A run of these has no key, each key, a blank and the ten numerals.
const NUMERAL: [usize; 2] = [8, 16];
const SHORTEST_RUN: usize = 14;
/// There are three glances for each state of health, and then one dead face.
const FACE: [usize; 2] = [24, 32];
const FACES: usize = 8;
const CURSOR: [usize; 2] = [24, 16];
/// Spear of Destiny's title is in two parts, and has a palette of its own.
const TITLE_PARTS: [[usize; 2]; 2] = [[WIDTH, 80], [WIDTH, 120]];

pub(super) struct Graphics {
    interface: Interface,
    title: Option<Picture>,
    /// By their names in `interface.toml`.
    pictures: HashMap<String, Picture>,
}

impl Graphics {
    /// A set with no `palette`, or without the three files, gets a plain interface.
    pub fn open(
        volume: &Volume,
        listing: &Listing,
        palette: Option<&Palette>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let find = |stem| listing.candidates(stem).map(|files| files.first().copied());
        let (mut title, mut pictures) = (None, None);
        if let Some(palette) = palette
            && let (Some(dictionary), Some(head), Some(path)) =
                (find("VGADICT")?, find("VGAHEAD")?, find("VGAGRAPH")?)
        {
            let [dictionary, head, bytes] = [dictionary, head, path].map(|it| volume.read(it));
            let (dictionary, head, bytes) = (dictionary?, head?, bytes?);
            if let Some(file) = Vgagraph::new(&dictionary, &head, &bytes) {
                (title, pictures) = (title_picture(&file, palette), bar_pictures(&file));
            }
            if pictures.is_none() {
                let cause = "no status bar can be read from it with this VGAHEAD and VGADICT";
                diagnostics.warn(path, format!("{cause}, so a plain one is shown"));
            }
        }
        let interface = Interface::of_format(include_str!("interface.toml"), pictures.is_some())?;
        Ok(Self { interface, title, pictures: pictures.unwrap_or_default() })
    }
}

impl WolfSet {
    /// For the map at `index`.
    pub fn interface(&self, index: usize, has_title: bool) -> Description<'_> {
        let Graphics { interface, title, pictures } = &self.graphics;
        let pictures = |name: &str| pictures.get(name).cloned().map(OffsetPicture::from);
        let firsts = self.episodes().into_iter().map(|(_, first_map)| first_map);
        let floor = index - firsts.take_while(|&first| first <= index).last().unwrap_or(0);
        Description {
            title: title.clone().filter(|_| has_title),
            map_number: u16::try_from(floor + 1).unwrap_or(u16::MAX),
            ..Description::new(interface, Box::new(pictures))
        }
    }
}

fn title_picture(file: &Vgagraph, palette: &Palette) -> Option<Picture> {
    let Some(first) = file.sizes.windows(2).position(|pair| pair == TITLE_PARTS) else {
        let bar = file.sizes.iter().position(|&size| size == BAR).unwrap_or(0);
        let mut from_bar = (bar..file.sizes.len()).chain(0..bar);
        return file.picture(from_bar.find(|&index| file.sizes[index] == [WIDTH, HEIGHT])?);
    };
    let mut title = Picture::clear(WIDTH, HEIGHT);
    title.draw(&file.picture(first)?, [0, 0]);
    title.draw(&file.picture(first + 1)?, [0, TITLE_PARTS[0][1] as i32]);
    let channels = file.later_chunk(PALETTE_BYTES)?.try_into().ok();
    let own =
        palettes::from_channels(&channels.filter(|it: &[u8; _]| it.iter().all(|&it| it < 64))?);
    Some(Image::of_picture(&title, &own).to_picture(palette, Fit::AnyColour))
}

fn bar_pictures(file: &Vgagraph) -> Option<HashMap<String, Picture>> {
    let sizes = &file.sizes;
    let sized = |index: usize, size| file.picture(index).filter(|_| sizes[index] == size);
    let keys = sizes.windows(SHORTEST_RUN).position(|run| run == [NUMERAL; SHORTEST_RUN])?;
    let faces = keys + sizes[keys..].iter().take_while(|&&size| size == NUMERAL).count();
    let weapons = keys - sizes[..keys].iter().rev().take_while(|&&size| size == WEAPON).count();

    let bar = file.picture(sizes.iter().position(|&size| size == BAR)?)?;
    let bar = bar.part([0, BAR_MARGIN], [WIDTH, BAR[1] - 2 * BAR_MARGIN]);
    let mut pictures = HashMap::from([("status_bar".into(), bar)]);
    for digit in 0..10 {
        pictures.insert(format!("numeral{digit}"), file.picture(faces - 10 + digit)?);
    }
    // A mod's bar may lack the others.
    let mut add =
        |name: String, picture: Option<Picture>| pictures.extend(picture.map(|it| (name, it)));
    add("gold_key".into(), file.picture(keys + 1));
    add("silver_key".into(), file.picture(keys + 2));
    (0..4).for_each(|weapon| add(format!("weapon{weapon}"), sized(weapons + weapon, WEAPON)));
    (0..FACES).for_each(|face| add(format!("face{face}"), sized(faces + 3 * face, FACE)));
    // It is drawn on the colour of the original's menus.
    let cursor = sizes.iter().position(|&size| size == CURSOR).and_then(|it| file.picture(it));
    add("cursor".into(), cursor.and_then(|cursor| Some(cursor.without(cursor.get(0, 0)?))));
    Some(pictures)
}
