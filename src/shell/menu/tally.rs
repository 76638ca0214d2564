//! Lays out the tally: what was done in a level and, if its rules have stealth, the rank that this earns.

use core::fmt::Write;

use super::Menu;
use super::draw::Stale;
use super::layout::{HEADER, PageLayout, Time};
use super::pages::LARGE_PITCH;
use super::text_limits::{RANKED_COLUMN_WIDTH, TALLY_WIDTH};
use crate::draw::{Area, Ink, LINE_HEIGHT, TextBuffer, text_width, wrap};
use crate::pack::records::{Cue, LatePhrase, Phrase, TALLY_ROWS};
use crate::{Engine, Rank, Tally};

/// The tally shows a row at a time, each for so many tics.
const ROW_TICS: u32 = 24;

/// The indexes of [`rows`] that a tally with no rank has.
const PLAIN_ORDER: [u8; TALLY_ROWS] = [0, 1, 2, 3, 4, 5];

/// A tally with a rank has two columns of so many rows. The first has what stealth is judged by.
const RANKED_ROWS: usize = 4;
/// Indexes of [`rows`], down each column in turn.
const RANKED_ORDER: [u8; 2 * RANKED_ROWS] = [4, 1, 7, 2, 6, 3, 0, 5];
const RANKED_PITCH: i16 = 12;

/// Whether the level's rules judge stealth, and its game has names for the ranks.
pub(super) fn is_ranked(engine: &Engine) -> bool {
    engine.has_stealth() && !engine.game.pack.interface.rank_name(0).is_empty()
}

/// Each row's value, and whether that cannot be bettered: those of [`Phrase::Tally`], and then
/// knock-outs and bodies found.
fn rows<'a>(
    tally: &Tally,
    is_ranked: bool,
    layout: &mut PageLayout<'a>,
) -> [(&'a str, bool); TALLY_ROWS + 2] {
    let part = |found: u32, all: u32, layout: &mut PageLayout<'a>| {
        (layout.format(format_args!("{found} / {all}")), all > 0 && found >= all)
    };
    let fault = |count: u32, layout: &mut PageLayout<'a>| match count {
        0 => ("None", true),
        _ => (layout.format(format_args!("{count}")), false),
    };
    [
        (layout.format(format_args!("{}", Time(tally.tics))), false),
        match is_ranked {
            true => fault(tally.kills, layout),
            false => part(tally.kills, tally.monsters, layout),
        },
        part(tally.treasure, tally.treasures, layout),
        part(tally.secrets_found, tally.secrets, layout),
        fault(tally.alarms, layout),
        (layout.format(format_args!("{}", tally.score)), false),
        (layout.format(format_args!("{}", tally.knockouts)), false),
        fault(tally.bodies_found, layout),
    ]
}

/// What would have earned a rank `above` the tally's own. Alarms are given up first, then kills and
/// then bodies found, each only as far as that rank needs.
fn remedy(mut tally: Tally, above: Rank) -> TextBuffer<80> {
    type Count = fn(&mut Tally) -> &mut u32;
    let faults: [(Count, [&str; 2]); 3] = [
        (|tally| &mut tally.alarms, ["alarm", "alarms"]),
        (|tally| &mut tally.kills, ["kill", "kills"]),
        (|tally| &mut tally.bodies_found, ["body found", "bodies found"]),
    ];
    let (mut text, mut comma) = (TextBuffer::new(), "");
    for (count, [one, many]) in faults {
        let before = *count(&mut tally);
        *count(&mut tally) = before.min(above.most_faults());
        while tally.rank() < above && *count(&mut tally) > 0 {
            *count(&mut tally) -= 1;
        }
        let written = match *count(&mut tally) {
            most if most == before => continue,
            0 => write!(text, "{comma}no {many}"),
            most => write!(text, "{comma}at most {most} {}", if most == 1 { one } else { many }),
        };
        written.ok();
        comma = ", ";
    }
    if tally.rank() < above {
        write!(text, "{comma}over half of the loot").ok();
    }
    text
}

impl Menu {
    /// Tics until the tally shows all of its rows, and its rank.
    pub(super) fn tally_tics(&self) -> u32 {
        let rows = if self.is_ranked { RANKED_ROWS as u8 + 1 } else { self.interface.tally_rows };
        ROW_TICS * u32::from(rows)
    }

    pub(super) fn count_up(&mut self, engine: &mut Engine) {
        if self.age <= self.tally_tics() && self.age.is_multiple_of(ROW_TICS) {
            engine.game.cue(Cue::MenuMove);
            self.invalidate(Stale::Panel);
        }
    }

