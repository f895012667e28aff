use proptest::collection::vec;
use proptest::prelude::*;
use texel13_core::{Column, Result, Walls};

use super::{Case, Job};
use crate::inputs::{Canvas, Look, Picture, octaves, seed};

#[derive(Debug)]
pub struct WallsCase {
    canvas: Canvas,
    pictures: Vec<Picture>,
    left: i32,
    /// Repeated until there are as many columns as the canvas has.
    faces: Vec<Face>,
    look: Look,
}

/// Neighbouring columns of one texture, whose height changes evenly.
#[derive(Clone, Copy, Debug)]
struct Face {
    columns: usize,
    heights: (f64, f64),
    /// The screen row of the horizon, as a share of the frame's height.
    horizon: f64,
    /// The share of each column that is above the horizon.
    above: f64,
    texels_per_column: f64,
    /// Whether each column takes any of those heights, and any texture, as no raycaster's would.
    ragged: bool,
    seed: u64,
}

pub fn cases(canvas: Canvas) -> impl Strategy<Value = WallsCase> {
    let left = prop_oneof![3 => Just(0), 1 => -70..canvas.width as i32];
    let tall = Picture::sized((1..=20usize, 1..=600usize));
    let picture = prop_oneof![2 => Picture::sized(Just((64, 64))), 1 => tall, 2 => Picture::any()];
    (vec(picture, 1..=3), left, vec(face(canvas.height as f64), 1..=6), Look::any(canvas)).prop_map(
        move |(pictures, left, faces, look)| WallsCase { canvas, pictures, left, faces, look },
    )
}

fn face(rows: f64) -> impl Strategy<Value = Face> {
    let edges =
        vec![0.0, 1.0, 32_767.0, 32_768.0, 65_535.0, 65_536.0, 16_777_216.0, u32::MAX.into()];
    let height = prop_oneof![
        6 => octaves(-3..=3).prop_map(move |share| share * rows),
        2 => octaves(0..=13),
        2 => octaves(12..=32),
        1 => proptest::sample::select(edges),
    ];
    let heights =
        (height, prop_oneof![1 => Just(1.0), 3 => 0.5..1.0, 1 => 0.0..1.0], any::<bool>())
            .prop_map(
                |(near, share, rising)| {
                    if rising { (near * share, near) } else { (near, near * share) }
                },
            );
    let place = prop_oneof![Just((0.5, 0.5)), (0.0..1.0, 0.0..1.0), (0.0..1.0, Just(1.0))];
    let columns = prop_oneof![1..10usize, 1..100usize, 64..400usize];
    (columns, heights, place, octaves(-6..=3), proptest::bool::weighted(0.2), seed()).prop_map(
        |(columns, heights, (horizon, above), texels_per_column, ragged, seed)| Face {
            columns,
            heights,
            horizon,
            above,
            texels_per_column,
            ragged,
            seed,
        },
    )
}

impl Face {
    fn columns(self, pictures: &[Picture], rows: f64) -> impl Iterator<Item = Column> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let (texture, first) = (random.usize(..pictures.len()), random.usize(..1 << 14));
        (0..self.columns).map(move |x| {
            let (along, texture) = match self.ragged {
                true => (random.f64(), random.usize(..pictures.len())),
                false => (x as f64 / self.columns as f64, texture),
            };
            let height = self.heights.0 + (self.heights.1 - self.heights.0) * along;
            Column {
                texture,
                u: (first + (x as f64 * self.texels_per_column) as usize) % pictures[texture].width,
                top: (self.horizon * rows - self.above * height) as i32,
                height: height as u32,
                depth: 8.0 * rows / height.max(1.0),
            }
        })
    }
}

impl Case for WallsCase {
    fn job(&self) -> Result<Job<'_>> {
        let textures = self.pictures.iter().map(|picture| picture.texture(self.look.transparent));
        let textures: Vec<_> = textures.collect::<Result<_>>()?;
        let columns = |face: &Face| face.columns(&self.pictures, self.canvas.height as f64);
        let columns: Vec<_> =
            self.faces.iter().cycle().flat_map(columns).take(self.canvas.width).collect();
        Ok(Box::new(move |backend| {
            let walls = Walls::new(backend, &textures);
            Ok(vec![
                self.canvas.draw(|frame| walls.draw(self.look.on(frame), self.left, &columns))?,
            ])
        }))
    }
}
