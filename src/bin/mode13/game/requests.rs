//! Does what the menus ask for.

use mode13::internals::menu::{Request, Scene};
use mode13::internals::notify;

use super::{Game, Saves};
use crate::Failure;
use crate::keys::Bindings;
use crate::level::Level;

impl Game {
    /// If it cannot be done, the game stays as it is and the player is told why.
    pub(super) fn meet(&mut self, request: Option<Request>) {
        if let Some(Err(cause)) = request.map(|request| self.attempt(request)) {
            self.menu.refuse(cause);
        }
    }

    fn attempt(&mut self, request: Request) -> Result<(), Failure> {
        match request {
            Request::NewGame(skill) => {
                self.keep_options();
                self.go_to(Scene::Intro, Some(self.campaign.new_game(0, skill)?));
            }
            Request::Restart => self.go_to(Scene::Play, Some(self.campaign.again(&self.level)?)),
            Request::NextLevel => match self.campaign.after(&self.level) {
                Ok((scene, level)) => self.go_to(scene, level),
                Err(cause) => return Err(format!("The next level is faulty. {cause}").into()),
            },
            Request::Title => {
                let backdrop = self.campaign.backdrop()?;
                self.go_to(Scene::Title, Some(backdrop));
            }
            Request::Scenery => {
                let recorded = self.finish_recording();
                if let Some(level) = self.waiting.take() {
                    self.level = level;
                    self.apply_settings();
                }
                recorded.inspect_err(|cause| eprintln!("error: {cause}"))?;
            }
            Request::ListSlots => {
                let saves = self.saves()?;
                self.menu.list_slots(std::array::from_fn(|slot| saves.describe(slot)));
            }
            Request::Save(slot) => {
                self.saves()?.write(slot, &self.level)?;
                self.level.with(|engine| notify(engine, "Game saved"));
                self.menu.resume();
            }
            Request::Load(slot) => {
                let level = self.saves()?.read(slot, |bytes| self.campaign.load(bytes))?;
                self.go_to(Scene::Play, Some(level));
            }
            Request::BeginSaved(_) => {
                unreachable!("import restores any save, so this is not offered")
            }
            Request::KeepOptions => {
                self.settings.has_chosen_machine = true;
                self.keep_options();
            }
            Request::Unbind(action) => {
                self.settings.keys.clear(action);
                self.keep_options();
            }
            Request::DefaultKeys => {
                self.settings.keys = Bindings::default();
                self.keep_options();
            }
            Request::Quit => self.is_over = true,
        }
        Ok(())
    }

    fn saves(&self) -> Result<&Saves, &'static str> {
        self.saves.as_ref().ok_or("There are no saved games while a demo is shown.")
    }

    fn go_to(&mut self, scene: Scene, level: Option<Level>) {
        self.waiting = level;
        self.menu.fade_to(scene);
    }

    /// The title goes on to its next demo.
    pub(super) fn end_demo(&mut self) {
        if !self.is_watched() {
            // Should there be no next, the view turns where this one ended.
            self.level.demo = None;
            self.meet(Some(Request::Title));
        }
    }
}
