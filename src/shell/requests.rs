//! Does what the menus ask of the host: levels, saves, progress and settings.

use super::bindings::Bindings;
use super::host::{Host, Prepared, Start, prepare_backdrop};
use super::menu::{Request, Scene};
use super::progression::{Phase, Shell};
use super::slot::AUTO_SLOT;
use crate::{Engine, Setup, Status, Things};

impl Shell {
    /// Does what a menu asks. If that fails, the game stays as it is and the player is told why.
    #[inline(never)]
    pub(super) fn handle(&mut self, request: Request, engine: &mut Engine, host: &mut impl Host) {
        if let Err(cause) = self.attempt(request, engine, host) {
            self.menu.refuse(cause);
        }
    }

    fn attempt<H: Host>(
        &mut self,
        request: Request,
        engine: &mut Engine,
        host: &mut H,
    ) -> Result<(), H::Error> {
        match request {
            Request::NewGame(map, skill) => {
                self.keep_settings(engine, host);
                let setup = Setup { skill, ..Setup::default() };
                self.go_to(Start::Map(map.into(), setup), Scene::Intro, host)?;
            }
            Request::Restart => {
                self.go_to(Start::Map(self.map, engine.setup()), Scene::Play, host)?;
            }
            Request::NoteStart => {
                // The player did not ask for it, and so is not troubled if it fails.
                _ = host.save(AUTO_SLOT, engine, self.map);
                host.keep_progress(self.map, None);
            }
            Request::NoteRank => {
                let Setup { things, no_clip, no_damage, .. } = engine.setup();
                let counts =
                    engine.has_stealth() && things == Things::All && !no_clip && !no_damage;
                let rank = counts.then(|| engine.tally().rank());
                self.menu.is_new_best = host.keep_progress(self.map, rank);
            }
            Request::NextLevel => {
                let by_secret_exit = engine.status() == Status::Completed { secret: true };
                let setup = Setup { inventory: Some(engine.inventory()), ..engine.setup() };
                match host.next_map(self.map, by_secret_exit) {
                    Some(map) => self.go_to(Start::Map(map, setup), Scene::Intro, host)?,
                    None => self.menu.fade_to(Scene::Ending),
                }
            }
            Request::Title => {
                self.demos_shown = self.demos_shown.wrapping_add(1);
                let backdrop = prepare_backdrop(self.demos_shown, host)?;
                self.fade_to(backdrop, Scene::Title);
            }
            // The tally and the ending have no level of their own.
            Request::ScreenIsBlack if self.next.is_none() => {}
            Request::ScreenIsBlack => self.phase = Phase::Loading,
            Request::ListSlots => self.menu.list_slots(&mut |slot| host.slot(slot)),
            Request::ListLevels(first) => {
                self.menu.forget_levels();
                host.reached_levels(&mut |level| self.menu.list_level(level, first));
            }
            Request::Save(slot) => {
                host.save(slot, engine, self.map)?;
                self.menu.note_save(Some(slot), engine);
                engine.show_message("Game saved");
                self.menu.resume();
            }
            Request::Load(slot) | Request::BeginSaved(slot) => {
                match host.prepare(Start::Slot(slot))? {
                    Prepared::Ready => self.fade_to(Start::Slot(slot), Scene::Play),
                    Prepared::Outdated(..) if request == Request::Load(slot) => {
                        self.menu.offer_start(slot);
                    }
                    Prepared::Outdated(map, setup) => {
                        self.go_to(Start::Map(map, setup), Scene::Intro, host)?;
                    }
                }
            }
            Request::KeepSettings => self.keep_settings(engine, host),
            #[cfg(feature = "gamepad")]
            Request::Unbind(action) if self.menu.uses_gamepad() => {
                self.menu.settings.gamepad.clear(action);
                self.keep_settings(engine, host);
            }
            #[cfg(feature = "gamepad")]
            Request::DefaultKeys if self.menu.uses_gamepad() => {
                self.menu.settings.gamepad.restore_buttons();
                self.keep_settings(engine, host);
            }
            Request::Unbind(action) => {
                self.menu.settings.bindings.clear(action);
                self.keep_settings(engine, host);
            }
            Request::DefaultKeys => {
                self.menu.settings.bindings = Bindings::default();
                self.keep_settings(engine, host);
            }
            Request::HostsLine => host.choose_menu_line(),
            Request::Quit => self.phase = Phase::Over,
        }
        Ok(())
    }

    #[inline(never)]
    fn go_to<H: Host>(&mut self, start: Start, scene: Scene, host: &mut H) -> Result<(), H::Error> {
        host.prepare(start).map(|_| self.fade_to(start, scene))
    }

    #[inline(never)]
    fn fade_to(&mut self, start: Start, scene: Scene) {
        self.next = Some((start, scene));
        self.menu.fade_to(scene);
    }

    #[inline(never)]
    pub(super) fn keep_settings(&mut self, engine: &mut Engine, host: &mut impl Host) {
        let mut settings = self.menu.settings;
        host.keep_settings(&mut settings);
        self.set_settings(settings);
        self.name_keys(engine, host);
    }
}
