use super::{Ground, Lens, nearest, sin_cos};
use crate::error::{exact_length, finite, positive};
use crate::image::check_size;
use crate::{Column, Result, Walls};

/// The tallest column: a camera against a wall sees it this high.
const TALLEST: f64 = (1 << 24) as f64;

/// An eye on a [`Grid`], halfway up its walls, which are one unit high.
///
/// ```
/// # use texel13_core::{Camera, Column, Frame, Lens, Texture, Walls};
/// # let backend = texel13_core::seam::Plain;
/// let walls = Walls::new(&backend, &[Texture::new(1, 1, [9])?]);
/// let camera = Camera { position: (0.5, 0.5), angle: 0.0, lens: Lens::new(8, 8, 90.0)? };
/// // A wall one unit ahead fills the left half of the view, and a sprite stands behind it.
/// let mut scene = [Column::default(); 8];
/// scene[..4].fill(camera.column(0, 0, 1.0));
/// let (mut frame, mut sprite) = (Frame::new(8, 8)?, Vec::new());
/// let left = camera.billboard(&walls, 0, (2.5, 0.5), 2.0, &scene, &mut sprite)?;
/// walls.draw(&mut frame, left, &sprite)?;
/// assert_eq!(frame.view().row(3), [0, 0, 0, 0, 9, 9, 0, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it stands, in cells from the map's top left corner.
    pub position: (f64, f64),
    /// Where it looks, in degrees: 0 is along a row of the map, 90 is down a column.
    pub angle: f64,
    /// The projection, with the horizon.
    pub lens: Lens,
}

impl Camera {
    /// One unit straight ahead, on the map.
    pub fn forward(&self) -> (f64, f64) {
        let (sin, cos) = sin_cos(self.angle);
        (cos, sin)
    }

    /// How far ahead a point of the map lies. Sprites are drawn in falling order of this.
    pub fn depth(&self, (x, y): (f64, f64)) -> f64 {
        let (cos, sin) = self.forward();
        (x - self.position.0) * cos + (y - self.position.1) * sin
    }

    /// The ray through each screen column from the left. Each reaches one unit ahead, so distances
    /// along it are depths and walls show no fish-eye.
    pub fn rays(&self) -> impl Iterator<Item = (f64, f64)> + use<> {
        let ((cos, sin), lens) = (self.forward(), self.lens);
        (0..).map(move |x| lens.slope(x)).map(move |slope| (cos - slope * sin, sin + slope * cos))
    }

    /// The column that shows column `u` of `texture` on a wall `depth` ahead.
    pub fn column(&self, texture: usize, u: usize, depth: f64) -> Column {
        self.standing(1.0, depth, texture, u)
    }

    /// The floor, with a texture of this width and height on each cell.
    pub fn floor(&self, texels: (usize, usize)) -> Ground {
        let on_texture = |(x, y): (f64, f64)| (x * texels.0 as f64, y * texels.1 as f64);
        let (cos, sin) = self.forward();
        let [origin, forward, right] = [self.position, (cos, sin), (-sin, cos)].map(on_texture);
        Ground { lens: self.lens, drop: 0.5, origin, forward, right }
    }

    /// The ceiling, with a texture of this width and height on each cell.
    pub fn ceiling(&self, texels: (usize, usize)) -> Ground {
        Ground { drop: -0.5, ..self.floor(texels) }
    }

    /// Replaces `sprite` by the columns of a picture that stands on the floor at `position`, faces
    /// the camera and is `size` wide and high. Those behind the `scene`'s columns are left empty.
    /// Returns the screen column of the first, for [`Walls::draw`].
    pub fn billboard(
        &self,
        walls: &Walls,
        texture: usize,
        position: (f64, f64),
        size: f64,
        scene: &[Column],
        sprite: &mut Vec<Column>,
    ) -> Result<i32> {
        self.check()?;
        finite("the sprite's position", [position.0, position.1])?;
        positive("the sprite's size", size)?;
        let (texels, _) = walls.texture_size(texture)?;
        let ((cos, sin), x, y) =
            (self.forward(), position.0 - self.position.0, position.1 - self.position.1);
        let depth = x * cos + y * sin;
        sprite.clear();
        if !(depth.is_finite() && depth >= self.lens.near) {
            return Ok(0);
        }
        let unit = self.lens.focal.0 / depth;
        let (left, width) =
            (self.lens.centre.0 + (y * cos - x * sin - size / 2.0) * unit, size * unit);
        let [first, end] =
            [left, left + width].map(|edge| ((edge - 0.5).ceil() as usize).min(scene.len()));
        let column = self.standing(size, depth, texture, 0);
        sprite.extend((first..end).map(|x| match scene[x] {
            wall if wall.height > 0 && wall.depth < depth => Column::default(),
            _ => Column { u: texel((x as f64 + 0.5 - left) / width, texels), ..column },
        }));
        Ok(first as i32)
    }

    /// The column of something `size` high that stands on the floor.
    fn standing(&self, size: f64, depth: f64, texture: usize, u: usize) -> Column {
        let unit = (self.lens.focal.1 / depth.abs()).min(TALLEST);
        let height = nearest((size * unit).min(TALLEST));
        let middle = self.lens.centre.1 + (1.0 - size) * unit / 2.0;
        let top = nearest(middle - height as f64 / 2.0).clamp(i32::MIN.into(), i32::MAX.into());
        Column { texture, u, top: top as i32, height: height as u32, depth }
    }

    fn check(&self) -> Result<()> {
        finite("the camera's position", [self.position.0, self.position.1])?;
        finite("the camera's angle", [self.angle])?;
        self.lens.check()
    }
}

/// The texel at a fraction of the way across `count` of them.
fn texel(fraction: f64, count: usize) -> usize {
    ((fraction * count as f64) as u32 as usize).min(count - 1)
}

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
