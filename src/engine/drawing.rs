//! What the engine shows: the view, the weapon, the status bar and the colours of the DAC.

use mode13_palette::Colour;

use super::{Engine, PlaceError};
use crate::draw::{Area, Canvas, CommandArray, DrawCommand, ViewSize};
use crate::game::{FALL_TICS, RAISE_TICS};
use crate::math::{Angle, FieldOfView, Pose};
use crate::pack::records::{Group, MAX_SHOWN_OVERLAY_WIDGETS, MAX_SHOWN_WIDGETS, Power};
use crate::probe::{Probe, Work};
use crate::render::{Detail, Hand, Scene};
use crate::ui::Automap;
use crate::ui::messages::MESSAGE_COMMANDS;
use crate::ui::widgets::Readings;
use crate::vga::Screen;

/// The fade at which the screen is black.
pub(crate) const BLACK_FADE: u8 = 16;

const BAR_TOP: i16 = ViewSize::LARGEST_WITH_BAR.height() as i16;

/// The status bar with its background colour, messages, and the overlay or else the level's name on
/// the automap.
const MOST_COMMANDS: usize =
    MAX_SHOWN_WIDGETS + 1 + MESSAGE_COMMANDS + 2 * MAX_SHOWN_OVERLAY_WIDGETS;

/// How far the DAC is from the palette, in 32nds of the way to red, to gold and to black.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tint([u8; 3]);

impl Tint {
    fn of(self, colour: Colour) -> Colour {
        let targets = [[63, 0, 0], [63, 56, 24], [0, 0, 0]];
        let [red, green, blue] =
            targets.into_iter().zip(self.0).fold(colour.channels(), |channels, (target, share)| {
                let mix = |from: u8, to: u16| {
                    ((u16::from(from) * u16::from(32 - share) + to * u16::from(share)) / 32) as u8
                };
                core::array::from_fn(|channel| mix(channels[channel], target[channel]))
            });
        Colour::new(red, green, blue)
    }
}

