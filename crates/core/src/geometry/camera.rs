use super::{Ground, Lens, nearest, sin_cos};
use crate::error::{finite, positive};
use crate::{Column, Result, Walls};

/// The tallest column: a camera against a wall sees it this high.
const TALLEST: f64 = (1 << 24) as f64;

/// An eye on a [`Grid`](super::Grid), halfway up its walls, which are one unit high.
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

    pub(super) fn check(&self) -> Result<()> {
        finite("the camera's position", [self.position.0, self.position.1])?;
        finite("the camera's angle", [self.angle])?;
        self.lens.check()
    }
}

/// The texel at a fraction of the way across `count` of them.
pub(super) fn texel(fraction: f64, count: usize) -> usize {
    ((fraction * count as f64) as u32 as usize).min(count - 1)
}
