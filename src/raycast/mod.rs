//! The engine's raycaster, for a grid, art and game logic of your own. It needs no pack and no heap.
//!
//! Implement [`Map`] for your grid. Then [`cast`] follows one ray in it, and a [`Raycaster`] draws a
//! [`View`] of it on a [`Screen`](crate::Screen). Nothing is kept between frames, so the map, the
//! textures and the sprites may all change at any time.
//!
//! Lengths are in cells. `x` grows eastward and `y` southward, and an [`Angle`](crate::Angle) turns
//! counter-clockwise from east. Walls are one cell tall, and the eye is at half their height.
//!
//! ```
//! use mode13::raycast::{Block, Map, Raycaster, Texture, View};
//! use mode13::{Angle, Point, Pose, Vga};
//!
//! struct Room([&'static [u8; 5]; 3]);
//!
//! impl Map for Room {
//!     fn size(&self) -> (usize, usize) {
//!         (5, 3)
//!     }
//!
//!     fn block(&self, column: usize, row: usize) -> Block {
//!         if self.0[row][column] == b'#' { Block::Wall(0) } else { Block::Empty }
//!     }
//! }
//!
//! let room = Room([b"#####", b"#...#", b"#####"]);
//! let textures = [Texture::from_fn(|x, y| 112 + ((x ^ y) / 4) as u8)];
//! let eye = Pose { position: Point::centre_of(1, 1), facing: Angle::ZERO };
//!
//! let mut memory = [0; Raycaster::MEMORY];
//! let mut raycaster = Raycaster::new(&mut memory);
//! let mut vga = Vga::new();
//! raycaster.draw(&room, &View::new(eye, &textures), &mut vga)?;
//!
//! assert!((112..128).contains(&vga.memory()[100][160]));
//! assert_eq!(raycaster.depths().nth(160).unwrap().round_to_zero(), 2);
//! # Ok::<(), mode13::raycast::RaycastError>(())
//! ```

mod art;
mod draw;
mod error;
mod hit;
mod map;
pub(crate) mod pixels;
mod view;

pub use art::{Flat, SpriteImage, Texture};
pub use draw::Raycaster;
pub use error::RaycastError;
pub use hit::{Hit, cast};
pub use map::{Block, Map, Side, Surface};
pub use mode13_palette::ShadeTables;
pub use view::{Lighting, Sprite, View};
