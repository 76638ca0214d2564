//! The engine: a level in play.

mod drawing;

use core::fmt;
use core::hash::Hasher;

pub(crate) use self::drawing::BLACK_FADE;
use self::drawing::Tint;
use crate::codec::Decoder;
use crate::draw::ViewSize;
use crate::game::{Game, Input, Inventory, Setup, Status, Tally};
use crate::hash::Fnv;
use crate::kinds;
use crate::math::{Angle, Pose};
use crate::memory::{Arena, MemoryError};
use crate::pack::Pack;
use crate::pack::records::{ENDING_TEXT, INTRO_TEXT};
use crate::probe::Probe;
use crate::render::Renderer;
use crate::save::{self, SaveError, Saved};
use crate::sound::EmulatedCard;
use crate::ui::Zoom;
use crate::ui::keys::KeyNames;
use crate::ui::messages::Messages;
use crate::ui::widgets::Readings;

/// A level in play. It borrows its pack and its working memory, and has no clock: the caller gives
/// it [`TICS_PER_SECOND`](crate::TICS_PER_SECOND) tics a second, and draws as often as it can.
pub struct Engine<'a> {
    pub(crate) game: Game<'a>,
    pub(crate) renderer: Renderer<'a>,
    pub(crate) messages: Messages<'a>,
    /// There is one, unless the feature `only-sampled` leaves it out.
    adlib: [EmulatedCard<'a>; kinds::EMULATED_ADLIB as usize],
    /// An eye that the caller has put somewhere, apart from the player.
    pub(crate) free_eye: Option<Pose>,
    map_zoom: Zoom,
    is_bare: bool,
    fade: u8,
    /// What the screen's DAC is known to hold.
    pub(crate) shown_tint: Option<Tint>,
    /// What the status bar is known to read, if nothing else is drawn outside the view.
    pub(crate) shown_readings: Option<(Readings, ViewSize)>,
}

/// Why the player or the eye cannot be put somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceError {
    /// The place is not on the map.
    OffTheMap,
    /// A wall or a door is there.
    Solid,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OffTheMap => "that place is outside the map",
            Self::Solid => "that place is inside a wall or a door",
        })
    }
}

impl core::error::Error for PlaceError {}

impl<'a> Engine<'a> {
    /// Bytes of working memory that `pack` needs, at any alignment.
    pub fn memory_needed(pack: &Pack) -> usize {
        Renderer::memory_needed(pack) + Game::memory_needed(pack)
    }

    /// Begins the level. `memory` may hold anything, and needs [`Engine::memory_needed`] bytes.
    pub fn new(pack: Pack<'a>, memory: &'a mut [u8], setup: Setup) -> Result<Self, MemoryError> {
        Self::check_memory(&pack, memory)?;
        let mut arena = Arena::new(memory);
        Ok(Self::of(Renderer::new(&pack, &mut arena), Game::new(pack, &mut arena, setup)))
    }

    fn check_memory(pack: &Pack, memory: &[u8]) -> Result<(), MemoryError> {
        let (needed, given) = (Self::memory_needed(pack), memory.len());
        if given < needed { Err(MemoryError { needed, given }) } else { Ok(()) }
    }

    /// It is made last and in its place, so that the card's chip is never copied over the stack.
    #[inline(always)]
    fn of(renderer: Renderer<'a>, game: Game<'a>) -> Self {
        Self {
            renderer,
            game,
            adlib: core::array::from_fn(|_| EmulatedCard::new()),
            messages: Messages::new(),
            free_eye: None,
            map_zoom: Zoom::USUAL,
            is_bare: false,
            fade: 0,
            shown_tint: None,
            shown_readings: None,
        }
    }

    /// Goes on with a saved game, or begins a demo. `pack` must have the save's own level and rules,
    /// as the one from `import::Source::restore` does for a save of any release.
    // Inlined, it would make a second engine on the stack.
    #[inline(never)]
    pub fn load(pack: Pack<'a>, memory: &'a mut [u8], saved: &Saved) -> Result<Self, SaveError> {
        let state = saved.state_for(&pack).ok_or(SaveError::OtherLevel)?;
        Self::decode(pack, memory, Decoder::Slice(state))
    }

    /// Goes on from the state of a save that is known to be of `pack`.
    #[inline(always)]
    pub(crate) fn decode(
        pack: Pack<'a>,
        memory: &'a mut [u8],
        mut state: Decoder,
    ) -> Result<Self, SaveError> {
        let setup = state.read().ok_or(SaveError::Impossible)?;
        Self::check_memory(&pack, memory).map_err(SaveError::Memory)?;
        let mut arena = Arena::new(memory);
        let renderer = Renderer::new(&pack, &mut arena);
        let mut game = Game::new(pack, &mut arena, setup);
        game.get_state(&mut state).ok_or(SaveError::Impossible)?;
        Ok(Self::of(renderer, game))
    }

