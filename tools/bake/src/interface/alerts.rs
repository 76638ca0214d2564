//! What the status bar lays over the eye when there is danger. The colours are those of the guards' signs.

use super::blank;
use crate::canvas::Canvas;
use crate::flat::{Flat, oval, polygon, rect, stencil};
use crate::ink::Ink;
use crate::ink::Ramp::*;
use crate::picture::Picture;
use crate::space::xy;

const QUESTION: [&str; 7] = [".###.", "##.##", "...##", "..##.", "..##.", ".....", "..##."];
const EXCLAMATION: [&str; 7] = [".###.", ".###.", ".###.", ".###.", "..#..", ".....", ".###."];

/// The eye's well, lit up. The first frame is for calm, and is empty.
pub fn danger() -> Picture {
    let mark = |rows, left: i32| stencil(rows).placed(xy(left, 2), 1.0);
    let frames = [
        blank(44, 30).lit(1.0),
        well(Moonlight.at(0.7), Blue.at(0.62), &mark(&QUESTION, 37)),
        well(Flame.at(0.75), Flame.at(0.4), &mark(&QUESTION, 37).and(mark(&QUESTION, 2))),
        well(Flame.at(0.3), RedEye.at(1.0), &mark(&EXCLAMATION, 37).and(mark(&EXCLAMATION, 2))),
    ];
    Picture::sheet(frames.len(), frames)
}

fn well(rim: Ink, corners: Ink, marks: &Flat) -> Picture {
    let (mut frame, all) = (blank(44, 30), rect(0, 0, 44, 30));
    frame.paint(&all.without(oval(xy(22, 15), 18, 13)), corners);
    frame.paint(&all.rim(1), rim);
    frame.paint(&marks.placed(xy(1, 1), 1.0), Grey.at(0.0));
    frame.paint(marks, Flame.at(1.0));
    frame.lit(0.0)
}

/// An arrowhead on each side of the eye in turn: none, ahead, right, behind and left.
pub fn threat() -> Picture {
    let arrows = [
        polygon(&[[32, 0], [43, 11], [32, 8], [21, 11]]),
        polygon(&[[63, 16], [50, 27], [53, 16], [50, 5]]),
        polygon(&[[32, 32], [43, 21], [32, 24], [21, 21]]),
        polygon(&[[1, 16], [14, 27], [11, 16], [14, 5]]),
    ];
    let frames = arrows.iter().map(|arrow| {
        let mut frame = blank(64, 32);
        frame.paint(arrow, Flame.at(0.6));
        frame.paint(&arrow.grown(-1), Flame.at(1.0));
        frame
    });
    let outlined = |frame: Canvas| frame.lit(0.0).outlined(Grey.at(0.0).index());
    Picture::sheet(5, [blank(64, 32)].into_iter().chain(frames).map(outlined))
}
