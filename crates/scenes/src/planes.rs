//! The scenes in which one flat texture fills the frame.

use texel13_core::seam::clone_box;
use texel13_core::{
    Affine, Backend, Frame, Ground, Lens, LightTable, Mapper, Result, Stretch, Style, Texture,
};

use crate::animation::Painter;
use crate::motion::{common_period, phase, wave};
use crate::{Options, art};

pub struct Stretched {
    backend: Box<dyn Backend>,
    texture: Texture,
}

impl Stretched {
    pub fn new(backend: &dyn Backend, options: &Options) -> Self {
        Self { backend: clone_box(backend), texture: options.texture_or(art::embers) }
    }
}

impl Painter for Stretched {
    fn paint(&mut self, frame: &mut Frame, _k: u64) -> Result<()> {
        Stretch::to(frame.bounds()).draw(&*self.backend, frame, &self.texture)
    }

    fn period(&self) -> Option<u64> {
        Some(1)
    }
}

pub struct Rotozoom {
    mapper: Mapper,
    angle: Option<f64>,
    zoom: Option<f64>,
}

impl Rotozoom {
    /// The frames of one turn, and of one zoom in and out.
    const PERIOD: u64 = 512;

    pub fn new(backend: &dyn Backend, options: &Options) -> Result<Self> {
        let mapper = Mapper::new(backend, &options.texture_or(art::embers));
        let rotozoom = Self { mapper, angle: options.angle, zoom: options.zoom };
        // Refuses a bad angle or zoom before any frame is asked for.
        rotozoom.map(options.size, 0).map(|_| rotozoom)
    }

    fn map(&self, (width, height): (usize, usize), k: u64) -> Result<Affine> {
        let (turns, texture) = (phase(k, Self::PERIOD), self.mapper.texture());
        let zoom = self.zoom.unwrap_or(height as f64 / 200.0 * libm::exp2(0.5 + 1.5 * wave(turns)));
        let slid = |side: usize| (k % side as u64) as f64;
        Affine::rotozoom(self.angle.unwrap_or(360.0 * turns), zoom)?.pinned(
            (width as i32 / 2, height as i32 / 2),
            (slid(texture.width()), slid(texture.height())),
        )
    }
}

impl Painter for Rotozoom {
    fn paint(&mut self, frame: &mut Frame, k: u64) -> Result<()> {
        let map = self.map((frame.width(), frame.height()), k)?;
        self.mapper.draw(frame, &map)
    }

    fn period(&self) -> Option<u64> {
        let texture = self.mapper.texture();
        let slide = common_period(texture.width() as u64, texture.height() as u64)?;
        common_period(slide, if self.angle.and(self.zoom).is_some() { 1 } else { Self::PERIOD })
    }
}

/// A ground plane, 200 texels away at the bottom of the frame and 800 at the top.
pub struct Floor {
    mapper: Mapper,
    fog: Option<LightTable>,
}

impl Floor {
    pub fn new(backend: &dyn Backend, options: &Options) -> Result<Self> {
        let mapper = Mapper::new(backend, &options.texture_or(art::embers));
        Ok(Self { mapper, fog: options.fog_light()? })
    }
}

impl Painter for Floor {
    fn paint(&mut self, frame: &mut Frame, k: u64) -> Result<()> {
        let (height, texture) = (frame.height() as f64, self.mapper.texture());
        // The scene is defined at pixels' corners, and a lens looks through their centres.
        let centre = ((frame.width() / 2) as f64 + 0.5, 0.5 - height / 3.0);
        let (sin_30, cos_30) = (0.5, 0.75f64.sqrt());
        let flown = |rate: f64, side: usize| k as f64 * rate % side as f64;
        let ground = Ground {
            lens: Lens { centre, focal: (height, height), near: 1.0 },
            drop: 200.0 / 0.75,
            origin: (flown(-sin_30, texture.width()), flown(cos_30, texture.height())),
            forward: (-sin_30, cos_30),
            right: (cos_30, sin_30),
        };
        let style = self.fog.as_ref().map_or(Style::new(), |light| Style::new().fog(light, 800.0));
        self.mapper.draw(frame.styled(style), &ground)
    }
}
