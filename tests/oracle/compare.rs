//! Finds where mode13's recording differs from the peer's, and says so in words.

use crate::recording::{History, Part, Property, Quantity, Recording};
use crate::scenario::{Comparison, Scenario};

/// How many of our tics early or late a value may come. Two are one of Doom's. The third is because
/// what happens in the second half of Doom's tic is seen there only at the tic's end.
const TIME: usize = 3;
/// Units by which a place may differ across the floor. Doom leaves a gap of up to one at a wall, and
/// drops the last two thirds of one from a slide.
const PLACE: f64 = 2.0;
/// Units by which a height may differ. Ours are rounded to 1,024ths, and Doom's to 65,536ths.
const HEIGHT: f64 = 1.0 / 64.0;
/// Degrees by which an angle may differ. Doom takes a line's from a table of 2,048 slopes.
const ANGLE: f64 = 0.1;

/// The tolerance of a quantity that changes smoothly. Any other must be exact.
fn tolerance(quantity: Quantity) -> Option<f64> {
    match quantity {
        Quantity::Sector(_, Property::Floor | Property::Ceiling) => Some(HEIGHT),
        Quantity::Player(Part::Z) | Quantity::Thing(_, Part::Z) => Some(HEIGHT),
        Quantity::Player(_) | Quantity::Thing(..) => Some(PLACE),
        _ => None,
    }
}

fn is_near(quantity: Quantity, ours: f64, peer: f64) -> bool {
    let gap = (ours - peer).abs();
    match quantity {
        Quantity::Facing => gap.min(360.0 - gap) <= ANGLE,
        _ => gap <= tolerance(quantity).unwrap_or(0.0),
    }
}

/// The index of the entry that holds at `time`.
fn index_at(history: &History, time: usize) -> usize {
    history.partition_point(|entry| entry.0 <= time) - 1
}

fn extremes(entries: &[(usize, f64)]) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], entry: &(usize, f64)| [low.min(entry.1), high.max(entry.1)];
    entries.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

fn in_doom_tics(time: usize) -> f64 {
    time as f64 / 2.0
}

/// A difference in words, and when it was first seen. One with no moment comes last.
type Difference = (usize, String);

/// The first of the peer's reports, made at `times`, whose value ours did not have at about then.
/// One that changes smoothly may be out by `slack` more than its tolerance.
fn timed(
    quantity: Quantity,
    [ours, peer]: [&History; 2],
    times: &[usize],
    slack: f64,
) -> Option<Difference> {
    let times = if ours.len() == 1 && peer.len() == 1 { &[0] } else { times };
    times.iter().find_map(|&time| {
        let wanted = peer[index_at(peer, time)].1;
        let near = &ours[index_at(ours, time.saturating_sub(TIME))..=index_at(ours, time + TIME)];
        let [low, high] = extremes(near);
        let passes_through =
            tolerance(quantity).is_some() && (low - slack..=high + slack).contains(&wanted);
        if passes_through || near.iter().any(|entry| is_near(quantity, entry.1, wanted)) {
            return None;
        }
        let [found, wanted] = [ours[index_at(ours, time)].1, wanted].map(|it| quantity.show(it));
        Some((time, format!("{quantity} at tic {}: {found}, peer {wanted}", in_doom_tics(time))))
    })
}

fn values(quantity: Quantity, what: &str, ours: f64, peer: f64) -> Option<String> {
    let [found, wanted] = [ours, peer].map(|it| quantity.show(it));
    (!is_near(quantity, ours, peer)).then(|| format!("{quantity} {what}: {found}, peer {wanted}"))
}

fn range(quantity: Quantity, ours: &[(usize, f64)], peer: &[(usize, f64)]) -> Option<String> {
    let (ours, peer) = (extremes(ours), extremes(peer));
    values(quantity, "at its least", ours[0], peer[0])
        .or_else(|| values(quantity, "at its most", ours[1], peer[1]))
}

