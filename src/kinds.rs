//! Which kinds of world this build has. The features `only-grid` and `only-sectors` each leave the
//! other kind out, for a small machine; with both, or with `import`, nothing is left out.
//!
//! Whatever belongs to a kind holds its witness. The witness of a kind that is left out is a type
//! with no values, so the compiler knows that none of that code can run, and links none of it.

macro_rules! witness {
    ($type:ident, $value:ident, left out by $other:literal, kept by $own:literal) => {
        core::cfg_select! {
            all(feature = $other, not(any(feature = $own, feature = "import"))) => {
                pub(crate) type $type = core::convert::Infallible;
                pub(crate) const $value: Option<$type> = None;
            }
            _ => {
                pub(crate) type $type = ();
                pub(crate) const $value: Option<$type> = Some(());
            }
        }
    };
}

witness!(HasGrids, GRIDS, left out by "only-sectors", kept by "only-grid");
witness!(HasSectors, SECTORS, left out by "only-grid", kept by "only-sectors");

/// Whether this build has what only a WAD's maps and Boom's specials need: momentum, dolls,
/// conveyors and transfers. The feature `only-native` leaves that out.
pub(crate) const DOOM_RULES: bool = !cfg!(feature = "only-native") || cfg!(feature = "import");

/// Whether this build has what a Wolfenstein 3D set has no use for: light, textured floors, stealth
/// and a level's own actions. The feature `only-unlit` leaves those out.
pub(crate) const LIGHT: bool = !cfg!(feature = "only-unlit") || cfg!(feature = "import");

/// Whether this build emulates an AdLib card. The feature `only-sampled` leaves that out.
pub(crate) const EMULATED_ADLIB: bool = !cfg!(feature = "only-sampled") || cfg!(feature = "import");

/// A pack of a kind that is left out does not pass its check, so nothing asks for that witness.
pub(crate) fn witness<T>(kind: Option<T>) -> T {
    kind.expect("the pack was checked")
}
