//! A game with its own map, art and rules, for a true-colour terminal: `cargo run --example maze`
//!
//! Find the three orbs. Type any of `w`, `s`, `a` and `d` to move, or `e` to open a door, then Enter.

use std::io::{Write, stdin, stdout};

use mode13::raycast::{Block, Map, Raycaster, Side, Sprite, SpriteImage, Texture, View, cast};
use mode13::{Angle, Cells, Point, Pose, Vga};

struct Maze([[u8; 9]; 5]);

impl Map for Maze {
    fn size(&self) -> (usize, usize) {
        (9, 5)
    }

    fn block(&self, column: usize, row: usize) -> Block {
        match self.0[row][column] {
            b'#' => Block::Sided { north_south: 0, east_west: 1 },
            b'+' => Block::Door { texture: 2, jamb: None, facing: Side::West, gap: Cells::ZERO },
            _ => Block::Empty,
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut maze = Maze([*b"#########", *b"#...+...#", *b"#.#.###.#", *b"#...#...#", [b'#'; 9]]);
    let mut orbs = vec![Point::centre_of(3, 1), Point::centre_of(1, 3), Point::centre_of(5, 3)];
    let mut eye = Pose { position: Point::centre_of(1, 1), facing: Angle::ZERO };

    let is_mortar = |x: usize, y: usize| y % 16 < 2 || (x + y / 16 * 16) % 32 < 2;
    let bricks = |red| Texture::from_fn(|x, y| if is_mortar(x, y) { 32 } else { red });
    let textures = [bricks(121), bricks(125), Texture::from_fn(|x, _| 98 + (x % 16 / 3) as u8)];
    let mut posts = [0; SpriteImage::MAX_BYTES];
    let from_centre = |x: usize, y: usize| x.abs_diff(32).pow(2) + y.abs_diff(44).pow(2);
    let ball = |x, y| (from_centre(x, y) < 144).then(|| 248 - (from_centre(x, y) / 20) as u8);
    let orb = SpriteImage::from_fn(ball, &mut posts)?;

    let mut memory = [0; Raycaster::MEMORY];
    let mut raycaster = Raycaster::new(&mut memory);
    let mut vga = Vga::new();
    let mut lines = stdin().lines();
    loop {
        let sprites = Vec::from_iter(orbs.iter().map(|&position| Sprite::new(position, &orb)));
        let mut view = View::new(eye, &textures);
        view.sprites = &sprites;
        raycaster.draw(&maze, &view, &mut vga)?;
        show(&vga)?;
        if orbs.is_empty() {
            return Ok(writeln!(stdout(), "You have found them all.")?);
        }
        writeln!(stdout(), "{} to find. w, s: walk; a, d: turn; e: open; then Enter.", orbs.len())?;

        let Some(line) = lines.next() else { return Ok(()) };
        for key in line?.to_lowercase().chars() {
            let facing = if key == 's' { eye.facing + Angle::HALF_TURN } else { eye.facing };
            let Some(hit) = cast(&maze, Pose { facing, ..eye })? else { continue };
            let cell = &mut maze.0[hit.row][hit.column];
            match key {
                'a' => eye.facing += Angle::from_degrees(30),
                'd' => eye.facing += Angle::from_degrees(-30),
                'e' if *cell == b'+' && hit.distance < 2 => *cell = b'.',
                'w' | 's' if hit.distance > Cells::lit("0.75") => {
                    eye.position.x += Cells::from_num(facing.cos()) / 2;
                    eye.position.y -= Cells::from_num(facing.sin()) / 2;
                }
                _ => {}
            }
            orbs.retain(|orb| orb.x.dist(eye.position.x) + orb.y.dist(eye.position.y) >= 1);
        }
    }
}

/// Prints the screen in 80×22 characters, each of which is two pixels.
fn show(vga: &Vga) -> std::io::Result<()> {
    let mut text = String::from("\x1b[H\x1b[J");
    for y in (0..22).map(|line| 2 + 9 * line) {
        for x in (0..80).map(|column| 4 * column) {
            for (layer, y) in [(38, y), (48, y + 4)] {
                let [red, green, blue] = vga.dac().0[usize::from(vga.memory()[y][x])].to_rgb8();
                text += &format!("\x1b[{layer};2;{red};{green};{blue}m");
            }
            text.push('▀');
        }
        text += "\x1b[0m\n";
    }
    stdout().write_all(text.as_bytes())
}
