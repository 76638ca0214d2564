//! The engine, through its API.

#[path = "../common/mod.rs"]
mod common;

mod angles;
mod colours;
mod determinism;
mod fixed_against_float;
mod flicker;
mod grid_as_sectors;
mod motion;
mod packs;
mod raycast;
mod rays;
mod scenes;
mod sector_frames;
mod sectors_against_float;
mod sprites;
mod towns;
mod transfers;
