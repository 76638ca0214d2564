//! Casts one ray in the caller's grid.

use super::error::RaycastError;
use super::map::{CheckedMap, Map, Side};
use crate::math::{Cells, Fine, Pose, Vector, scale, unscale};
use crate::world::grid::{Dda, first_hit};

/// Where a ray from [`cast`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The column of the wall's or the door's cell.
    pub column: usize,
    /// Its row.
    pub row: usize,
    /// The side that the ray hit.
    pub side: Side,
    /// Along the ray, in cells. This is the Euclidean distance: to draw walls from it with no fisheye,
    /// multiply it by the cosine of the angle between the ray and the line of sight.
    pub distance: Cells,
    /// The texture that a view shows there.
    pub texture: u16,
    /// How far across that texture, from 0 at its left edge to just under 1. Times 64, it is a column
    /// of texels.
    pub texture_x: Cells,
}

/// Follows a ray to the first wall or door that it hits, or gives `None` if it leaves the map. A ray that
/// starts inside a wall ignores that one.
///
/// ```
/// use mode13::raycast::{Block, Map, Side, cast};
/// use mode13::{Angle, Cells, Point, Pose};
///
/// struct Corridor;
///
/// impl Map for Corridor {
///     fn size(&self) -> (usize, usize) {
///         (8, 1)
///     }
///
///     fn block(&self, column: usize, _row: usize) -> Block {
///         if column == 5 { Block::Wall(3) } else { Block::Empty }
///     }
/// }
///
/// let position = Point { x: Cells::lit("1.5"), y: Cells::lit("0.25") };
/// let hit = cast(&Corridor, Pose { position, facing: Angle::ZERO })?.unwrap();
/// assert_eq!((hit.column, hit.row, hit.side, hit.texture), (5, 0, Side::West, 3));
/// assert_eq!((hit.distance, hit.texture_x), (Cells::lit("3.5"), Cells::lit("0.25")));
///
/// assert_eq!(cast(&Corridor, Pose { position, facing: Angle::HALF_TURN })?, None);
/// # Ok::<(), mode13::raycast::RaycastError>(())
/// ```
pub fn cast(map: &impl Map, ray: Pose) -> Result<Option<Hit>, RaycastError> {
    let map = CheckedMap::new(map, ray.position, usize::MAX)?;
    let origin = Vector::inside(ray.position);
    let direction = Vector::towards(ray.facing);
    let mut dda = Dda::new(&map, origin, direction, &mut ());
    let face = first_hit(&map, &mut dda, origin, direction, &mut ()).face;
    let Vector { x: column, y: row } = dda.cell().map(|part| part as usize);
    if !map.contains(column, row) {
        return Ok(None);
    }

    let distance = unscale(face.plane.abs(), direction.get(face.axis).abs());
    let along = scale(distance, direction.get(face.axis.other())) - face.start;
    // Rounding may put the point just past either end of the face.
    let last = Cells::ONE - Cells::DELTA;
    let along = Cells::from_num(along).clamp(Cells::ZERO, last);
    let side = if face.plane.is_negative() {
        face.axis.pick(Side::East, Side::South)
    } else {
        face.axis.pick(Side::West, Side::North)
    };
    Ok(Some(Hit {
        column,
        row,
        side,
        distance: nearest_cells(distance),
        texture: face.texture,
        texture_x: if face.reversed { last - along } else { along },
    }))
}

pub(super) fn nearest_cells(length: Fine) -> Cells {
    Cells::from_num(length + (Fine::from_num(Cells::DELTA) >> 1))
}
