//! The buttons of a gamepad, and the directions of its sticks.

/// A button by its place on a gamepad, with the name that an Xbox pad gives that place, or a stick
/// that is pushed one way.
///
/// ```
/// use mode13::shell::Button;
///
/// assert_eq!(Button::named("rt"), Some(Button::RightTrigger));
/// assert_eq!(Button::LeftStickUp.name(), "LS up");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the others' names say where they are")]
pub enum Button {
    /// The lowest of the four face buttons. It chooses in a menu.
    A,
    /// The right one. It goes back in a menu.
    B,
    /// The left one. It clears an action's buttons in a menu.
    X,
    /// The top one.
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    /// Also called Select, View or Share.
    Back,
    /// It always leads to the menu, so it cannot be bound.
    Start,
    LeftStickClick,
    RightStickClick,
    DpadUp,
    DpadDown,
    DpadLeft,
    DpadRight,
    LeftStickUp,
    LeftStickDown,
    LeftStickLeft,
    LeftStickRight,
    RightStickUp,
    RightStickDown,
    RightStickLeft,
    RightStickRight,
}

impl Button {
    /// All of them. The first sixteen are numbered as in a browser's standard mapping.
    pub const ALL: [Self; 24] = [
        Self::A,
        Self::B,
        Self::X,
        Self::Y,
        Self::LeftBumper,
        Self::RightBumper,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::Back,
        Self::Start,
        Self::LeftStickClick,
        Self::RightStickClick,
        Self::DpadUp,
        Self::DpadDown,
        Self::DpadLeft,
        Self::DpadRight,
        Self::LeftStickUp,
        Self::LeftStickDown,
        Self::LeftStickLeft,
        Self::LeftStickRight,
        Self::RightStickUp,
        Self::RightStickDown,
        Self::RightStickLeft,
        Self::RightStickRight,
    ];

    /// What menus, hints and files of settings call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
            Self::X => "X",
            Self::Y => "Y",
            Self::LeftBumper => "LB",
            Self::RightBumper => "RB",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
            Self::Back => "Back",
            Self::Start => "Start",
            Self::LeftStickClick => "LS click",
            Self::RightStickClick => "RS click",
            Self::DpadUp => "Up",
            Self::DpadDown => "Down",
            Self::DpadLeft => "Left",
            Self::DpadRight => "Right",
            Self::LeftStickUp => "LS up",
            Self::LeftStickDown => "LS down",
            Self::LeftStickLeft => "LS left",
            Self::LeftStickRight => "LS right",
            Self::RightStickUp => "RS up",
            Self::RightStickDown => "RS down",
            Self::RightStickLeft => "RS left",
            Self::RightStickRight => "RS right",
        }
    }

    /// The button with this [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(name))
    }

    /// The index of its stick, if it is a stick's direction.
    pub(super) fn stick(self) -> Option<usize> {
        (self as usize).checked_sub(Self::LeftStickUp as usize).map(|index| index / 4)
    }
}
