//! The caller's grid, and the adapter through which the DDA reads it.

use super::error::RaycastError;
use crate::math::{Axis, Cells, Fine, Point, Ratio, Vector};
use crate::pack::records::{MAX_SIDE, WallKind};
use crate::probe::Probe;
use crate::world::grid::{CellMap, Dda, Face, FaceMap, Filling};

/// A grid of your own. The raycaster asks only about cells that are on it, and asks often, so keep the
/// answers cheap. Beyond its edge, a view shows a wall of texture 0.
///
/// ```
/// use mode13::Cells;
/// use mode13::raycast::{Block, Map, Side, Surface};
///
/// struct Cellar {
///     cells: [&'static [u8; 5]; 3],
///     door_gap: Cells,
/// }
///
/// impl Map for Cellar {
///     fn size(&self) -> (usize, usize) {
///         (5, 3)
///     }
///
///     fn block(&self, column: usize, row: usize) -> Block {
///         match self.cells[row][column] {
///             b'#' => Block::Wall(0),
///             b'%' => Block::Sided { north_south: 0, east_west: 1 },
///             b'+' => Block::Door { texture: 2, jamb: None, facing: Side::West, gap: self.door_gap },
///             _ => Block::Empty,
///         }
///     }
///
///     /// It is darker beyond the door.
///     fn surface(&self, column: usize, _row: usize) -> Surface {
///         let mut surface = Surface::new(0, 1);
///         surface.darkness = if column > 2 { 128 } else { 0 };
///         surface
///     }
/// }
/// ```
pub trait Map {
    /// Its columns and its rows, each from 1 to 256.
    fn size(&self) -> (usize, usize);

    /// What is in the cell in `column` from the west and `row` from the north.
    fn block(&self, column: usize, row: usize) -> Block;

    /// That cell's floor, ceiling and light. By default, flat 0 for both and full light.
    fn surface(&self, column: usize, row: usize) -> Surface {
        let _ = (column, row);
        Surface::default()
    }
}

/// What is in a cell of a [`Map`]. Textures are indexes into [`View::textures`](super::View::textures).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Block {
    /// Nothing that stops a ray.
    #[default]
    Empty,
    /// A wall with this texture on every side.
    Wall(u16),
    /// A wall with two textures. Wolfenstein 3D makes one darker, in place of lighting.
    Sided {
        /// On its north and south sides.
        north_south: u16,
        /// On its east and west sides.
        east_west: u16,
    },
    /// A thin door across the middle of the cell, which slides east or south.
    Door {
        /// On both of its sides.
        texture: u16,
        /// What the walls at its ends show, in place of their own textures.
        jamb: Option<u16>,
        /// Either of the two ways that it faces.
        facing: Side,
        /// The width of the opening: it is shut at 0 or less, and wide open at 1 or more.
        gap: Cells,
    },
}

/// A side of a cell, by the way that it faces. A ray that goes east hits a wall's west side.
///
/// ```
/// use mode13::raycast::Side;
///
/// let lodev_side = |side| u8::from(matches!(side, Side::North | Side::South));
/// assert_eq!(lodev_side(Side::West), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards smaller `y`.
    North,
    /// Towards larger `x`.
    East,
    /// Towards larger `y`.
    South,
    /// Towards smaller `x`.
    West,
}

/// The floor, the ceiling and the light of a cell of a [`Map`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surface {
    /// An index into [`View::flats`](super::View::flats).
    pub floor: u8,
    /// Another.
    pub ceiling: u8,
    /// With [`Lighting`](super::Lighting), this darkens the cell's flats, the sprites in it and the walls
    /// that face it: from not at all at 0 to nearly black at 255.
    pub darkness: u8,
}

impl Surface {
    /// Those flats, in full light.
    pub const fn new(floor: u8, ceiling: u8) -> Self {
        Self { floor, ceiling, darkness: 0 }
    }
}

/// More than any map's width, and a power of two, so that an index is split with no division.
const STRIDE: usize = 2 * MAX_SIDE;

/// A map whose size has been checked.
pub(super) struct CheckedMap<'a, M> {
    pub map: &'a M,
    width: usize,
    height: usize,
    /// How many textures there are. Any other is replaced with 0, and noted in `error`.
    textures: usize,
    pub error: core::cell::Cell<Option<RaycastError>>,
}

impl<'a, M: Map> CheckedMap<'a, M> {
    pub fn new(map: &'a M, eye: Point, textures: usize) -> Result<Self, RaycastError> {
        let (width, height) = map.size();
        if [width, height].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(RaycastError::MapSize);
        }
        let checked = Self { map, width, height, textures, error: None.into() };
        let is_on_map = checked.contains(eye.x.wrapping_to_num(), eye.y.wrapping_to_num());
        is_on_map.then_some(checked).ok_or(RaycastError::OffTheMap)
    }

    #[inline(always)]
    pub fn contains(&self, column: usize, row: usize) -> bool {
        column < self.width && row < self.height
    }

    /// `None` beyond the edge.
    #[inline(always)]
    pub fn block(&self, column: usize, row: usize) -> Option<Block> {
        self.contains(column, row).then(|| self.map.block(column, row))
    }

    fn texture(&self, index: u16) -> u16 {
        if usize::from(index) < self.textures {
            return index;
        }
        self.error.set(Some(RaycastError::NoTexture(index)));
        0
    }
}

impl<M: Map> CellMap for CheckedMap<'_, M> {
    type Cell = Option<Block>;

    #[inline(always)]
    fn stride(&self) -> usize {
        STRIDE
    }

    #[inline(always)]
    fn cell_at(&self, index: usize) -> Option<Block> {
        self.block(index % STRIDE, index / STRIDE)
    }

    #[inline(always)]
    fn is_clear(cell: Option<Block>) -> bool {
        matches!(cell, Some(Block::Empty))
    }
}

impl<M: Map> FaceMap for CheckedMap<'_, M> {
    type Wall = [u16; 2];
    /// A door's texture, the axis through it, and its gap.
    type Part = (u16, Axis, Cells);

    #[inline(always)]
    fn filling(&self, cell: Option<Block>) -> Filling<Self::Wall, Self::Part> {
        match cell.unwrap_or(Block::Wall(0)) {
            Block::Empty => Filling::Empty,
            Block::Wall(texture) => Filling::Wall([texture; 2]),
            Block::Sided { north_south, east_west } => Filling::Wall([north_south, east_west]),
            Block::Door { gap, .. } if gap >= Cells::ONE => Filling::Empty,
            Block::Door { texture, facing, gap, .. } => {
                let axis =
                    if matches!(facing, Side::East | Side::West) { Axis::X } else { Axis::Y };
                Filling::Part((texture, axis, gap.max(Cells::ZERO)))
            }
        }
    }

    #[inline]
    fn textures(&self, dda: &Dda, own: [u16; 2]) -> WallKind {
        let [north_south, east_west] = match dda.behind(self) {
            Some(Block::Door { jamb: Some(jamb), .. }) => [jamb; 2],
            _ => own,
        };
        WallKind { north_south: self.texture(north_south), east_west: self.texture(east_west) }
    }

    #[inline]
    fn part_face(
        &self,
        dda: &Dda,
        (texture, axis, gap): Self::Part,
        eye: Vector<Fine>,
        direction: Vector<Ratio>,
        probe: &mut impl Probe,
    ) -> Option<Face> {
        let Vector { x, y } = dda.cell();
        Face::of_door([x as u8, y as u8], axis, gap, self.texture(texture), eye, direction, probe)
    }
}
