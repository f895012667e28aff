use texel13_core::{
    Backend, Frame, Lens, LightTable, Mapper, Mapping, Polygon, Result, Style, Vertex3,
};

use crate::animation::Painter;
use crate::motion::{phase, sin_cos};
use crate::{Options, art};

type Vector = [f64; 3];

const PERIOD: u64 = 768;
/// From the eye to the cube's middle, in half edges: near enough for affine faces to warp.
const DISTANCE: f64 = 3.6;
/// The unit vector toward the lamp: above the eye, and to its left.
const LAMP: Vector = [-2.0 / 7.0, -3.0 / 7.0, -6.0 / 7.0];
/// Each face's outward normal, and the directions of its texture's rows and columns.
const FACES: [[Vector; 3]; 6] = [
    [[0.0, 0.0, -1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
    [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]],
    [[0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
    [[-1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
    [[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, -1.0]],
    [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
];

pub struct Cube {
    mapper: Mapper,
    mapping: Mapping,
    light: LightTable,
    shading: Shading,
    background: u8,
}

enum Shading {
    /// A user's palette may have no darker shades, so it is lit only on request.
    None,
    Lamp,
    Fog,
}

impl Cube {
    pub fn new(backend: &dyn Backend, options: &Options) -> Result<Self> {
        Ok(Self {
            mapper: Mapper::new(backend, &options.texture_or(art::inlay)),
            mapping: if options.affine { Mapping::Affine } else { Mapping::Perspective },
            light: options.light()?,
            shading: match (options.fog, &options.picture) {
                (true, _) => Shading::Fog,
                (false, None) => Shading::Lamp,
                (false, Some(_)) => Shading::None,
            },
            background: options.palette().nearest([0; 3]),
        })
    }

    fn style(&self, normal: Vector) -> Style<'_> {
        let facing: f64 = (0..3).map(|axis| normal[axis] * LAMP[axis]).sum();
        match self.shading {
            Shading::None => Style::new(),
            Shading::Lamp => {
                Style::new().light(&self.light, ((0.85 - facing) * 18.0).min(22.0) as usize)
            }
            Shading::Fog => Style::new().fog(&self.light, DISTANCE + 2.0),
        }
    }
}

impl Painter for Cube {
    fn paint(&mut self, frame: &mut Frame, k: u64) -> Result<()> {
        let (width, height) = (frame.width() as f64, frame.height() as f64);
        let focal = 0.89 * width.min(height);
        let lens = Lens { centre: (width / 2.0, height / 2.0), focal: (focal, focal), near: 0.1 };
        let texture = self.mapper.texture();
        let texels = (texture.width() as f64, texture.height() as f64);
        let tumble = tumble(phase(k, PERIOD));

        frame.fill(self.background);
        for [normal, across, down] in FACES {
            let facing = tumble(normal);
            if facing[2] * DISTANCE >= -1.0 {
                continue;
            }
            // Faces work a shared corner out from the same numbers, so their edges meet exactly.
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| {
                let [x, y, z] = tumble(std::array::from_fn(|axis| {
                    normal[axis] + (2.0 * u - 1.0) * across[axis] + (2.0 * v - 1.0) * down[axis]
                }));
                Vertex3::new([x, y, z + DISTANCE], u * texels.0, v * texels.1)
            });
            let face = Polygon::projected(&corners, &lens, self.mapping)?;
            self.mapper.draw(frame.styled(self.style(facing)), &face)?;
        }
        Ok(())
    }

    fn period(&self) -> Option<u64> {
        Some(PERIOD)
    }
}

/// The cube's rotation. It starts with three faces in view.
fn tumble(turns: f64) -> impl Fn(Vector) -> Vector {
    let (yaw, pitch) = (sin_cos(0.1 + 2.0 * turns), sin_cos(0.09 + turns));
    let turn = |(sin, cos): (f64, f64), a: f64, b: f64| (a * cos - b * sin, a * sin + b * cos);
    move |[x, y, z]| {
        let (x, z) = turn(yaw, x, z);
        let (y, z) = turn(pitch, y, z);
        [x, y, z]
    }
}