/// The last whole stay at the lowest value and at the highest, and the last period.
fn rhythm(cycle: &[(usize, f64)]) -> [Option<usize>; 3] {
    let [low, high] = extremes(cycle);
    let stay = |value| cycle.windows(2).rfind(|two| two[0].1 == value).map(|it| it[1].0 - it[0].0);
    let mut arrivals = cycle.iter().rev().filter(|entry| entry.1 == low);
    let period = arrivals.next().zip(arrivals.next()).map(|(last, before)| last.0 - before.0);
    [stay(low), stay(high), period]
}

fn cycle(quantity: Quantity, ours: &History, peer: &History) -> Option<String> {
    // The value that it began with may be no part of the cycle.
    let [ours, peer] = [ours, peer].map(|history| &history[usize::from(history.len() > 1)..]);
    let names = ["stay at its least", "stay at its most", "period"];
    let mut lengths = names.into_iter().zip(rhythm(ours).into_iter().zip(rhythm(peer)));
    range(quantity, ours, peer).or_else(|| {
        let (name, (ours, peer)) = lengths.find(|(_, lengths)| match *lengths {
            (Some(ours), Some(peer)) => ours.abs_diff(peer) > TIME,
            (ours, peer) => ours != peer,
        })?;
        let [ours, peer] = [ours, peer]
            .map(|time| time.map_or("none".into(), |it| format!("{} tics", in_doom_tics(it))));
        Some(format!("{quantity}, {name}: {ours}, peer {peer}"))
    })
}

/// When an ending came must agree too, which the reports alone do not show if ours is early. The
/// peer's came in one of its tics since the report before, of those made at `times`.
fn ending([ours, peer]: [&History; 2], times: &[usize], is_timed: bool) -> Option<Difference> {
    let [ours, peer] = [ours, peer].map(|history| history[history.len() - 1]);
    let earliest =
        times.iter().rfind(|&&time| time < peer.0).map_or(0, |time| time + 2).min(peer.0);
    let is_on_time = (earliest.saturating_sub(TIME)..=peer.0 + TIME).contains(&ours.0);
    let agrees = ours.1 == peer.1 && (!is_timed || is_on_time);
    let time = [ours.0, peer.0].into_iter().filter(|&time| time > 0).min()?;
    let [found, wanted] = [ours, peer].map(|(time, value)| match time {
        0 => Quantity::Ending.show(value),
        _ => format!("{} at tic {}", Quantity::Ending.show(value), in_doom_tics(time)),
    });
    (!agrees).then(|| (time, format!("the ending: {found}, peer {wanted}")))
}

/// The first difference in each quantity that has one, the earliest first. Tics are Doom's.
pub fn differences(scenario: &Scenario, ours: &Recording, peer: &Recording) -> Vec<String> {
    // A report can be judged only if our recording goes on for long enough after it. Whether our
    // ending came too soon is compared by itself.
    let end = ours.times[ours.times.len() - 1];
    let reports = &peer.times;
    let times = &reports[..peer.times.partition_point(|&time| time + TIME <= end)];
    let pairs = ours.histories.iter().zip(&peer.histories);
    let mut found = Vec::from_iter(pairs.filter_map(|(&(quantity, ref ours), (_, peer))| {
        let comparison = (scenario.comparison)(quantity);
        let last = |history: &History| history[history.len() - 1].1;
        let untimed = match comparison {
            _ if quantity == Quantity::Ending => {
                return ending([ours, peer], reports, comparison == Comparison::Timed);
            }
            Comparison::Timed => return timed(quantity, [ours, peer], times, 0.0),
            // A slow mover goes one unit in each of Doom's tics.
            Comparison::Stopped => return timed(quantity, [ours, peer], times, in_doom_tics(TIME)),
            Comparison::Cycle => cycle(quantity, ours, peer),
            Comparison::Range => range(quantity, ours, peer),
            Comparison::Last => values(quantity, "at the end", last(ours), last(peer)),
            Comparison::Free => None,
        };
        Some((usize::MAX, untimed?))
    }));
    found.sort_by_key(|difference| difference.0);
    found.into_iter().map(|difference| difference.1).collect()
}
