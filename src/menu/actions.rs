//! What keys can be bound to. Which keys those are is the front end's business.

/// Something that the player does with a key of their choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`label` says what each is")]
pub enum Action {
    Forward,
    Back,
    TurnLeft,
    TurnRight,
    StepLeft,
    StepRight,
    /// While it is held, the keys that turn step aside.
    Sidle,
    Run,
    Sneak,
    Use,
    Fire,
    NextWeapon,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
    Map,
    QuickSave,
    QuickLoad,
}

impl Action {
    /// All of them, in order.
    pub const ALL: [Self; 19] = [
        Self::Forward,
        Self::Back,
        Self::TurnLeft,
        Self::TurnRight,
        Self::StepLeft,
        Self::StepRight,
        Self::Sidle,
        Self::Run,
        Self::Sneak,
        Self::Use,
        Self::Fire,
        Self::NextWeapon,
        Self::Weapon1,
        Self::Weapon2,
        Self::Weapon3,
        Self::Weapon4,
        Self::Map,
        Self::QuickSave,
        Self::QuickLoad,
    ];

    /// What the menus call it.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Back => "Back",
            Self::TurnLeft => "Turn left",
            Self::TurnRight => "Turn right",
            Self::StepLeft => "Step left",
            Self::StepRight => "Step right",
            Self::Sidle => "Sidle",
            Self::Run => "Run",
            Self::Sneak => "Sneak",
            Self::Use => "Use",
            Self::Fire => "Fire",
            Self::NextWeapon => "Next weapon",
            Self::Weapon1 => "Weapon 1",
            Self::Weapon2 => "Weapon 2",
            Self::Weapon3 => "Weapon 3",
            Self::Weapon4 => "Weapon 4",
            Self::Map => "Map",
            Self::QuickSave => "Quick save",
            Self::QuickLoad => "Quick load",
        }
    }
}
