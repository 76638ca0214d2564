//! The status bar, the title, and the signs over a guard's head.

mod bar;
mod digits;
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
        Item::new("interface", "logo", logo::logo),
        Item::new("sprites", "sign_suspicious", signs::suspicious),
        Item::new("sprites", "sign_search", signs::search),
        Item::new("sprites", "sign_hunt", signs::hunt),
    ]
}

fn blank(width: i32, height: i32) -> Canvas {
    Canvas::sized(width, height, |_| Texel::new(Clear.at(0.0), 0.0))
}
