//! One view by ray casting, by ray marching and by ray tracing.

use glam::{DVec2, dvec2};
use mode13::internals::Area;

use super::room::{Hit, Room, flat_ray, focal_length, slope};
use crate::board::{Board, Chalk, Plan, heading, place};
use crate::lab::sight::methods::walk;

const WIDTH: i16 = 96;
const HEIGHT: i16 = 60;
/// The column whose rays the plans show.
const SHOWN: i16 = 6;
/// A march ends when it is this near to a wall, in cells.
const TOUCHING: f64 = 0.002;
const LAMP_HEIGHT: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub rays: usize,
    pub steps: usize,
}

/// Where one way's picture and its plan go.
struct Panel {
    view: Area,
    plan: Plan,
}

type Way = fn(&mut Room, DVec2, &Panel, &mut Board) -> Cost;

/// Draws all three, and gives their costs. Only tracing has a use for the `lamp`.
pub fn draw(room: &mut Room, lamp: DVec2, board: &mut Board) -> [Cost; 3] {
    let ways: [(Way, _, _); 3] = [
        (cast, "Ray casting", "Each column steps from cell to cell"),
        (march, "Ray marching", "Each column leaps as far as is safe"),
        (trace, "Ray tracing", "Each pixel also has a ray to the lamp"),
    ];
    std::array::from_fn(|index| {
        let (way, title, story) = ways[index];
        let view = view(index);
        let map = Area::sized(view.left, view.bottom + 2, WIDTH, 47);
        let plan = Plan::at(map, 8.0);
        board.text(view.left, view.top - 10, Chalk::GOLD, title);
        for &(column, row) in &room.walls.0 {
            board.fill(plan.square(dvec2(column.into(), row.into()), 1.0), Chalk::RULE);
        }
        let cost = board.within(Area { top: view.top, ..map }, |board| {
            way(room, lamp, &Panel { view, plan }, board)
        });
        board.token(plan.pixel(place(room.eye.position)), 2.0, Chalk::TEXT);

        let text = Area { top: map.bottom + 2, bottom: map.bottom + 42, ..map };
        board.reading(text, 0, "Rays", (Chalk::TEXT, &super::grouped(cost.rays)));
        board.reading(text, 1, "Steps", (Chalk::TEXT, &super::grouped(cost.steps)));
        board.paragraph(
            Area { top: text.top + 20, right: text.right - 10, ..text },
            Chalk::BLUE,
            story,
        );
        cost
    })
}

pub fn view(index: usize) -> Area {
    Area::sized(8 + 104 * index as i16, 26, WIDTH, HEIGHT)
}

/// The engine itself, which does not even walk a ray whose two neighbours meet the same wall.
fn cast(room: &mut Room, _: DVec2, Panel { view, plan }: &Panel, board: &mut Board) -> Cost {
    let (vga, source, watch) = room.draw(WIDTH, HEIGHT);
    board.copy(&vga, source, *view);
    let eye = place(room.eye.position);
    let end =
        eye + flat_ray(room.eye.facing, SHOWN, WIDTH) * (room.depths()[SHOWN as usize] + TOUCHING);
    for cell in walk(&room.walls, [eye, end]).0 {
        board.fill(
            plan.cell(cell),
            if room.walls.0.contains(&cell) { Chalk::BLUE } else { Chalk::NAVY },
        );
    }
    board.line(plan.pixel(eye), plan.pixel(end), Chalk::GOLD);
    Cost { rays: watch.rays.len(), steps: watch.cells.len() }
}

/// No wall is nearer than the nearest, so a ray can safely go that far, and then ask again.
fn march(room: &mut Room, _: DVec2, Panel { view, plan }: &Panel, board: &mut Board) -> Cost {
    let (eye, mut steps) = (place(room.eye.position), 0);
    for column in 0..WIDTH {
        let (direction, mut depth) = (flat_ray(room.eye.facing, column, WIDTH), 0.0);
        let hit = loop {
            let stop = eye + direction * depth;
            let (clearance, cell) = room.clearance(stop);
            if clearance < TOUCHING {
                break Hit { depth, cell };
            }
            if column == SHOWN {
                board.ring(plan.pixel(stop), clearance * plan.scale, Chalk::BLUE.dim(70));
            }
            (depth, steps) = (depth + clearance / direction.length(), steps + 1);
        };
        if column == SHOWN {
            board.line(plan.pixel(eye), plan.pixel(eye + direction * depth), Chalk::GOLD);
        }
        for row in 0..HEIGHT {
            let surface = room.surface(eye, direction, slope(row - HEIGHT / 2, WIDTH), hit);
            board.put(view.left + column, view.top + row, room.plainly_lit(&surface));
        }
    }
    Cost { rays: WIDTH as usize, steps }
}

/// Each pixel has a ray of its own, and from where that lands a shadow ray goes to the lamp.
fn trace(room: &mut Room, lamp: DVec2, Panel { view, plan }: &Panel, board: &mut Board) -> Cost {
    let (eye, mut cost) = (place(room.eye.position), Cost::default());
    for (column, row) in (0..WIDTH).flat_map(|column| (0..HEIGHT).map(move |row| (column, row))) {
        let direction = flat_ray(room.eye.facing, column, WIDTH);
        let (hit, steps) = room.cast(eye, direction);
        let surface = room.surface(eye, direction, slope(row - HEIGHT / 2, WIDTH), hit);

        let start = (surface.place + surface.normal * TOUCHING).truncate();
        let (cells, obstacle) = walk(&room.walls, [start, lamp]);
        let to_lamp = lamp.extend(LAMP_HEIGHT) - surface.place;
        let slant = surface.normal.dot(to_lamp.normalize_or_zero()).max(0.0);
        let light = obstacle.map_or((0.5 + slant) * 2.6 / (2.0 + to_lamp.length()), |_| 0.0);
        board.put(view.left + column, view.top + row, room.shade(surface.texel, 0.26 + light));
        cost = Cost { rays: cost.rays + 2, steps: cost.steps + steps + cells.len() - 1 };

        if column == SHOWN && [0, 7, 11, 18, 29].map(|down| HEIGHT / 2 + down).contains(&row) {
            let chalk = obstacle.map_or(Chalk::ORANGE, |_| Chalk::BLUE.dim(70));
            board.line(plan.pixel(start), plan.pixel(lamp), chalk);
            board.line(plan.pixel(eye), plan.pixel(start), Chalk::GOLD);
        }
    }
    board.token(plan.pixel(lamp), 2.0, Chalk::GOLD);

    let (forward, offset) = (heading(room.eye.facing), lamp - eye);
    if forward.dot(offset) > 0.3 && walk(&room.walls, [eye, lamp]).1.is_none() {
        let size = focal_length(WIDTH) / forward.dot(offset);
        let middle = dvec2((view.left + WIDTH / 2).into(), (view.top + HEIGHT / 2).into());
        let pixel = middle + dvec2(forward.perp_dot(offset), 0.5 - LAMP_HEIGHT) * size;
        board.within(*view, |board| board.disc(pixel, 1.0 + size / 20.0, Chalk::TEXT));
    }
    cost
}
