//! Everything that a [`Mapper`] draws.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;
use texel13_core::{
    Affine, Ground, Lens, Mapper, Mapping, Polygon, Result, Span, Sprite, Target, Vertex, Vertex3,
};

use super::{Case, Job};
use crate::inputs::{Canvas, Look, Picture, degrees, octaves};

/// Several shapes from one prepared texture, so that nothing may linger from the one before.
#[derive(Debug)]
pub struct ShapeCase {
    canvas: Canvas,
    picture: Picture,
    shapes: Vec<Figure>,
    look: Look,
}

#[derive(Clone, Debug)]
pub enum Figure {
    Affine(Affine),
    Sprite { centre: (f64, f64), degrees: f64, zoom: f64 },
    Spans(Vec<Span>),
    Flat(Vec<Vertex>),
    Projected(Vec<Vertex3>, Lens, Mapping),
    Ground(Ground),
}

pub fn cases(
    canvas: Canvas,
    figure: impl Strategy<Value = Figure>,
) -> impl Strategy<Value = ShapeCase> {
    (Picture::any(), vec(figure, 1..=3), Look::any(canvas))
        .prop_map(move |(picture, shapes, look)| ShapeCase { canvas, picture, shapes, look })
}

fn zoom() -> impl Strategy<Value = f64> {
    prop_oneof![4 => octaves(-2..=3), 2 => octaves(-5..=6), 1 => octaves(-16..=17)]
}

/// A 16.16 start or step: often on or right beside a whole texel, where carries go wrong.
fn fixed() -> impl Strategy<Value = i64> {
    let signed = (zoom(), any::<bool>())
        .prop_map(|(zoom, negative)| (if negative { -65_536.0 } else { 65_536.0 } / zoom) as i64);
    let whole = (-4..=4i64, -1..=1i64).prop_map(|(texels, off)| texels * Affine::ONE + off);
    prop_oneof![8 => signed, 3 => whole, 1 => any::<i64>()]
}

fn start() -> impl Strategy<Value = i64> {
    prop_oneof![fixed(), any::<i64>()]
}

pub fn affine() -> impl Strategy<Value = Figure> {
    let turned = (degrees(), zoom())
        .prop_map(|(degrees, zoom)| Affine::rotozoom(degrees, zoom).expect("the zoom is not 0"));
    let sheared = (fixed(), fixed(), fixed(), fixed()).prop_map(|(ux, vx, uy, vy)| Affine {
        u: 0,
        v: 0,
        ux,
        vx,
        uy,
        vy,
    });
    (prop_oneof![2 => turned, 1 => sheared], start(), start())
        .prop_map(|(map, u, v)| Figure::Affine(Affine { u, v, ..map }))
}

pub fn sprite(canvas: Canvas) -> impl Strategy<Value = Figure> {
    (canvas.point(), degrees(), zoom()).prop_map(|(centre, degrees, zoom)| Figure::Sprite {
        centre,
        degrees,
        zoom,
    })
}

pub fn spans(canvas: Canvas) -> impl Strategy<Value = Figure> {
    let length = prop_oneof![3 => 0..=2 * canvas.width as u32, 1 => any::<u32>()];
    let span = (canvas.point(), length, start(), start(), fixed(), fixed()).prop_map(
        |((x, y), length, u, v, ux, vx)| Span { x: x as i32, y: y as i32, length, u, v, ux, vx },
    );
    vec(span, 1..12).prop_map(Figure::Spans)
}

pub fn polygon(canvas: Canvas) -> impl Strategy<Value = Figure> {
    let size = canvas.width.max(canvas.height) as f64;
    let flat =
        (disc(), canvas.point(), octaves(-3..=3)).prop_map(move |(corners, (left, top), scale)| {
            let vertex = |[x, y, u, v]: [f64; 4]| {
                Vertex::new(left + x * size * scale, top + y * size * scale, u, v)
            };
            Figure::Flat(corners.into_iter().map(vertex).collect())
        });
    let mapping = prop_oneof![3 => Just(Mapping::Perspective), 1 => Just(Mapping::Affine)];
    let tilt = (-2.0..2.0, -2.0..2.0);
    let projected = (disc(), tilt, 0.2..3.0, lens(canvas), mapping).prop_map(
        |(corners, (across, down), distance, lens, mapping)| {
            let vertex = |[x, y, u, v]: [f64; 4]| {
                Vertex3::new([x, y, distance + across * x + down * y], u, v)
            };
            Figure::Projected(corners.into_iter().map(vertex).collect(), lens, mapping)
        },
    );
    prop_oneof![flat, projected]
}

/// The `x`, `y`, `u` and `v` of corners on the unit circle, in either winding.
fn disc() -> impl Strategy<Value = Vec<[f64; 4]>> {
    (vec(0.0..1.0, 3..=7), any::<bool>(), 0.0..TAU, octaves(1..=11)).prop_map(
        |(places, mirrored, turn, texels)| {
            let step = if mirrored { -TAU } else { TAU } / places.len() as f64;
            let corner = |(sector, place): (usize, &f64)| {
                let angle = (sector as f64 + place) * step;
                [
                    angle.cos(),
                    angle.sin(),
                    texels * (angle + turn).cos(),
                    texels * (angle + turn).sin(),
                ]
            };
            places.iter().enumerate().map(corner).collect()
        },
    )
}

fn lens(canvas: Canvas) -> impl Strategy<Value = Lens> {
    let size = canvas.width.max(canvas.height) as f64;
    (canvas.point(), 0.3..2.0).prop_map(move |(centre, focal)| Lens {
        centre,
        focal: (focal * size, focal * size),
        near: 0.05,
    })
}

pub fn ground(canvas: Canvas) -> impl Strategy<Value = Figure> {
    let drop = prop_oneof![0.05..2.0, -2.0..-0.05];
    (lens(canvas), drop, (-1e4..1e4, -1e4..1e4), degrees(), octaves(0..=9)).prop_map(
        |(lens, drop, origin, degrees, texels)| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let (forward, right) = ((texels * cos, texels * sin), (-texels * sin, texels * cos));
            Figure::Ground(Ground { lens, drop, origin, forward, right })
        },
    )
}

impl Figure {
    fn draw(&self, mapper: &Mapper, target: Target) -> Result<()> {
        match self {
            Self::Affine(map) => mapper.draw(target, map),
            &Self::Sprite { centre, degrees, zoom } => {
                mapper.draw(target, &Sprite::centred(mapper.texture(), centre, degrees, zoom)?)
            }
            Self::Spans(spans) => mapper.draw(target, &spans[..]),
            Self::Flat(corners) => mapper.draw(target, &Polygon::flat(corners)?),
            Self::Projected(corners, lens, mapping) => {
                mapper.draw(target, &Polygon::projected(corners, lens, *mapping)?)
            }
            Self::Ground(ground) => mapper.draw(target, ground),
        }
    }
}

impl Case for ShapeCase {
    fn job(&self) -> Result<Job<'_>> {
        let texture = self.picture.texture(self.look.transparent)?;
        Ok(Box::new(move |backend| {
            let mapper = Mapper::new(backend, &texture);
            let draw =
                |shape: &Figure| self.canvas.draw(|frame| shape.draw(&mapper, self.look.on(frame)));
            self.shapes.iter().map(draw).collect()
        }))
    }
}