    /// Gives `write` the bytes of a saved game, piece by piece. `map` is kept for [`Saved::map`].
    pub fn save(&self, map: u16, write: &mut impl FnMut(&[u8])) {
        save::put_checked(write, |sink| save::put_game(&self.game, map, sink));
    }

    /// A hash of all that decides how the game goes on.
    pub fn state_hash(&self) -> u64 {
        let mut hash = Fnv::new();
        self.game.put_state(&mut |bytes| hash.write(bytes));
        hash.finish()
    }

    /// Moves the game on by one tic.
    pub fn tic(&mut self, input: Input, probe: &mut impl Probe) {
        self.game.tic(input, self.renderer.transient, probe);
        let place = self.game.player.pose.position;
        self.messages.tic(place);
        if let Some(notice) = self.game.notice.take() {
            self.messages.show(notice.text(&self.game.pack), place);
        }
    }

    /// Fills `frames` with the next left and right samples, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn mix(&mut self, frames: &mut [[i16; 2]]) {
        self.game.mixer.mix(&self.game.pack.sounds, self.adlib.first_mut(), frames);
    }

    /// For a machine that cannot play samples, in place of [`Self::mix`]: gives `play` the index of each
    /// effect that has begun since the last call, and its gain in 256ths.
    pub fn take_effects(&mut self, play: impl FnMut(u16, u16)) {
        self.game.mixer.take_effects(play);
    }

    /// For a machine that has an AdLib card of its own: the index of the song that is to loop now.
    pub fn song(&self) -> Option<u16> {
        self.game.mixer.song
    }

    /// Shows a message over the view for a while. One of up to 40 letters has a line of its own at
    /// the top, which nothing that the game says can hide.
    pub fn show_message(&mut self, text: &str) {
        self.messages.show_status(text);
    }

    /// Makes the automap a step larger or smaller, if it shows. Says whether it does.
    pub fn zoom_map(&mut self, is_larger: bool) -> bool {
        if self.game.player.shows_map {
            self.map_zoom = self.map_zoom.stepped(is_larger);
        }
        self.game.player.shows_map
    }

    /// Names the keys to fire, use, sneak, run, show the map and throw, for hints.
    pub(crate) fn set_key_names(&mut self, names: [&str; 6]) {
        self.messages.key_names = KeyNames::new(names);
    }

    /// Sets the volumes of effects and of music, each from 0 to 10.
    pub fn set_volumes(&mut self, effects: u8, music: u8) {
        self.game.mixer.set_volumes(effects, music);
    }

    /// Whether the level is over.
    pub fn status(&self) -> Status {
        self.game.status
    }

    /// What the player has done in the level.
    pub fn tally(&self) -> Tally {
        Tally { score: self.inventory().score, ..self.game.tally }
    }

    /// Whether the level's rules have lamps to put out, coins, knock-outs and a [`Tally::rank`]. Those
    /// of a WAD or a Wolfenstein 3D set do not.
    pub fn has_stealth(&self) -> bool {
        self.game.has_stealth()
    }

    /// What the player has, to take to the next level in its [`Setup`].
    pub fn inventory(&self) -> Inventory {
        self.game.player.inventory
    }

    /// The shots that are left for the weapon in the hand, as the status bar shows them. A weapon that
    /// needs no ammunition has no count.
    pub fn shots_left(&self) -> Option<u32> {
        self.inventory().shots(self.game.weapon()).map(u32::from)
    }

    /// How the level was begun.
    pub fn setup(&self) -> Setup {
        self.game.setup
    }

    /// How well the player can be seen, from 0 to 255.
    pub fn visibility(&self) -> u8 {
        self.game.visibility()
    }

    /// The level's name, as the player is shown it. A WAD's map may have a title in place of its lump name.
    pub fn name(&self) -> &'a str {
        self.game.pack.level.title()
    }

    /// What is told before the level. It may be empty.
    pub fn intro(&self) -> &'a str {
        self.game.pack.level.text(INTRO_TEXT)
    }

    /// What is told after the last level. It may be empty.
    pub fn ending(&self) -> &'a str {
        self.game.pack.level.text(ENDING_TEXT)
    }

    /// Where the player is.
    pub fn player(&self) -> Pose {
        self.game.player.pose
    }

    /// Puts the player at `pose`, or as near as the walls allow.
    pub fn place_player(&mut self, pose: Pose) -> Result<(), PlaceError> {
        if !self.game.world.contains(pose.position) {
            return Err(PlaceError::OffTheMap);
        }
        self.game.place_player(pose).ok_or(PlaceError::Solid)
    }

    /// Turns the player on the spot.
    pub fn face(&mut self, facing: Angle) {
        self.game.player.pose.facing = facing;
    }
}
