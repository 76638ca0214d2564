//! The scenarios in which mode13 is known to differ from the peer.

/// Names of scenarios, with the reason that they share. `docs/oracle.md` must name each.
pub const DISAGREEMENTS: &[(&[&str], &str)] = &[];
