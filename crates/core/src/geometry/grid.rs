use super::Camera;
use super::camera::texel;
use crate::error::exact_length;
use crate::image::check_size;
use crate::{Column, Result, Walls};

/// Where a ray meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The wall's column and row on the map.
    pub cell: (usize, usize),
    /// What the map holds there: never 0.
    pub value: u8,
    /// How far the ray went, in lengths of its direction.
    pub depth: f64,
    /// How far along the wall's face, from 0 at its left to 1 at its right, as the viewer sees it.
    pub along: f64,
}

/// A map of square cells, as in Wolfenstein 3D. Cell 0 is open, and cell `n` is a block with wall
/// texture `n − 1`.
///
/// ```
/// # use texel13_core::{Camera, Column, Frame, Grid, Lens, Texture, Walls};
/// # let backend = texel13_core::seam::Plain;
/// let walls = Walls::new(&backend, &[Texture::from_fn(64, 64, |x, y| (x ^ y) as u8)?]);
/// let grid = Grid::new(3, 1, vec![0, 0, 1])?;
/// let camera = Camera { position: (0.5, 0.5), angle: 0.0, lens: Lens::new(320, 200, 66.0)? };
/// let mut columns = vec![Column::default(); 320];
/// grid.cast(&camera, &walls, &mut columns)?;
/// walls.draw(&mut Frame::new(320, 200)?, 0, &columns)?;
/// assert_eq!(columns[160].depth, 1.5);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    cells: Vec<u8>,
    width: usize,
    height: usize,
}

impl Grid {
    /// A map from its rows, top first.
    pub fn new(width: usize, height: usize, cells: Vec<u8>) -> Result<Self> {
        check_size(width, height)?;
        exact_length("the map", cells.len(), width * height)?;
        Ok(Self { cells, width, height })
    }

    /// The cell that holds a point. Everything off the map is open.
    pub fn at(&self, (x, y): (f64, f64)) -> u8 {
        let inside =
            (0.0..self.width as f64).contains(&x) && (0.0..self.height as f64).contains(&y);
        if inside { self.cells[y as usize * self.width + x as usize] } else { 0 }
    }

    /// The cells, row by row, to open and close them.
    pub fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// Casts a ray for each screen column. One that meets no wall gets height 0 and infinite depth.
    pub fn cast(&self, camera: &Camera, walls: &Walls, columns: &mut [Column]) -> Result<()> {
        camera.check()?;
        for (column, ray) in columns.iter_mut().zip(camera.rays()) {
            *column = match self.ray(camera.position, ray) {
                None => Column { depth: f64::INFINITY, ..Column::default() },
                Some(hit) => {
                    let texture = usize::from(hit.value - 1);
                    camera.column(
                        texture,
                        texel(hit.along, walls.texture_size(texture)?.0),
                        hit.depth,
                    )
                }
            };
        }
        Ok(())
    }

    /// The first wall that a ray enters. It may start off the map, or in a wall, which it leaves
    /// unseen.
    #[inline]
    pub fn ray(&self, origin: (f64, f64), direction: (f64, f64)) -> Option<Hit> {
        let mut x = Lines::new(origin.0, direction.0, self.width)?;
        let mut y = Lines::new(origin.1, direction.1, self.height)?;
        loop {
            let crosses_x = x.next < y.next;
            let depth = if crosses_x { x.cross() } else { y.cross() }?;
            let cell = (x.cell as usize, y.cell as usize);
            if cell.0 >= self.width || cell.1 >= self.height {
                continue;
            }
            if let value @ 1.. = self.cells[cell.1 * self.width + cell.0] {
                let (along, mirrored) = match crosses_x {
                    true => (y.offset(depth), direction.0 < 0.0),
                    false => (x.offset(depth), direction.1 > 0.0),
                };
                return Some(Hit {
                    cell,
                    value,
                    depth,
                    along: if mirrored { 1.0 - along } else { along },
                });
            }
        }
    }
}

/// A ray's progress through the grid lines of one axis.
struct Lines {
    origin: f64,
    direction: f64,
    inverse: f64,
    /// The current cell; -1 or `count` for anywhere off the map.
    cell: i32,
    count: i32,
    step: i32,
    /// The depth at which the ray leaves that cell.
    next: f64,
}

impl Lines {
    /// `None` if the ray never comes over the map.
    #[inline]
    fn new(origin: f64, direction: f64, count: usize) -> Option<Self> {
        let cell = if origin < 0.0 { -1 } else { origin.min(count as f64) as i32 };
        let step = if direction < 0.0 { -1 } else { 1 };
        let mut lines = Self {
            origin,
            direction,
            inverse: 1.0 / direction,
            cell,
            count: count as i32,
            step,
            next: 0.0,
        };
        lines.aim();
        (origin.is_finite() && direction.is_finite() && !lines.has_left()).then_some(lines)
    }

    #[inline]
    fn aim(&mut self) {
        let line = f64::from(self.cell + self.step.max(0));
        self.next = if self.inverse.is_finite() {
            (line - self.origin) * self.inverse
        } else {
            f64::INFINITY
        };
    }

    #[inline]
    fn has_left(&self) -> bool {
        self.cell == if self.step < 0 { -1 } else { self.count }
    }

    /// Enters the next cell and gives the depth, unless the ray is done with the map.
    #[inline]
    fn cross(&mut self) -> Option<f64> {
        let depth = self.next.abs();
        self.cell += self.step;
        self.aim();
        (depth.is_finite() && !self.has_left()).then_some(depth)
    }

    /// How far into the current cell the ray is at `depth`.
    #[inline]
    fn offset(&self, depth: f64) -> f64 {
        (self.origin + depth * self.direction - f64::from(self.cell)).clamp(0.0, 1.0)
    }
}
