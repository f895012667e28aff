use smallvec::SmallVec;

use super::affine::{MAX_TEXELS, check_texels};
use super::limits::Limits;
use super::triangle::{Corner, SUBPIXEL_BITS, Triangle};
use super::{Area, Cut, Lens, Piece, Rect};
use crate::error::finite;
use crate::{Error, Result, Texture};

/// Polygons are cut off this many pixels from the origin, so that edges fit 64-bit integers.
const GUARD_BAND: f64 = (1u64 << 40) as f64;

/// A corner of a flat polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Pixels from the frame's left edge. The first pixel's centre is at 0.5.
    pub x: f64,
    /// Pixels from the frame's top edge.
    pub y: f64,
    /// Texels from the texture's left edge.
    pub u: f64,
    /// Texels from the texture's top edge.
    pub v: f64,
}

impl Vertex {
    /// The point `(x, y)` of the frame, showing the point `(u, v)` of the texture.
    pub const fn new(x: f64, y: f64, u: f64, v: f64) -> Self {
        Self { x, y, u, v }
    }
}

/// A corner of a polygon in front of a [`Lens`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex3 {
    /// Units to the right of the eye.
    pub x: f64,
    /// Units below the eye.
    pub y: f64,
    /// Units ahead of the eye.
    pub z: f64,
    /// Texels from the texture's left edge.
    pub u: f64,
    /// Texels from the texture's top edge.
    pub v: f64,
}

impl Vertex3 {
    /// The point `(x, y, z)`, showing the point `(u, v)` of the texture.
    pub const fn new([x, y, z]: [f64; 3], u: f64, v: f64) -> Self {
        Self { x, y, z, u, v }
    }
}

/// How a texture is spread between a polygon's projected corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mapping {
    /// Within a texel of the true projection.
    #[default]
    Perspective,
    /// Evenly across the screen, so that large surfaces warp.
    Affine,
}

/// A triangle or convex polygon, in either winding. Polygons that share an edge leave no gap and
/// draw no pixel twice.
///
/// ```
/// # use texel13_core::{Frame, Mapper, Polygon, Texture, Vertex};
/// # let backend = texel13_core::seam::Plain;
/// let corners = [(0.0, 0.0), (2.0, 0.0), (2.0, 2.0)].map(|(x, y)| Vertex::new(x, y, x, y));
/// let mut frame = Frame::new(2, 2)?;
/// Mapper::new(&backend, &Texture::new(2, 2, [1, 2, 3, 4])?).draw(&mut frame, &Polygon::flat(&corners)?)?;
/// assert_eq!(frame.pixels(), [1, 2, 0, 4]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Polygon {
    corners: SmallVec<[Corner; 5]>,
    limits: Limits,
    /// `None` for a flat polygon, which has no depth.
    mapping: Option<Mapping>,
}

/// `x`, `y`, depth, `u` and `v`, in whichever form is linear along an edge.
type Point = [f64; 5];
type Outline = SmallVec<[Point; 5]>;

impl Polygon {
    /// A polygon on the screen, mapped affinely.
    pub fn flat(vertices: &[Vertex]) -> Result<Self> {
        let outline: Outline = vertices.iter().map(|at| [at.x, at.y, 1.0, at.u, at.v]).collect();
        let limits = check(&outline)?;
        Self::on_screen(outline, vertices.len(), limits, None)
    }

    /// A polygon in space, clipped to the lens's near plane and projected.
    pub fn projected(vertices: &[Vertex3], lens: &Lens, mapping: Mapping) -> Result<Self> {
        lens.check()?;
        let mut outline: Outline =
            vertices.iter().map(|at| [at.x, at.y, at.z, at.u, at.v]).collect();
        let limits = check(&outline)?;
        clip(&mut outline, 2, lens.near, 1.0);
        for point in &mut outline {
            let [x, y, z, u, v] = *point;
            let place = |centre: f64, focal: f64, value: f64| {
                (centre + focal * (value / z)).clamp(-1e300, 1e300)
            };
            let scale = if mapping == Mapping::Perspective { 1.0 / z } else { 1.0 };
            let (x, y) =
                (place(lens.centre.0, lens.focal.0, x), place(lens.centre.1, lens.focal.1, y));
            *point = [x, y, 1.0 / z, u * scale, v * scale];
        }
        Self::on_screen(outline, vertices.len(), limits, Some(mapping))
    }

