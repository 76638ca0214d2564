//! What keys can be bound to.

use crate::Input;

/// Something that the player does with a key of their choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`label` says what each is")]
pub enum Action {
    Forward,
    Back,
    TurnLeft,
    TurnRight,
    StepLeft,
    StepRight,
    /// While it is held, the keys that turn step aside.
    Strafe,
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
    Throw,
}

impl Action {
    /// Those that hints name, in the order in which the engine takes their names.
    pub(super) const HINTED: [Self; 6] =
        [Self::Fire, Self::Use, Self::Sneak, Self::Run, Self::Map, Self::Throw];

    /// All of them, in the order in which files number them.
    pub const ALL: [Self; 20] = [
        Self::Forward,
        Self::Back,
        Self::TurnLeft,
        Self::TurnRight,
        Self::StepLeft,
        Self::StepRight,
        Self::Strafe,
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
        Self::Throw,
    ];

    /// All of them, in the order of the menus, which have [`Self::Throw`] after [`Self::Fire`].
    pub(super) const LISTED: [Self; Self::ALL.len()] = {
        let mut listed = Self::ALL;
        listed.split_at_mut(Self::NextWeapon as usize).1.rotate_right(1);
        listed
    };

    /// The input for a tic, given which actions' keys are down.
    pub(super) fn input(down: impl Fn(Self) -> bool) -> Input {
        let (sidles, left, right) =
            (down(Self::Strafe), down(Self::TurnLeft), down(Self::TurnRight));
        let weapons = [Self::Weapon1, Self::Weapon2, Self::Weapon3, Self::Weapon4];
        Input {
            forward: down(Self::Forward),
            back: down(Self::Back),
            left: down(Self::StepLeft) || (sidles && left),
            right: down(Self::StepRight) || (sidles && right),
            turn_left: left && !sidles,
            turn_right: right && !sidles,
            run: down(Self::Run),
            sneak: down(Self::Sneak),
            operate: down(Self::Use),
            fire: down(Self::Fire),
            throw: down(Self::Throw),
            map: down(Self::Map),
            next_weapon: down(Self::NextWeapon),
            weapon: weapons.into_iter().position(&down).map(|number| number as u8),
            ..Input::default()
        }
    }

    /// What the menus call it.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Back => "Back",
            Self::TurnLeft => "Turn left",
            Self::TurnRight => "Turn right",
            Self::StepLeft => "Step left",
            Self::StepRight => "Step right",
            Self::Strafe => "Sidle",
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
            Self::Throw => "Throw",
        }
    }
}
