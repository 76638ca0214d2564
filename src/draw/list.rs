//! A list of draw commands that needs no heap.

use super::{Area, DrawCommand, Ink};

/// Commands in an array. Lists of any size share their code as a [`CommandList`].
pub(crate) struct Commands<Array: ?Sized> {
    length: usize,
    commands: Array,
}

pub(crate) type CommandArray<'a, const N: usize> = Commands<[DrawCommand<'a>; N]>;
pub(crate) type CommandList<'a> = Commands<[DrawCommand<'a>]>;

impl<'a, const N: usize> CommandArray<'a, N> {
    pub fn new() -> Self {
        Self { length: 0, commands: [DrawCommand::Logo { left: 0, top: 0 }; N] }
    }

    pub fn as_slice(&self) -> &[DrawCommand<'a>] {
        &self.commands[..self.length]
    }
}

impl<'a> CommandList<'a> {
    /// What does not fit is left out.
    #[inline(never)]
    pub fn push(&mut self, command: DrawCommand<'a>) {
        if let Some(slot) = self.commands.get_mut(self.length) {
            (*slot, self.length) = (command, self.length + 1);
        }
    }

    /// Adds a black box, and `command` over it. A veil would leave a flame behind it as bright as ever.
    #[inline(never)]
    pub fn push_on_black(&mut self, command: DrawCommand<'a>) {
        let Area { left, top, right, bottom } = command.area();
        let area = Area {
            left: left.saturating_sub(3),
            top: top - 2,
            right: right.saturating_add(3),
            bottom,
        };
        self.push(DrawCommand::Block { area, ink: Ink::Shadow });
        self.push(command);
    }
}
