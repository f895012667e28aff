use proptest::collection::vec;
use proptest::prelude::*;
use texel13_core::{MAX_SIDE, Offset, Polar, Remap, Result, Table};

use super::{Case, Job, tables};
use crate::inputs::{Canvas, Look, Picture, octaves, seed};

/// Several frames from one prepared table, so that nothing may linger from the one before.
#[derive(Debug)]
pub struct RemapCase {
    canvas: Canvas,
    table_size: (usize, usize),
    field: Field,
    frames: Vec<Shot>,
}

#[derive(Debug)]
struct Shot {
    offset: Offset,
    window: (i32, i32),
    /// A new texture; the first frame without one shows a default.
    picture: Option<Picture>,
    look: Look,
}

/// What a table holds.
#[derive(Clone, Debug)]
enum Field {
    Polar(Polar),
    /// A bent plane that moves about `scale` texels a pixel. Of every 256 squares with a side of
    /// `patch` pixels, `scattered` hold noise instead.
    Warp {
        scale: (f64, f64),
        patch: usize,
        scattered: u16,
        seed: u64,
    },
}

pub fn cases(canvas: Canvas) -> impl Strategy<Value = RemapCase> {
    let margin = || prop_oneof![3 => 0..20usize, 1 => 0..150usize];
    prop_oneof![Just((0, 0)), (margin(), margin())].prop_flat_map(move |(right, below)| {
        let table_size @ (width, height) =
            ((canvas.width + right).min(MAX_SIDE), (canvas.height + below).min(MAX_SIDE));
        let offset = any::<(u8, u8)>().prop_map(|(row, column)| Offset { row, column });
        let window = (0..=(width - canvas.width) as i32, 0..=(height - canvas.height) as i32);
        let picture = prop_oneof![3 => Picture::sized(Just((256, 256))), 1 => Picture::any()];
        let shot = (offset, window, proptest::option::of(picture), Look::any(canvas))
            .prop_map(|(offset, window, picture, look)| Shot { offset, window, picture, look });
        (field(width, height), vec(shot, 1..=3)).prop_map(move |(field, frames)| RemapCase {
            canvas,
            table_size,
            field,
            frames,
        })
    })
}

fn field(width: usize, height: usize) -> impl Strategy<Value = Field> {
    let alike = octaves(-7..=4).prop_map(|scale| (scale, scale));
    let scale = prop_oneof![3 => alike, 1 => (octaves(-10..=6), octaves(-10..=6))];
    let scattered = prop_oneof![4 => Just(0), 2 => 1..8u16, 2 => 0..256u16, 1 => Just(256)];
    let patch = prop_oneof![Just(1), 1..40usize];
    let warp = (scale, patch, scattered, seed())
        .prop_map(|(scale, patch, scattered, seed)| Field::Warp { scale, patch, scattered, seed });
    prop_oneof![2 => tables::cases(width, height).prop_map(Field::Polar), 3 => warp]
}

impl Field {
    fn table(&self, (width, height): (usize, usize)) -> Result<Table> {
        let (scale, patch, scattered, seed) = match *self {
            Self::Polar(polar) => return Ok(polar.table()),
            Self::Warp { scale, patch, scattered, seed } => (scale, patch, scattered, seed),
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let mut surface = |scale: f64| {
            let [start, across, down, twist] = [(); 4].map(|()| 2.0 * random.f64() - 1.0);
            let twist = twist / width.max(height) as f64;
            move |x: f64, y: f64| {
                (256.0 * start + scale * (across * x + down * y + twist * x * y)) as i64 as u8
            }
        };
        let (row, column) = (surface(scale.0), surface(scale.1));
        Table::from_fn(width, height, |x, y| {
            let square = (y / patch * width + x / patch) as u64;
            match fastrand::Rng::with_seed(seed ^ square).u16(0..256) < scattered {
                true => (random.u8(..), random.u8(..)),
                false => (row(x as f64, y as f64), column(x as f64, y as f64)),
            }
        })
    }
}

impl Case for RemapCase {
    fn job(&self) -> Result<Job<'_>> {
        let table = self.field.table(self.table_size)?;
        let first = Picture { width: 256, height: 256, seed: 3 };
        let first = first.texture(self.frames[0].look.transparent)?;
        let texture =
            |shot: &Shot| shot.picture.map(|picture| picture.texture(shot.look.transparent));
        let textures: Vec<_> =
            self.frames.iter().map(|shot| texture(shot).transpose()).collect::<Result<_>>()?;
        Ok(Box::new(move |backend| {
            // A backend's own table must also keep the distances that fog needs.
            let table = match &self.field {
                Field::Polar(polar) if self.frames[0].look.has_fog() => &backend.table(polar),
                _ => &table,
            };
            let mut remap = Remap::new(backend, table, &first);
            let draw = |(shot, texture): (&Shot, &Option<_>)| {
                if let Some(texture) = texture {
                    remap.set_texture(texture);
                }
                self.canvas
                    .draw(|frame| remap.draw_window(shot.look.on(frame), shot.offset, shot.window))
            };
            self.frames.iter().zip(&textures).map(draw).collect()
        }))
    }
}
