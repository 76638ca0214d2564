//! Where the game goes next. It is plain bytes, since it may go there in the other build.

use bytemuck::{Pod, Zeroable};
use mode13::internals::menu::Scene;
use mode13::internals::stream::{get_setup, put_setup};
use mode13::{Setup, Things};

use crate::failure::Failure;
use crate::library::{Library, Start};
use crate::saves;

const NOWHERE: u8 = 0;
const TITLE: u8 = 1;
const INTRO: u8 = 2;
const PLAY: u8 = 3;
const SAVED: u8 = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Course {
    /// Of a demo, a map or a slot.
    number: u16,
    way: u8,
    setup: [u8; 45],
}

impl Course {
    fn to(way: u8, number: usize) -> Self {
        Self { number: number as u16, way, ..Self::zeroed() }
    }

    /// To the title, over the next demo.
    pub fn to_title(demos_shown: u16) -> Self {
        Self::to(TITLE, demos_shown.into())
    }

    #[inline(never)]
    pub fn to_map(map: usize, setup: Setup, has_intro: bool) -> Self {
        let mut course = Self::to(if has_intro { INTRO } else { PLAY }, map);
        put_setup(setup, &mut course.setup);
        course
    }

    pub fn to_slot(slot: usize) -> Self {
        Self::to(SAVED, slot)
    }

    /// Whether it was ever set.
    pub fn is_set(&self) -> bool {
        self.way != NOWHERE
    }

    pub fn scene(&self) -> Scene {
        match self.way {
            INTRO => Scene::Intro,
            PLAY | SAVED => Scene::Play,
            _ => Scene::Title,
        }
    }

    /// Behind a title that has no demo is the first map, with nobody in it.
    pub fn start(&self, library: &Library) -> Result<Start, Failure> {
        let (number, mut empty) = (self.number.into(), Setup::default());
        empty.things = Things::Decor;
        match self.way {
            INTRO | PLAY => Ok(Start::Map(number, get_setup(&self.setup).unwrap_or_default())),
            SAVED => library.check(&saves::name_of(number)),
            _ => Ok(library.demo(number).unwrap_or(Start::Map(0, empty))),
        }
    }
}