impl Engine<'_> {
    /// Draws a frame: each pixel of the view exactly once, and the DAC and the rest of the screen
    /// where they have changed since the last frame.
    pub fn draw(&mut self, screen: &mut impl Screen, probe: &mut impl Probe) {
        self.draw_with(&[], screen, probe);
    }

    pub(crate) fn draw_with(
        &mut self,
        overlay: &[DrawCommand],
        screen: &mut impl Screen,
        probe: &mut impl Probe,
    ) {
        self.set_dac(screen, probe);
        let game = &self.game;
        let view = self.detail().view;
        let map = Automap { game, zoom: self.map_zoom };
        let automap = |canvas: &mut Canvas, view, probe: &mut _| map.paint(canvas, view, probe);
        let automap = (game.player.shows_map && !self.is_bare).then_some(automap);
        let mut scene = Scene {
            pack: &game.pack,
            world: &game.world,
            eye_height: game.eye_height(self.free_eye.map(|eye| eye.position)),
            is_floodlit: game.player.has(Power::GOGGLES) || game.player.has(Power::SHIELD),
            entities: game.entities,
            eye: self.eye(),
            tic: game.tally.tics,
            hand: None,
            bar: Some(&[]),
            overlay: [&[], overlay],
        };
        if self.is_bare {
            self.shown_readings = None;
            return self.renderer.draw(&scene, automap, screen, probe);
        }

        let mut commands = CommandArray::<MOST_COMMANDS>::new();
        let readings = Readings::of(game);
        let within = Area::of_view(view);
        if !view.has_bar() {
            readings.lay_out(&game.pack, Group::VIEW, (0, BAR_TOP), &mut commands);
        }
        if automap.is_some() {
            let corner = (within.left, within.bottom.min(BAR_TOP));
            readings.lay_out(&game.pack, Group::AUTOMAP, corner, &mut commands);
        } else {
            let centre = ((within.left + within.right) / 2, (within.top + within.bottom) / 2);
            let keys = Some(&self.messages.key_names);
            readings.lay_out_with_keys(&game.pack, keys, Group::OVERLAY, centre, &mut commands);
        }
        self.messages.lay_out(within, &mut commands);
        let over_the_view = commands.as_slice().len();

        // While the status bar is alone outside the view, and reads the same, it need not be laid out.
        let is_alone = view.has_bar()
            && overlay.is_empty()
            && commands.as_slice().iter().all(|command| within.holds(command.area()));
        let now = is_alone.then_some((readings, view));
        let is_stale = core::mem::replace(&mut self.shown_readings, now) != now || !is_alone;
        if is_stale && view.has_bar() {
            readings.lay_out(&game.pack, Group::BAR, (0, BAR_TOP), &mut commands);
        }
        let (own, bar) = commands.as_slice().split_at(over_the_view);
        scene.overlay[0] = own;
        scene.bar = is_stale.then_some(bar);
        scene.hand = Some(self.hand());
        self.renderer.draw(&scene, automap, screen, probe);
    }

    /// Writes the DAC, if it is not known to be right already.
    pub(crate) fn set_dac(&mut self, screen: &mut impl Screen, probe: &mut impl Probe) {
        let player = &self.game.player;
        let red = (player.hurt / 4 + player.falling.min(FALL_TICS) / 8).min(20);
        // A protective power-up tints the picture gold, and blinks as it runs out.
        let is_protected = player.powers[..2]
            .iter()
            .any(|&tics| tics > 4 * crate::TICS_PER_SECOND || tics & 16 != 0);
        let gold = (player.pickup_flash / 3).min(6).max(3 * u8::from(is_protected));
        let flashes = if self.is_bare { [0, 0] } else { [red, gold] };
        let tint = Tint([flashes[0], flashes[1], 2 * self.fade]);
        if self.shown_tint.replace(tint) == Some(tint) {
            return;
        }
        for (first, colours) in
            (0..=u8::MAX).step_by(16).zip(self.game.pack.art.palette.0.as_chunks::<16>().0)
        {
            probe.count(Work::Multiply16, 3 * colours.len());
            probe.count(Work::DacColour, colours.len());
            screen.set_dac(first, &colours.map(|colour| tint.of(colour)));
        }
    }

    /// The weapon bobs with the player's stride. The less visible the player is, the darker it is.
    fn hand(&self) -> Hand {
        let (player, weapon) = (&self.game.player, self.game.weapon());
        let speed = (player.velocity.x.abs() + player.velocity.y.abs()).to_bits().min(4096) / 256;
        let swing = Angle::from_bits(player.stride).sin().to_bits() >> 20;
        let gesture = self.game.gesture();
        let raising = if gesture.is_some() { 0 } else { player.raising };
        let sunk = u32::from(raising) * 255 / u32::from(RAISE_TICS) + 6 * u32::from(player.falling);
        let attack = player
            .attack_tic
            .checked_sub(1)
            .map(|tic| u32::from(tic) * 256 / u32::from(weapon.tics.max(1)));
        let (animation, progress) = gesture.map_or(
            (weapon.animation, attack.map(|part| part.min(255) as u8)),
            |(animation, part)| (animation, Some(part)),
        );
        Hand {
            animation,
            progress,
            first_step: gesture.is_none().into(),
            rightward: (swing * speed / 1024) as i16,
            downward: (sunk
                + (swing.abs() * speed / 1024) as u32
                + 16 * u32::from(player.held.sneak))
            .min(255) as u8,
            shade: (u8::MAX - self.game.visibility()) / 12,
        }
    }

    /// Makes the next frame write the DAC and the whole screen. Call it before drawing to another
    /// screen, or to one that something else has drawn on.
    pub fn forget_screen(&mut self) {
        self.shown_tint = None;
        self.shown_readings = None;
        self.renderer.forget_screen();
    }

    /// Leaves out the weapon, the status bar, messages and flashes, and gives the view the whole
    /// screen. With `false` they come back, and the view leaves room for the bar.
    pub fn set_bare(&mut self, is_bare: bool) {
        if core::mem::replace(&mut self.is_bare, is_bare) != is_bare {
            let view = if is_bare { ViewSize::FULL } else { ViewSize::LARGEST_WITH_BAR };
            self.set_detail(Detail { view, ..self.detail() });
        }
    }

    /// Dims the DAC, from not at all at 0 to black at 16.
    pub fn set_fade(&mut self, fade: u8) {
        self.fade = fade.min(BLACK_FADE);
    }

    /// Where frames are drawn from. Some projections have the eye a little behind the player.
    pub fn eye(&self) -> Pose {
        self.free_eye.unwrap_or_else(|| {
            let Pose { position, facing } = self.game.player.pose;
            let position = position.moved(facing, -self.game.pack.rules.eye_setback);
            Pose { position: self.game.world.clamp(position), facing }
        })
    }

    /// Draws from exactly `eye`, anywhere on the map, or with `None` from the player again.
    pub fn set_eye(&mut self, eye: Option<Pose>) -> Result<(), PlaceError> {
        if eye.is_some_and(|eye| !self.game.world.contains(eye.position)) {
            return Err(PlaceError::OffTheMap);
        }
        self.free_eye = eye;
        Ok(())
    }

    /// The field of view. At first it is the pack's own.
    pub fn field_of_view(&self) -> FieldOfView {
        self.renderer.settings.field_of_view
    }

    /// Sets the field of view.
    pub fn set_field_of_view(&mut self, field_of_view: FieldOfView) {
        self.renderer.configure(&self.game.pack, field_of_view, self.detail());
    }

    /// The detail of the picture.
    pub fn detail(&self) -> Detail {
        self.renderer.settings.detail
    }

    /// Sets the detail of the picture.
    pub fn set_detail(&mut self, detail: Detail) {
        self.renderer.configure(&self.game.pack, self.field_of_view(), detail);
    }
}
