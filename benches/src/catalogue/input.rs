use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use texel13::{BlendTable, Frame, LightTable, Palette, Scalar, Stretch, Style, Texture};
use texel13_scenes::art;
use texel13_timing::Size;

use crate::{Canvas, Draw};

/// The picture that workloads draw.
#[derive(Clone, Debug)]
pub struct Art {
    /// `None` for noise, in which a misplaced texel shows.
    pub texture: Option<Texture>,
    /// Its colours.
    pub palette: Palette,
}

impl Art {
    /// Seeded noise, in texels and colours.
    pub fn noise() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        Self { texture: None, palette: Palette::from_fn(|_| [(); 3].map(|()| random.u8(..))) }
    }

    /// The picture in a file, or else noise.
    pub fn choose(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Ok(Self::noise()) };
        let picture = texel13::files::load(file)?;
        if let Some(warning) = picture.warning() {
            eprintln!("warning: {}: {warning}", file.display());
        }
        let picture = picture.indexed();
        let texture = picture.texture().with_context(|| file.display().to_string())?;
        Ok(Self { texture: Some(texture), palette: picture.palette().clone() })
    }

    /// This art, but the built-in picture in place of noise.
    pub fn or_built_in(&self) -> Self {
        let built_in = || Self { texture: Some(art::embers()), palette: art::palette() };
        if self.texture.is_some() { self.clone() } else { built_in() }
    }

    pub(super) fn at(&self, Size(width, height): Size) -> Result<Texture> {
        let mut frame = Frame::new(width, height)?;
        match &self.texture {
            Some(texture) => Stretch::to(frame.bounds()).draw(&Scalar, &mut frame, texture)?,
            None => fastrand::Rng::with_seed(13).fill(frame.pixels_mut()),
        }
        Ok(Texture::from(&frame))
    }
}

/// What a workload reads.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// The art at this size.
    Texture(Size),
    /// The art at the frame's size.
    Frame,
    /// Whatever this makes of the art.
    File(fn(Size, &Art) -> Result<Input>),
}

/// What one case reads. Making it is never timed.
#[derive(Clone, Debug)]
pub struct Input {
    /// The frame's size.
    pub size: Size,
    /// The picture to draw.
    pub texture: Texture,
    /// Its colours.
    pub palette: Palette,
    /// For a file workload, the bytes that it is given.
    pub data: Arc<Vec<u8>>,
    tables: Arc<Tables>,
}

/// Matching colours is slow, so each table is made once for all backends, and only if it is used.
#[derive(Debug, Default)]
struct Tables {
    light: OnceLock<LightTable>,
    blend: OnceLock<BlendTable>,
}

/// A [`Style`] that a workload draws in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Look {
    Plain,
    Transparent,
    Lit,
    /// Dark at this distance.
    Fog(f64),
    Blended,
}

impl Input {
    pub(super) fn new(size: Size, texture: Texture, palette: Palette) -> Self {
        Self { size, texture, palette, data: Arc::default(), tables: Arc::default() }
    }

    pub(super) fn with_data(self, data: Vec<u8>) -> Self {
        Self { data: data.into(), ..self }
    }

    /// The texture for a look. In a transparent one, a third of the texels are holes.
    pub(super) fn texture_for(&self, look: Look) -> Result<Texture> {
        if !matches!(look, Look::Transparent) {
            return Ok(self.texture.clone());
        }
        let view = self.texture.view();
        let texel = |x, y| if (x / 8 + y / 8) % 3 == 0 { 0 } else { view.row(y)[x] };
        Ok(Texture::from_fn(view.width(), view.height(), texel)?)
    }

    /// The texture and another, for workloads that change theirs in every frame.
    pub(super) fn two_textures(&self) -> Result<[Texture; 2]> {
        Ok([self.texture.clone(), self.texture_for(Look::Transparent)?])
    }

    /// Makes a [`Draw`] that hands `draw` the style of `look`.
    pub(super) fn styled(
        &self,
        look: Look,
        mut draw: impl FnMut(texel13::Target, i64) -> texel13::Result<()> + 'static,
    ) -> Draw {
        let (tables, palette) = (self.tables.clone(), self.palette.clone());
        Box::new(move |canvas: &mut Canvas| {
            let light = || LightTable::new(&palette, 32, [0; 3]).expect("32 levels are valid");
            let blend = || BlendTable::new(&palette, 0.5).expect("a half is a valid opacity");
            let style = match look {
                Look::Plain => Style::new(),
                Look::Transparent => Style::new().transparent(0),
                Look::Lit => Style::new().light(tables.light.get_or_init(light), 12),
                Look::Fog(far) => Style::new().fog(tables.light.get_or_init(light), far),
                Look::Blended => Style::new().blend(tables.blend.get_or_init(blend)),
            };
            let tick = canvas.tick;
            Ok(draw(canvas.frame()?.styled(style), tick)?)
        })
    }
}
