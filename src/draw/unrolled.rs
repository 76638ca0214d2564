//! The kernels' loops, unrolled by hand: a build for size unrolls nothing itself, and on a 386 a loop's own
//! instructions cost as much as a pixel does.

use core::convert::identity;
use core::ops::Add;

/// Whether to use the kernels that are written for a 386's seven registers. The audit must see them too.
pub(crate) const HAS_FEW_REGISTERS: bool = cfg!(any(target_arch = "x86", mode13_audit));

/// Calls `paint` with each item and its coordinate, which begins at `place` and goes up by `step`.
///
/// Four coordinates are found from one, because x86 can copy a register and add to it at once.
#[inline(always)]
pub(crate) fn step_through<T, C: Copy + Add<Output = C>>(
    items: &mut [T],
    [mut place, step]: [C; 2],
    mut paint: impl FnMut(&mut T, C),
) {
    let two_steps = step + step;
    let three_steps = two_steps + step;
    let four_steps = two_steps + two_steps;
    // A closure can have an attribute only as an argument.
    let mut paint_four = identity(
        #[inline(always)]
        |[first, second, third, fourth]: &mut [T; 4]| {
            paint(first, place);
            paint(second, place + step);
            paint(third, place + two_steps);
            paint(fourth, place + three_steps);
            place = place + four_steps;
        },
    );
    let (fours, rest) = items.as_chunks_mut();
    let (sixteens, fours) = fours.as_chunks_mut();
    for [first, second, third, fourth] in sixteens {
        paint_four(first);
        paint_four(second);
        paint_four(third);
        paint_four(fourth);
    }
    for four in fours {
        paint_four(four);
    }
    for item in rest {
        paint(item, place);
        place = place + step;
    }
}

/// Calls `body` with `count − 1`, `count − 2` and so on down to 0. A `count` over `MOST`, which is at most
/// 64, is taken to be that.
///
/// As in Wolfenstein 3D's compiled scalers, the code for every pass is written out, with its index as a
/// constant, and a jump enters it at the first pass that is wanted.
#[inline(always)]
pub(crate) fn count_down<const MOST: usize>(count: usize, mut body: impl FnMut(usize)) {
    // Makes `'a: { 'b: { … match count { 0 => break 'a, 1 => break 'b, … } … body(1) } body(0) }`.
    macro_rules! fall_through {
        ([$($index:literal $label:lifetime)*]) => {
            match count {
                $($index if const { MOST.saturating_sub($index) != 0 } => break $label,)*
                _ => {}
            }
        };
        ([$($outer:tt)*] $index:literal $($rest:literal)*) => {
            'entry: {
                fall_through!([$($outer)* $index 'entry] $($rest)*);
                if const { MOST.saturating_sub($index) != 0 } {
                    body($index);
                }
            }
        };
    }
    const { assert!(MOST <= 64) };
    fall_through!([]
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
        25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49
        50 51 52 53 54 55 56 57 58 59 60 61 62 63
    );
}

/// The same for at most twice `PAIRS`, with a way in only at every second pass. It is for a `body` that
/// steps a number: with two passes together, the compiler need not copy that between registers.
#[inline(always)]
pub(crate) fn count_down_in_pairs<const PAIRS: usize>(count: usize, mut body: impl FnMut(usize)) {
    let count = count.min(2 * PAIRS);
    if count % 2 == 1 {
        body(count - 1);
    }
    count_down::<PAIRS>(
        count / 2,
        #[inline(always)]
        |pair| {
            body(2 * pair + 1);
            body(2 * pair);
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_count_makes_the_passes_of_a_loop_up_to_the_most() {
        for count in 0..110 {
            let mut expected = (0..count.min(16)).rev();
            count_down::<16>(count, |index| assert_eq!(Some(index), expected.next()));
            assert_eq!(expected.next(), None);

            let mut expected = (0..count.min(100)).rev();
            count_down_in_pairs::<50>(count, |index| assert_eq!(Some(index), expected.next()));
            assert_eq!(expected.next(), None);
        }
    }

    #[test]
    fn each_item_gets_its_own_coordinate_whatever_their_number() {
        for count in 0..40 {
            let items = &mut [0; 40][..count];
            step_through(items, [5, 3], |item, place| *item += place);
            assert!(items.iter().copied().eq((5..).step_by(3).take(count)));
        }
    }
}
