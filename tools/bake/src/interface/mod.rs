//! The status bar, the title, the ending, and the signs over a guard's head.

mod alerts;
mod bar;
mod digits;
mod ending;
mod gauge;
mod letters;
mod logo;
mod signs;

use crate::canvas::{Canvas, Texel};
use crate::catalogue::Item;
use crate::ink::Ramp::Clear;

pub fn items() -> Vec<Item> {
    vec![
        Item::new("interface", "bar", bar::bar),
        Item::new("interface", "digits", digits::digits),
        Item::new("interface", "gauge", gauge::gauge),
        Item::new("interface", "gauge_danger", alerts::danger),
        Item::new("interface", "gauge_threat", alerts::threat),
        Item::new("interface", "narrow_digits", digits::narrow_digits),
        Item::new("interface", "purse_coin", bar::coin),
        Item::new("interface", "ending", ending::ending),
        Item::new("interface", "logo", logo::logo),
        Item::new("sprites", "sign_suspicious", signs::suspicious),
        Item::new("sprites", "sign_search", signs::search),
        Item::new("sprites", "sign_hunt", signs::hunt),
    ]
}

fn blank(width: i32, height: i32) -> Canvas {
    Canvas::sized(width, height, |_| Texel::new(Clear.at(0.0), 0.0))
}
