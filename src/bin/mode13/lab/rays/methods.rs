//! One view by ray casting, by ray marching and by ray tracing.

use glam::{DVec2, dvec2};
use mode13::internals::Area;

use super::grid_level::{GridLevel, Hit, camera_plane_ray, focal_length, slope};
use crate::diagram::{Canvas, MapView, Rgba, to_vector, unit_vector};
use crate::lab::sight::methods::dda;

const WIDTH: i16 = 96;
const HEIGHT: i16 = 60;
/// The column whose rays the top-down views show.
const SHOWN_COLUMN: i16 = 6;
/// A march ends when it is this near to a wall, in cells.
const HIT_DISTANCE: f64 = 0.002;
const LAMP_HEIGHT: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub rays: usize,
    pub steps: usize,
}

/// Where one method's picture and its top-down view go.
struct Panel {
    view: Area,
    map_view: MapView,
}

type Method = fn(&mut GridLevel, DVec2, &Panel, &mut Canvas) -> Cost;

/// Draws all three, and gives their costs. Only tracing has a use for the `lamp`.
pub fn draw(room: &mut GridLevel, lamp: DVec2, canvas: &mut Canvas) -> [Cost; 3] {
    let methods: [(Method, _, _); 3] = [
        (ray_cast, "Ray casting", "Each column steps from cell to cell"),
        (ray_march, "Ray marching", "Each column leaps as far as is safe"),
        (ray_trace, "Ray tracing", "Each pixel also has a ray to the lamp"),
    ];
    std::array::from_fn(|index| {
        let (method, title, caption) = methods[index];
        let view = view(index);
        let map = Area::sized(view.left, view.bottom + 2, WIDTH, 47);
        let map_view = MapView::at(map, 8.0);
        canvas.text(view.left, view.top - 10, Rgba::GOLD, title);
        for &(column, row) in &room.walls.0 {
            canvas.fill(map_view.square(dvec2(column.into(), row.into()), 1.0), Rgba::BORDER);
        }
        let cost = canvas.clipped(Area { top: view.top, ..map }, |canvas| {
            method(room, lamp, &Panel { view, map_view }, canvas)
        });
        canvas.marker(map_view.pixel(to_vector(room.eye.position)), 2.0, Rgba::TEXT);

        let text = Area { top: map.bottom + 2, bottom: map.bottom + 42, ..map };
        canvas.readout(text, 0, "Rays", (Rgba::TEXT, &super::grouped(cost.rays)));
        canvas.readout(text, 1, "Steps", (Rgba::TEXT, &super::grouped(cost.steps)));
        let area = Area { top: text.top + 20, right: text.right - 10, ..text };
        canvas.paragraph(area, Rgba::BLUE, caption);
        cost
    })
}

pub fn view(index: usize) -> Area {
    Area::sized(8 + 104 * index as i16, 26, WIDTH, HEIGHT)
}

/// Ray casting, by the engine itself. It skips the DDA for a ray whose two neighbours hit the same
/// wall.
fn ray_cast(
    room: &mut GridLevel,
    _: DVec2,
    Panel { view, map_view }: &Panel,
    canvas: &mut Canvas,
) -> Cost {
    let (vga, source, trace) = room.draw(WIDTH, HEIGHT);
    canvas.blit(&vga, source, *view);
    let eye = to_vector(room.eye.position);
    let end = eye
        + camera_plane_ray(room.eye.facing, SHOWN_COLUMN, WIDTH)
            * (room.depths()[SHOWN_COLUMN as usize] + HIT_DISTANCE);
    for cell in dda(&room.walls, [eye, end]).0 {
        let colour = if room.walls.0.contains(&cell) { Rgba::BLUE } else { Rgba::NAVY };
        canvas.fill(map_view.cell(cell), colour);
    }
    canvas.line(map_view.pixel(eye), map_view.pixel(end), Rgba::GOLD);
    Cost { rays: trace.rays.len(), steps: trace.cells.len() }
}