    fn on_screen(
        mut outline: Outline,
        vertices: usize,
        limits: Limits,
        mapping: Option<Mapping>,
    ) -> Result<Self> {
        if outline.iter().any(|point| point[0].abs().max(point[1].abs()) > GUARD_BAND) {
            for (axis, side) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
                clip(&mut outline, axis, -side * GUARD_BAND, side);
            }
        }
        // A triangle is convex, whatever rounding did to it while it was clipped.
        if vertices > 3 && outline.len() > 3 && !is_convex(&outline) {
            return Err(Error::NotConvex);
        }
        let mut corners: SmallVec<_> = outline.iter().map(Corner::snapped).collect();
        if corners.len() > 3 && fan_folds(&corners) {
            // Snapping has dented a straight edge. A fan from the middle still lies flat.
            let mean = |i: usize| outline.iter().map(|at| at[i] / outline.len() as f64).sum();
            corners.push(corners[0]);
            corners.insert(0, Corner::snapped(&std::array::from_fn(mean)));
        }
        Ok(Self { corners, limits, mapping })
    }
}

impl Cut for Polygon {
    fn bounds(&self, _texture: &Texture) -> Rect {
        let pixels = self
            .corners
            .iter()
            .map(|corner| [corner.x >> SUBPIXEL_BITS, corner.y >> SUBPIXEL_BITS]);
        let (low, high) = pixels.fold(([i64::MAX; 2], [i64::MIN; 2]), |(low, high), [x, y]| {
            ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)])
        });
        Rect::spanning(low, high)
    }

    fn pieces(&self, clip: &Area, _texture: &Texture, mut emit: impl FnMut(Piece)) {
        let Some((hub, rim)) = self.corners.split_first() else { return };
        for edge in rim.windows(2) {
            if let Some(triangle) =
                Triangle::new([hub, &edge[0], &edge[1]], &self.limits, self.mapping)
            {
                triangle.pieces(clip, &mut emit);
            }
        }
    }
}

/// Checks a caller's vertices, and finds the limits of their texture coordinates.
fn check(outline: &[Point]) -> Result<Limits> {
    let (mut low, mut high) = ([MAX_TEXELS; 2], [-MAX_TEXELS; 2]);
    for point in outline {
        finite("a vertex's position", [point[0], point[1], point[2]])?;
        for (axis, &texels) in point[3..].iter().enumerate() {
            check_texels("a vertex's texture coordinate", texels)?;
            (low[axis], high[axis]) = (low[axis].min(texels), high[axis].max(texels));
        }
    }
    Ok(Limits::new(low, high))
}

/// Keeps the part of the outline that is above `bound` on an axis, or below it if `side` is -1.
fn clip(outline: &mut Outline, axis: usize, bound: f64, side: f64) {
    let keeps = |point: &Point| point[axis] * side >= bound * side;
    if outline.iter().all(keeps) {
        return;
    }
    let mut kept = Outline::new();
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        if keeps(from) {
            kept.push(*from);
        }
        if keeps(from) != keeps(to) {
            // Always from the inside out, so that both polygons at an edge get the same point.
            let (inner, outer) = if keeps(from) { (from, to) } else { (to, from) };
            let half_gap = |from: f64, to: f64| to / 2.0 - from / 2.0;
            let share = half_gap(inner[axis], bound) / half_gap(inner[axis], outer[axis]);
            let mut crossing: Point = std::array::from_fn(|i| {
                let half = share * half_gap(inner[i], outer[i]);
                inner[i] + half + half
            });
            crossing[axis] = bound;
            kept.push(crossing);
        }
    }
    *outline = kept;
}

/// Whether the triangles that fan out from the first corner overlap.
fn fan_folds(corners: &[Corner]) -> bool {
    let spoke = |to: &Corner| [to.x - corners[0].x, to.y - corners[0].y].map(i128::from);
    let turns = corners[1..].windows(2).map(|edge| {
        let (a, b) = (spoke(&edge[0]), spoke(&edge[1]));
        a[0] * b[1] - a[1] * b[0]
    });
    turns.clone().any(i128::is_positive) && turns.clone().any(i128::is_negative)
}

/// Whether every corner turns the same way, once around, but for dents too small to see.
fn is_convex(outline: &[Point]) -> bool {
    let count = outline.len();
    let between =
        |from: usize, to: usize| [0, 1].map(|axis| outline[to % count][axis] - outline[from][axis]);
    let mut turns = [false; 2];
    // The corners' own turns find dents. Those of the fan from the first corner find stars.
    let corners = (0..count).map(|i| (between(i, i + 1), between(i, i + 2)));
    for (a, b) in corners.chain((1..count - 1).map(|i| (between(0, i), between(0, i + 1)))) {
        let (area, size) =
            (a[0] * b[1] - a[1] * b[0], a[0].abs() + a[1].abs() + b[0].abs() + b[1].abs());
        turns[usize::from(area > 0.0)] |= area.abs() > size * (1.0 / 128.0 + size * 1e-6);
    }
    turns != [true; 2]
}