    pub(super) fn lay_out_tally<'a, 'e: 'a>(
        &self,
        engine: &Engine<'e>,
        panel: Area,
        layout: &mut PageLayout<'a>,
    ) {
        let interface = &engine.game.pack.interface;
        layout.window(panel, Ink::Accent, engine.name());
        let rows = rows(&engine.tally(), self.is_ranked, layout);
        let top = panel.top + HEADER + 2;
        let mut row = 0;
        let order: &[u8] = if self.is_ranked { &RANKED_ORDER } else { &PLAIN_ORDER };
        for (place, index) in order.iter().map(|&index| usize::from(index)).enumerate() {
            let label = match index.checked_sub(TALLY_ROWS) {
                None => interface.phrase(Phrase::Tally, index),
                Some(offset) => interface.late_phrase(LatePhrase::Tally, offset),
            };
            if self.is_ranked && place == RANKED_ROWS {
                row = 0;
            }
            if label.is_empty() {
                continue;
            }
            let is_counted = self.age / ROW_TICS > row as u32;
            let (value, is_best) = if is_counted { rows[index] } else { ("-", false) };
            let ink = if is_best { Ink::Accent } else { Ink::Text };
            if self.is_ranked {
                let right = match place < RANKED_ROWS {
                    true => panel.left + 10 + RANKED_COLUMN_WIDTH,
                    false => panel.right - 10,
                };
                layout.text(
                    right - RANKED_COLUMN_WIDTH,
                    top + RANKED_PITCH * row,
                    Ink::Text,
                    label,
                );
                layout.ending_at(right, top + RANKED_PITCH * row, ink, value);
            } else {
                let top = top + LARGE_PITCH * row;
                layout.heading(panel.left + 14, top, Ink::Text, label);
                layout.heading(panel.right - 14 - 2 * text_width(value), top, ink, value);
            }
            row += 1;
        }
        if self.is_ranked {
            let top = top + RANKED_PITCH * RANKED_ROWS as i16;
            layout.block(
                Area::sized(159, panel.top + HEADER, 1, top - panel.top - HEADER),
                Ink::Edge,
            );
            layout.block(Area { top, bottom: top + 1, ..panel.grown(-6) }, Ink::Edge);
            if self.age >= self.tally_tics() {
                self.lay_out_rank(engine, Area { top: top + 7, ..panel.grown(-10) }, layout);
            }
        }
        layout.footer(
            panel,
            self.by_device("Level complete. Press Enter", "Level complete. Press A"),
        );
    }

    /// The rank's name, its place among all five, and what would have earned the next.
    fn lay_out_rank<'a, 'e: 'a>(
        &self,
        engine: &Engine<'e>,
        area: Area,
        layout: &mut PageLayout<'a>,
    ) {
        let (tally, interface) = (engine.tally(), &engine.game.pack.interface);
        let rank = tally.rank() as usize;
        layout.title(area.top, TALLY_WIDTH, Ink::Accent, interface.rank_name(rank));
        for index in 0..Rank::ALL.len() {
            let pip = Area::sized(116 + 18 * index as i16, area.top + 21, 15, 4);
            layout.block(pip, if index <= rank { Ink::Accent } else { Ink::Shadow });
        }
        if self.is_new_best {
            layout.ending_at(area.right, area.top + 19, Ink::Accent, "A new best");
        }
        let advice = match Rank::ALL.get(rank + 1) {
            None => "Nobody knew that you were there.",
            Some(&above) => {
                let name = interface.rank_name(rank + 1);
                layout.format(format_args!("For {name}: {}.", remedy(tally, above).as_str()))
            }
        };
        let mut top = area.top + 33;
        for line in wrap(advice, area.right - area.left) {
            layout.centred(top, Ink::Text, line);
            top += LINE_HEIGHT;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_remedy_is_just_enough_for_the_next_rank() {
        for ([alarms, kills, bodies_found, treasure], expected) in [
            ([0, 0, 0, 5], "over half of the loot"),
            ([1, 0, 0, 9], "no alarms"),
            ([0, 0, 1, 0], "no bodies found, over half of the loot"),
            ([3, 0, 0, 9], "at most 1 alarm"),
            ([1, 2, 0, 9], "no alarms, at most 1 kill"),
            ([0, 0, 5, 9], "at most 2 bodies found"),
            ([u32::MAX, 1, 0, 9], "at most 5 alarms"),
        ] {
            let tally =
                Tally { alarms, kills, bodies_found, treasure, treasures: 10, ..Tally::default() };
            let above = Rank::ALL[tally.rank() as usize + 1];
            assert_eq!(remedy(tally, above).as_str(), expected);
        }
    }
}
