//! The senses alone, on a grid of our own, with no pack and no renderer: `cargo run --example senses`
//!
//! It prints what a guard sees (`:`), and his way (`o`) to a noise that he hears.

use mode13::senses::{Cone, Flood, Floorplan, Passage, first_obstacle};
use mode13::{Angle, Point, Pose};

const COLUMNS: usize = 24;
const ROWS: usize = 7;

struct Cellar([&'static [u8; COLUMNS]; ROWS]);

impl Floorplan for Cellar {
    fn size(&self) -> (usize, usize) {
        (COLUMNS, ROWS)
    }

    fn passage(&self, column: u8, row: u8) -> Passage {
        match self.0[usize::from(row)][usize::from(column)] {
            b'#' => Passage::Wall,
            b'+' => Passage::Door,
            _ => Passage::Open,
        }
    }
}

fn main() {
    let cellar = Cellar([
        b"########################",
        b"#              #       #",
        b"#       #      #   !   #",
        b"# G     #      #       #",
        b"#              #       #",
        b"#              +       #",
        b"########################",
    ]);
    let (guard, noise) = ((2, 3), (19, 2));
    let eye = Pose { position: Point::centre_of(guard.0, guard.1), facing: Angle::ZERO };
    let cone = Cone::new(Angle::from_degrees(30));
    let sees = |target| {
        cone.contains(eye, target) && first_obstacle(&cellar, eye.position, target).is_none()
    };

    // The noise carries for 40 cells, and a shut door counts as 6 more.
    let (mut distances, mut queue) = ([0; COLUMNS * ROWS], [0; COLUMNS * ROWS]);
    let mut flood = Flood::new(&mut distances, &mut queue);
    flood.spread(&cellar, noise, 40, 6);
    let way = Vec::from_iter(flood.way_back(guard));

    for (row, cells) in (0..).zip(cellar.0) {
        let marks = (0..).zip(cells).map(|(column, &cell)| match cell {
            b' ' if way.contains(&(column, row)) => 'o',
            b' ' if sees(Point::centre_of(column, row)) => ':',
            _ => char::from(cell),
        });
        println!("{}", String::from_iter(marks));
    }
    match flood.distance(guard) {
        Some(cells) => println!("He hears it from {cells} cells away."),
        None => println!("He hears nothing."),
    }
}
