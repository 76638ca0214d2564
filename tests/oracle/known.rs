//! The scenarios in which mode13 is known to differ from the peer.

/// Names of scenarios, with the reason that they share. `docs/oracle.md` must name each.
pub const DISAGREEMENTS: &[(&[&str], &str)] = &[
    (
        &[
            "generalised-crusher-2f89",
            "generalised-crusher-2fb0",
            "generalised-crusher-2fb9",
            "generalised-crusher-2fd8",
            "monster-crosses-generalised",
        ],
        "Boom forgets to start generalised crushers from walk-over lines, which MBF21 corrected. Here they start",
    ),
    (
        &["generalised-door-3e09"],
        "A door closes on a floor that is moving, and meets it up to two units from where the peer's does",
    ),
    (
        &["mover-on-the-player-lift", "conveyor-doll-is-crushed"],
        "Movers take half steps, so one that meets a body may stop, or slow down, half a step later",
    ),
    (
        &["mover-on-the-player-2f93"],
        "Doom hurts twice over in the tic in which a crusher arrives, so its fast crushers can kill sooner",
    ),
    (
        &["mover-busy-ceiling-then-elevator"],
        "An elevator with no height sets off two tics sooner than in Boom",
    ),
    (
        &["player-along-a-wall", "player-run-diagonally-over-184"],
        "On first touching a wall, Doom also loses some of the momentum along it. Here all of that is kept",
    ),
    (
        &["conveyor-accelerative", "conveyor-accelerative-scrolling"],
        "A thing that meets a wall at over 15 units a tic, going west or south, stops half a step nearer to it",
    ),
    (
        &["teleport-onto-a-monster"],
        "A dying monster is solid for a few tics in Doom, and here it is not",
    ),
    (
        &["sector-005-with-heavy-armour"],
        "Doom's heavy armour absorbs a half, and here all armour absorbs a third",
    ),
];
