//! Goes from one scene to the next, through black.

use super::draw::Stale;
use super::pages::Page;
use super::{Menu, Request};
use crate::engine::BLACK_FADE;
use crate::pack::records::Tune;

/// What the shell can start with or fade to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    /// The choice of PC, and then the title.
    Machine,
    /// The title: a picture, or the logo over a demo.
    Title,
    /// The level's story, and then the level.
    Intro,
    /// The level.
    Play,
    /// What was done in the level.
    Tally,
    /// The end of the story.
    Ending,
}

impl Menu {
    /// Whether the screen is on its way to black.
    pub fn is_leaving(&self) -> bool {
        self.next.is_some()
    }

    /// Whether the screen is on its way to black, or back.
    pub fn is_fading(&self) -> bool {
        self.fade > 0 || self.next.is_some()
    }

    /// Fades to black, asks for [`Request::ScreenIsBlack`], and fades in on `scene`.
    pub fn fade_to(&mut self, scene: Scene) {
        self.next = Some(scene);
    }

    /// Goes on from black, as if the screen had just faded out.
    pub fn fade_in(&mut self) {
        self.fade = BLACK_FADE;
    }

    /// Each step waits until the last has been shown, so that a slow machine skips none.
    pub(super) fn step_fade(&mut self) -> Option<Request> {
        if self.stale != Stale::Nothing {
            return None;
        }
        self.invalidate(Stale::Colours);
        match self.next {
            None => self.fade -= 1,
            Some(_) if self.fade < BLACK_FADE => self.fade += 1,
            Some(scene) => {
                self.begin(scene);
                return Some(Request::ScreenIsBlack);
            }
        }
        None
    }

    pub(crate) fn begin(&mut self, scene: Scene) {
        let (page, tune) = match scene {
            Scene::Machine => (Page::Machine, Some(Tune::Title)),
            Scene::Title => (Page::Title, Some(Tune::Title)),
            Scene::Intro => (Page::Intro, Some(Tune::Level)),
            Scene::Play => (Page::Play, Some(Tune::Level)),
            Scene::Tally => (Page::Tally, None),
            Scene::Ending => (Page::Ending, Some(Tune::Ending)),
        };
        self.is_at_title = matches!(scene, Scene::Machine | Scene::Title);
        self.has_game = matches!(scene, Scene::Intro | Scene::Play | Scene::Tally);
        self.can_save = self.has_game && scene != Scene::Tally;
        (self.tune, self.next, self.depth) = (tune, None, 0);
        self.show(page);
    }
}
