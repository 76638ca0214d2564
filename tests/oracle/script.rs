//! What the player does, in Doom's tics.

/// The controls of one of Doom's tics.
#[derive(Clone, Copy, Default)]
pub struct Command {
    /// 1 for forward and −1 for back.
    pub forward: i8,
    /// 1 for right and −1 for left.
    pub side: i8,
    pub runs: bool,
    /// To the left, in 256ths of a circle.
    pub turn: u8,
    pub uses: bool,
    pub fires: bool,
    /// A bullet leaves the pistol in this tic. Each engine pulls the trigger as early as it must.
    pub shoots: bool,
    /// Counted from the fist.
    pub weapon: Option<u8>,
}

impl Command {
    pub const WALK: Self = Self {
        forward: 1,
        side: 0,
        runs: false,
        turn: 0,
        uses: false,
        fires: false,
        shoots: false,
        weapon: None,
    };
    pub const RUN: Self = Self { runs: true, ..Self::WALK };
    pub const REST: Self = Self { forward: 0, ..Self::WALK };
}

pub const EAST: i16 = 0;
pub const NORTH: i16 = 90;
pub const WEST: i16 = 180;
pub const SOUTH: i16 = 270;

#[derive(Clone, Default)]
pub struct Script {
    pub commands: Vec<Command>,
    /// Degrees that the player has turned from east.
    facing: i16,
}

impl Script {
    pub fn hold(&mut self, command: Command, tics: usize) -> &mut Self {
        self.commands.extend(std::iter::repeat_n(command, tics));
        self
    }

    pub fn wait(&mut self, tics: usize) -> &mut Self {
        self.hold(Command::REST, tics)
    }

    pub fn walk(&mut self, tics: usize) -> &mut Self {
        self.hold(Command::WALK, tics)
    }

    pub fn run(&mut self, tics: usize) -> &mut Self {
        self.hold(Command::RUN, tics)
    }

    /// Turns in one tic to a multiple of 45°, if no teleport has turned the player.
    pub fn face(&mut self, degrees: i16) -> &mut Self {
        let eighths = (degrees - std::mem::replace(&mut self.facing, degrees)) / 45;
        self.hold(Command { turn: eighths.rem_euclid(8) as u8 * 32, ..Command::REST }, 1)
    }

    /// Presses Use for one tic, after one in which it is up.
    pub fn press(&mut self) -> &mut Self {
        self.wait(1).hold(Command { uses: true, ..Command::REST }, 1)
    }

    /// Waits until the pistol is surely ready, and shoots once.
    pub fn shoot(&mut self) -> &mut Self {
        self.wait(24).hold(Command { shoots: true, ..Command::REST }, 1)
    }

    /// Takes up a weapon, and waits until it is ready.
    pub fn take_up(&mut self, weapon: u8) -> &mut Self {
        self.wait(40).hold(Command { weapon: Some(weapon), ..Command::REST }, 1).wait(40)
    }

    pub fn fire(&mut self, tics: usize) -> &mut Self {
        self.hold(Command { fires: true, ..Command::REST }, tics)
    }

    pub fn shoots_at(&self, tic: usize) -> bool {
        self.commands.get(tic).is_some_and(|command| command.shoots)
    }
}
