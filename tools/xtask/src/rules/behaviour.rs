//! No flicker, 256 colours and determinism. Ordinary tests check these, in `tests/engine`.

use super::{Check, Plant};
use crate::Failure;
use crate::workshop::Edit::{After, Inside};
use crate::workshop::{self, Workshop};

pub const FLICKER: Check = Check {
    name: "flicker",
    run: |workshop| test(workshop, "flicker"),
    plants: &[Plant {
        what: "a pixel that is drawn and then covered",
        edits: &[Inside("src/draw/strip.rs", "pub fn show(", "screen.fill(left, top, 1, 0);")],
        reason: "writes to pixel",
    }],
};

pub const COLOURS: Check = Check {
    name: "colours",
    run: |workshop| test(workshop, "colours"),
    plants: &[
        Plant {
            what: "a DAC of eight bits",
            edits: &[After("palette/src/colour.rs", "const FULL: u8 =", "192 +")],
            reason: "the_dac_keeps_six_bits_of_each_channel ... FAILED",
        },
        Plant {
            what: "a colour of the DAC changed for a view",
            edits: &[After(
                "src/engine/drawing.rs",
                "self.set_dac(screen, probe);",
                "screen.set_dac(1, &[crate::Colour::new(1, 2, 3)]);",
            )],
            reason: "leaves_the_dac_alone ... FAILED",
        },
    ],
};

pub const DETERMINISM: Check = Check {
    name: "determinism",
    run: |workshop| test(workshop, "determinism"),
    plants: &[
        Plant {
            what: "a game that depends on the size of a pointer",
            edits: &[Inside(
                "src/engine/mod.rs",
                "pub fn tic(",
                "self.face(self.player().facing + crate::Angle::from_bits(usize::BITS as u16));",
            )],
            reason: "a_replay_has_the_recorded_hash ... FAILED",
        },
        Plant {
            what: "a game that depends on how often it is drawn",
            edits: &[Inside(
                "src/engine/drawing.rs",
                "pub fn draw(",
                "self.face(self.player().facing + crate::Angle::from_degrees(1));",
            )],
            reason: "change_a_replay ... FAILED",
        },
    ],
};

/// Runs one module of the tests.
fn test(workshop: &Workshop, module: &str) -> Result<String, Failure> {
    // Each plant is another build, so leave out the window and most of the optimising.
    let tests = "test -p mode13 --no-default-features --features cli,vector --test engine";
    let mut cargo = workshop.cargo(".", &format!("{tests} -- --format=pretty {module}::"));
    cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "1").env("CARGO_INCREMENTAL", "1");
    match workshop::run(&mut cargo)?.lines().filter(|line| line.ends_with("... ok")).count() {
        0 => Err(format!("tests/engine has no tests in `{module}`").into()),
        count => Ok(format!("{count} tests in tests/engine/{module}.rs pass")),
    }
}
