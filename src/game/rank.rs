//! The rank that a level's tally earns.

use super::Tally;

/// How stealthily a level was played. A better rank is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// More than 12 faults.
    Thug,
    /// Up to 12 faults.
    Footpad,
    /// Up to 6 faults.
    Thief,
    /// Up to 2 faults.
    Shadow,
    /// No alarm, no body found, no kill, and more than half of the treasure.
    Ghost,
}

impl Rank {
    /// All of them, from the worst.
    pub const ALL: [Self; 5] = [Self::Thug, Self::Footpad, Self::Thief, Self::Shadow, Self::Ghost];

    /// The most [`Tally::faults`] with which it is earned.
    pub const fn most_faults(self) -> u32 {
        [u32::MAX, 12, 6, 2, 0][self as usize]
    }
}

impl Tally {
    /// What counts against the player. An alarm or a kill is two faults, a body found is one, and
    /// so is having no more than half of the treasure. A knock-out is none.
    pub fn faults(&self) -> u32 {
        let lacks_treasure = self.treasures > 0 && self.treasure <= self.treasures / 2;
        (self.alarms.saturating_add(self.kills).saturating_mul(2))
            .saturating_add(self.bodies_found)
            .saturating_add(lacks_treasure.into())
    }

    /// The rank so far, by the number of faults.
    ///
    /// It means something only if [`Engine::has_stealth`](crate::Engine::has_stealth).
    ///
    /// ```
    /// use mode13::{Rank, Tally};
    ///
    /// let mut tally = Tally::default();
    /// (tally.treasure, tally.treasures, tally.knockouts) = (6, 10, 3);
    /// assert_eq!(tally.rank(), Rank::Ghost);
    /// tally.alarms = 1;
    /// assert_eq!(tally.rank(), Rank::Shadow);
    /// ```
    pub fn rank(&self) -> Rank {
        let faults = self.faults();
        Rank::ALL.into_iter().rfind(|rank| faults <= rank.most_faults()).unwrap_or(Rank::Thug)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_fault_lowers_the_rank() {
        for (alarms, kills, bodies_found, treasure, rank) in [
            (0, 0, 0, 6, Rank::Ghost),
            (0, 0, 0, 5, Rank::Shadow),
            (0, 0, 1, 10, Rank::Shadow),
            (0, 1, 0, 10, Rank::Shadow),
            (1, 0, 0, 0, Rank::Thief),
            (2, 1, 0, 10, Rank::Thief),
            (2, 1, 1, 10, Rank::Footpad),
            (7, 0, 0, 10, Rank::Thug),
            (u32::MAX, u32::MAX, u32::MAX, 0, Rank::Thug),
        ] {
            let tally =
                Tally { alarms, kills, bodies_found, treasure, treasures: 10, ..Tally::default() };
            assert_eq!(tally.rank(), rank, "{tally:?}");
        }
    }
}
