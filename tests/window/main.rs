//! The real program in a real window, worked by keys and mouse and judged by what the screen shows.
//!
//! These tests need Xvfb, xdotool, openbox and Mesa's Vulkan drivers, so they run only when asked:
//! `cargo test --test window -- --ignored`.

#![cfg(all(target_os = "linux", feature = "desktop"))]

mod desktop;
mod exported;
mod game;
mod learning;
mod machines;
mod menus;
mod picture;
mod playing;
mod port;
mod replaying;
mod showing;
mod watching;

use game::Graphics;

/// Makes a test with Vulkan and a test without it out of each function.
macro_rules! with_and_without_vulkan {
    ($($module:ident::$test:ident,)*) => {
        with_and_without_vulkan!(vulkan, Vulkan, $($module::$test)*);
        with_and_without_vulkan!(software, Software, $($module::$test)*);
    };
    ($name:ident, $graphics:ident, $($module:ident::$test:ident)*) => {
        mod $name {$(
            #[test]
            #[ignore = "needs Xvfb, xdotool, openbox and lavapipe"]
            fn $test() {
                crate::$module::$test(crate::Graphics::$graphics);
            }
        )*}
    };
}

with_and_without_vulkan! {
    playing::keys_walk_and_space_opens_a_door,
    playing::arrows_turn,
    playing::a_click_takes_the_mouse_and_escape_frees_it,
    playing::losing_the_focus_pauses_and_no_key_sticks,
    playing::the_screenshot_key_writes_a_png,
    machines::turbo_is_a_key_and_the_choice_is_kept,
    machines::single_steps_show_the_beam,
    machines::scan_lines_are_only_on_the_glass,
    showing::only_software_drawing_is_remarked_on,
    showing::any_size_is_4_by_3_with_even_pixels,
    showing::a_scale_factor_keeps_pixels_even,
    showing::it_lives_through_a_stream_of_sizes,
    showing::full_screen_comes_and_goes,
}

#[test]
fn with_no_display_it_fails_and_points_to_shot() {
    let folder = game::folder();
    let output = game::command(folder.path(), "play").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains("no display") && said.contains("mode13 shot"), "{said}");
}
