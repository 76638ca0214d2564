//! The window: its events, its pointer and its pace.

mod controls;
mod display;
mod gpu;
mod pacer;
mod software;

use std::sync::Arc;
use std::time::Instant;

pub use controls::Command;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{DeviceEvent, DeviceId, ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowId};

use self::controls::Controls;
use self::display::Display;
use self::pacer::Pacer;
use crate::Failure;
use crate::pc::picture::{self, Picture};
use crate::session::Session;

/// Shows `session` until the user quits.
pub fn run(title: &str, session: Session) -> Result<(), Failure> {
    let events = EventLoop::new().map_err(|error| no_display(&error))?;
    let mut app = App {
        title,
        session,
        open: None,
        controls: Controls::default(),
        pacer: Pacer::new(Instant::now()),
        has_pointer: false,
        echo: None,
        is_hidden: false,
        unsettled_fields: 0,
        resumes_with_focus: false,
        failure: None,
    };
    events.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

fn no_display(error: &dyn std::error::Error) -> String {
    // What comes before the last colon is a place in the source of `winit`.
    let error = error.to_string();
    let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
    format!(
        "there is no display to open a window on ({cause}); `mode13 shot -o FILE.png` draws a frame without one"
    )
}

struct App<'a> {
    title: &'a str,
    session: Session<'a>,
    open: Option<(Arc<Window>, Display)>,
    controls: Controls,
    pacer: Pacer,
    has_pointer: bool,
    /// The last motion of the mouse, if its repeat has yet to come.
    echo: Option<(f64, f64)>,
    is_hidden: bool,
    /// While the window system finishes a change of size it may lose a picture, so for this many
    /// fields more the picture is shown whether or not it is new.
    unsettled_fields: u32,
    /// Whether the game is paused only because the window lost the focus.
    resumes_with_focus: bool,
    failure: Option<Failure>,
}

impl App<'_> {
    fn window(&self) -> Option<&Window> {
        self.open.as_ref().map(|(window, _)| &**window)
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
        let attributes = Window::default_attributes()
            .with_title(self.title)
            .with_inner_size(first_size(events))
            .with_min_inner_size(LogicalSize::new(160, 120));
        let window =
            Arc::new(events.create_window(attributes).map_err(|error| no_display(&error))?);
        let display = Display::new(&window)?;
        self.open = Some((window, display));
        self.session.remember();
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

    /// Has the picture shown if it is new.
    fn refresh(&mut self) {
        if (self.session.compose() || self.unsettled_fields > 0)
            && let Some(window) = self.window()
        {
            window.request_redraw();
        }
    }

    fn hold_pointer(&mut self, wanted: bool) {
        let Some(window) = self.window() else { return };
        // Each platform has at least one of the two ways to keep a pointer.
        let modes = if wanted {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined][..]
        } else {
            &[CursorGrabMode::None]
        };
        let is_held = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && wanted;
        window.set_cursor_visible(!is_held);
        self.has_pointer = is_held;
    }

    fn pause(&mut self, paused: bool) {
        (self.session.is_paused, self.resumes_with_focus) = (paused, false);
        if paused {
            self.hold_pointer(false);
        }
        self.refresh();
    }

    fn obey(&mut self, events: &ActiveEventLoop, command: Command) {
        match command {
            Command::Pause => self.pause(!self.session.is_paused),
            Command::Quit if self.session.is_paused => events.exit(),
            Command::FullScreen => {
                if let Some(window) = self.window() {
                    window.set_fullscreen(
                        window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                    );
                }
            }
            other => {
                self.session.obey(other, || self.controls.take_input());
                self.refresh();
            }
        }
    }

    fn change_focus(&mut self, has_focus: bool) {
        // A key that is let go elsewhere sends no event here.
        self.controls = Controls::default();
        if !has_focus && !self.session.is_paused {
            self.pause(true);
            self.resumes_with_focus = true;
        } else if has_focus && self.resumes_with_focus {
            self.pause(false);
        }
    }
}

/// The largest of the usual sizes that leaves room around it on the monitor.
fn first_size(events: &ActiveEventLoop) -> PhysicalSize<u32> {
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size()).filter(|size| size.height > 0);
    let times = room.map_or(3, |size| (size.height * 9 / 10 / 240).min(size.width / 320).max(1));
    PhysicalSize::new(320 * times, 240 * times)
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(events);
            self.end_on_failure(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(has_focus) => self.change_focus(has_focus),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Resized(size) => {
                self.is_hidden = size.width == 0 || size.height == 0;
                self.unsettled_fields = 70;
                self.window().inspect(|window| window.request_redraw());
            }
            // Keys that were down before the window had the focus were not meant for it.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let Some(command) = self.controls.key(&event) {
                    self.obey(events, command);
                }
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } => {
                self.pause(false);
                self.hold_pointer(true);
            }
            WindowEvent::RedrawRequested => {
                if let Some((window, display)) = &mut self.open {
                    let glass = self.session.glass();
                    let shown = display.show(window, &glass.picture, glass.has_scan_lines);
                    self.end_on_failure(events, shown);
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, events: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

        let (DeviceEvent::MouseMotion { delta }, true) = (event, self.has_pointer) else { return };
        // X11 reports each motion twice to the program that holds the pointer.
        let display = events.display_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(display, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)));
        if self.echo.take() != Some(delta) {
            self.echo = is_x11.then_some(delta);
            self.controls.mouse(delta.0);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if !self.session.is_running() || self.is_hidden {
            self.pacer.rest();
            return events.set_control_flow(ControlFlow::Wait);
        }
        let due = self.pacer.fields_due(Instant::now());
        self.session.pass(due, || self.controls.take_input());
        if due > 0 {
            self.refresh();
            self.unsettled_fields = self.unsettled_fields.saturating_sub(due);
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.pacer.next_field()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.open = None;
    }
}