/// Ray marching (sphere tracing): a ray can safely advance by the distance to the nearest wall, and
/// repeats that until it is within [`HIT_DISTANCE`] of one.
fn ray_march(
    room: &mut GridLevel,
    _: DVec2,
    Panel { view, map_view }: &Panel,
    canvas: &mut Canvas,
) -> Cost {
    let (eye, mut steps) = (to_vector(room.eye.position), 0);
    for column in 0..WIDTH {
        let (direction, mut depth) = (camera_plane_ray(room.eye.facing, column, WIDTH), 0.0);
        let hit = loop {
            let stop = eye + direction * depth;
            let (clearance, cell) = room.clearance(stop);
            if clearance < HIT_DISTANCE {
                break Hit { depth, cell };
            }
            if column == SHOWN_COLUMN {
                canvas.circle(map_view.pixel(stop), clearance * map_view.scale, Rgba::BLUE.dim(70));
            }
            (depth, steps) = (depth + clearance / direction.length(), steps + 1);
        };
        if column == SHOWN_COLUMN {
            canvas.line(map_view.pixel(eye), map_view.pixel(eye + direction * depth), Rgba::GOLD);
        }
        for row in 0..HEIGHT {
            let surface = room.surface(eye, direction, slope(row - HEIGHT / 2, WIDTH), hit);
            canvas.set_index(view.left + column, view.top + row, room.distance_lit(&surface));
        }
    }
    Cost { rays: WIDTH as usize, steps }
}

/// Ray tracing: each pixel has a primary ray, and a shadow ray from its hit to the lamp.
fn ray_trace(
    room: &mut GridLevel,
    lamp: DVec2,
    Panel { view, map_view }: &Panel,
    canvas: &mut Canvas,
) -> Cost {
    let (eye, mut cost) = (to_vector(room.eye.position), Cost::default());
    for (column, row) in (0..WIDTH).flat_map(|column| (0..HEIGHT).map(move |row| (column, row))) {
        let direction = camera_plane_ray(room.eye.facing, column, WIDTH);
        let (hit, steps) = room.cast(eye, direction);
        let surface = room.surface(eye, direction, slope(row - HEIGHT / 2, WIDTH), hit);

        let start = (surface.position + surface.normal * HIT_DISTANCE).truncate();
        let (cells, obstacle) = dda(&room.walls, [start, lamp]);
        let to_lamp = lamp.extend(LAMP_HEIGHT) - surface.position;
        let lambert = surface.normal.dot(to_lamp.normalize_or_zero()).max(0.0);
        let light = obstacle.map_or((0.5 + lambert) * 2.6 / (2.0 + to_lamp.length()), |_| 0.0);
        let index = room.shade(surface.texel, 0.26 + light);
        canvas.set_index(view.left + column, view.top + row, index);
        cost = Cost { rays: cost.rays + 2, steps: cost.steps + steps + cells.len() - 1 };

        if column == SHOWN_COLUMN && [0, 7, 11, 18, 29].map(|down| HEIGHT / 2 + down).contains(&row)
        {
            let colour = obstacle.map_or(Rgba::ORANGE, |_| Rgba::BLUE.dim(70));
            canvas.line(map_view.pixel(start), map_view.pixel(lamp), colour);
            canvas.line(map_view.pixel(eye), map_view.pixel(start), Rgba::GOLD);
        }
    }
    canvas.marker(map_view.pixel(lamp), 2.0, Rgba::GOLD);

    let (forward, offset) = (unit_vector(room.eye.facing), lamp - eye);
    if forward.dot(offset) > 0.3 && dda(&room.walls, [eye, lamp]).1.is_none() {
        let size = focal_length(WIDTH) / forward.dot(offset);
        let middle = dvec2((view.left + WIDTH / 2).into(), (view.top + HEIGHT / 2).into());
        let pixel = middle + dvec2(forward.perp_dot(offset), 0.5 - LAMP_HEIGHT) * size;
        canvas.clipped(*view, |canvas| canvas.disc(pixel, 1.0 + size / 20.0, Rgba::TEXT));
    }
    cost
}
