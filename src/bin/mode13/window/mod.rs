//! The window: its event loop, mouse grab and frame pacing.

mod application;
mod display;
mod gpu;
mod pacer;
mod pointer;
mod software;

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Fullscreen, Window, WindowId};

pub use self::application::Application;
use self::display::Display;
use self::pacer::Pacer;
use self::pointer::Pointer;
use crate::Failure;
use crate::keys::{Control, Press};
use crate::pc::picture::{self, Picture};

pub const ADVICE_ON_NO_DISPLAY: &str =
    "; `mode13 shot -o FILE.png` and `mode13 replay --headless` need none";

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Runs `application` until the user quits.
pub fn run(title: &str, application: &mut dyn Application) -> Result<(), Failure> {
    let events = EventLoop::new().map_err(|error| no_display(&error))?;
    let mut handler = EventHandler {
        title,
        application,
        open: None,
        pacer: Pacer::new(Instant::now()),
        pointer: Pointer::default(),
        is_alt_down: false,
        is_hidden: false,
        is_full_screen: false,
        forced_redraws: 0,
        failure: None,
    };
    events.run_app(&mut handler).map_err(|error| match error {
        EventLoopError::ExitFailure(_) => "the connection to the display was lost".into(),
        other => other.to_string(),
    })?;
    handler.failure.map_or(Ok(()), Err)
}

fn no_display(error: &dyn std::error::Error) -> String {
    // What comes before the last colon is a place in the source of `winit`.
    let error = error.to_string();
    let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
    format!("there is no display to open a window on ({cause}){ADVICE_ON_NO_DISPLAY}")
}

struct EventHandler<'a> {
    title: &'a str,
    application: &'a mut dyn Application,
    open: Option<(Arc<Window>, Display)>,
    pacer: Pacer,
    pointer: Pointer,
    is_alt_down: bool,
    is_hidden: bool,
    /// What was last asked of the window system.
    is_full_screen: bool,
    /// While the window system finishes a change of size it may lose a picture, so for this many
    /// fields more the picture is shown whether or not it is new.
    forced_redraws: u32,
    failure: Option<Failure>,
}

impl EventHandler<'_> {
    fn window(&self) -> Option<&Window> {
        self.open.as_ref().map(|(window, _)| &**window)
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
        let attributes = Window::default_attributes()
            .with_title(format!("{} - mode13", self.title))
            .with_inner_size(first_size(events))
            .with_min_inner_size(LogicalSize::new(160, 120));
        let window =
            Arc::new(events.create_window(attributes).map_err(|error| no_display(&error))?);
        let display = Display::new(&window)?;
        self.open = Some((window, display));
        self.application.open();
        self.pacer = Pacer::new(Instant::now());
        self.refresh();
        Ok(())
    }

    fn end_on_failure(&mut self, events: &ActiveEventLoop, outcome: Result<(), Failure>) {
        if let Err(failure) = outcome {
            self.failure = Some(failure);
            events.exit();
        }
    }

    /// Requests a redraw if the picture has changed.
    fn refresh(&mut self) {
        if (self.application.compose() || self.forced_redraws > 0)
            && let Some(window) = self.window()
        {
            window.request_redraw();
        }
    }

    fn set_full_screen(&mut self, is_full: bool) {
        if let Some((window, _)) = &self.open {
            window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
            self.is_full_screen = is_full;
        }
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        if !event.state.is_pressed() {
            return self.application.release(Control::Key(code));
        }
        if code == KeyCode::F11 || (code == KeyCode::Enter && self.is_alt_down) {
            if let Some(window) = self.window().filter(|_| !event.repeat) {
                let is_windowed = window.fullscreen().is_none();
                self.set_full_screen(is_windowed);
                self.application.set_full_screen(is_windowed);
            }
            return;
        }
        // On some layouts a command's symbol, such as the plus, needs Shift.
        let plain = event.key_without_modifiers();
        let sign = event.logical_key.to_text().filter(|&text| text == "+");
        let text = sign.or(plain.to_text()).unwrap_or_default();
        self.application.press(Press {
            control: Control::Key(code),
            text,
            is_repeat: event.repeat,
        });
        self.refresh();
    }
}

/// The largest of the usual sizes that leaves room around it on the monitor.
fn first_size(events: &ActiveEventLoop) -> PhysicalSize<u32> {
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size()).filter(|size| size.height > 0);
    let times = room.map_or(3, |size| (size.height * 9 / 10 / 240).min(size.width / 320).max(1));
    PhysicalSize::new(320 * times, 240 * times)
}

impl ApplicationHandler for EventHandler<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(events);
            self.end_on_failure(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(has_focus) => {
                // A click that restores the focus must not find the pointer grabbed, and so fire
                // the weapon.
                self.pointer.wants_grab &= has_focus;
                self.application.set_focus(has_focus);
            }
            WindowEvent::ModifiersChanged(keys) => self.is_alt_down = keys.state().alt_key(),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Resized(size) => {
                self.is_hidden = size.width == 0 || size.height == 0;
                self.forced_redraws = 70;
                if let Some(window) = self.window() {
                    window.request_redraw();
                }
            }
            // Keys that were down before the window had the focus were not meant for it.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
                self.application.click(button, self.pointer.pixel, self.pointer.is_grabbed);
                self.pointer.request_grab();
            }
            WindowEvent::MouseInput { button, .. } => {
                self.application.release(Control::Button(button));
            }
            WindowEvent::MouseWheel { delta, .. } if self.pointer.scroll(delta) => {
                self.application.press(Press::of(Control::Wheel, ""));
                self.application.release(Control::Wheel);
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some((window, _)) = &self.open
                    && self.pointer.move_to(window, position)
                    && let Some(pixel) = self.pointer.pixel
                {
                    self.application.point(pixel);
                }
            }
            WindowEvent::RedrawRequested => {
                if let Some((window, display)) = &mut self.open {
                    let (picture, has_scan_lines) = self.application.picture();
                    let shown = display.present(window, picture, has_scan_lines);
                    self.end_on_failure(events, shown);
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, events: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

        let DeviceEvent::MouseMotion { delta } = event else { return };
        let display = events.display_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(display, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)));
        if self.pointer.accepts_motion(delta, is_x11) {
            self.application.turn(delta.0);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some((window, _)) = &self.open {
            self.pointer.update_grab(window, self.application.wants_pointer());
        }
        if self.application.is_over() {
            return events.exit();
        }
        if self.application.wants_full_screen() == Some(!self.is_full_screen) {
            self.set_full_screen(!self.is_full_screen);
        }
        self.application.poll();
        if !self.application.is_running() || self.is_hidden {
            self.pacer.pause();
            let next_poll =
                self.application.needs_polling().then(|| ControlFlow::wait_duration(POLL_INTERVAL));
            return events.set_control_flow(next_poll.unwrap_or(ControlFlow::Wait));
        }
        let due = self.pacer.fields_due(Instant::now());
        if due > 0 {
            self.application.advance(due);
            self.refresh();
            self.forced_redraws = self.forced_redraws.saturating_sub(due);
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.pacer.next_field()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.open = None;
    }
}
