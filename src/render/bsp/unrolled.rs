//! The loop that the kernels share, unrolled by hand: a build for size unrolls nothing itself.

use core::convert::identity;
use core::ops::Add;

/// Calls `paint` with each item and its coordinate, which begins at `place` and goes up by `step`.
///
/// Four coordinates are found from one, because x86 can copy a register and add to it at once.
#[inline(always)]
pub(in crate::render) fn step_through<T, C: Copy + Add<Output = C>>(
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_gets_its_own_coordinate_whatever_their_number() {
        for count in 0..40 {
            let items = &mut [0; 40][..count];
            step_through(items, [5, 3], |item, place| *item += place);
            assert!(items.iter().copied().eq((5..).step_by(3).take(count)));
        }
    }
}
