//! Transparency, light and blending, as passes around any kernel.

use super::passes::in_passes;
use super::scratch;
use crate::error::{index_below, positive};
use crate::seam::Band;
use crate::{Backend, BlendTable, LightTable, Rect, Result, View};

/// How texels become pixels, for any drawing call: see [`Frame::styled`](crate::Frame::styled).
///
/// A transparent texel leaves its pixel alone. Any other is lit, and then blended.
///
/// ```
/// # use texel13_core::{Frame, Stretch, Style, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let sprite = Texture::new(2, 1, [0, 9])?;
/// let mut frame = Frame::new(4, 1)?;
/// frame.fill(5);
/// let stretch = Stretch::to(frame.bounds());
/// stretch.draw(&backend, frame.styled(Style::new().transparent(0)), &sprite)?;
/// assert_eq!(frame.pixels(), [5, 5, 9, 9]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Style<'a> {
    pub(super) transparent: Option<u8>,
    pub(super) light: Option<Light<'a>>,
    pub(super) blend: Option<&'a BlendTable>,
    pub(super) clip: Option<Rect>,
}

impl<'a> Style<'a> {
    /// Opaque and unlit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves the frame alone where the texel is `index`.
    pub fn transparent(self, index: impl Into<Option<u8>>) -> Self {
        Self { transparent: index.into(), ..self }
    }

    /// Lights everything at one `level` of `table`, in place of any fog.
    pub fn light(self, table: &'a LightTable, level: usize) -> Self {
        Self { light: Some(Light { levels: table.levels(), rule: Rule::Level(level) }), ..self }
    }

    /// Lights by distance, in place of any one level: from level 0 at the eye to the table's last
    /// at `far` and beyond.
    ///
    /// The distance is a wall column's depth, a 3D point's `z`, or a remap's texture row before it
    /// wraps or slides. Flat pictures are at distance 0.
    pub fn fog(self, table: &'a LightTable, far: f64) -> Self {
        Self { light: Some(Light { levels: table.levels(), rule: Rule::Fog { far } }), ..self }
    }

    /// Mixes each texel with the pixel that is already there.
    pub fn blend(self, table: &'a BlendTable) -> Self {
        Self { blend: Some(table), ..self }
    }

    /// Draws only inside `rect`, without moving anything.
    pub fn clip(self, rect: Rect) -> Self {
        Self { clip: Some(rect), ..self }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        match self.light {
            Some(Light { levels, rule: Rule::Level(level) }) => {
                index_below("light level", level, levels.len())
            }
            Some(Light { rule: Rule::Fog { far }, .. }) => positive("the fog's far distance", far),
            None => Ok(()),
        }
    }

    /// Whether nothing of the frame shows through.
    #[inline]
    pub(super) fn is_opaque(&self) -> bool {
        self.transparent.is_none() && self.blend.is_none()
    }

    /// Whether texels become pixels as they are.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.is_opaque() && self.light.is_none()
    }

    /// Fills `band` in this style. `draw` writes the texels of a part of it and `shade` lights them
    /// in place; both are told the part's first row.
    #[inline]
    pub(super) fn paint(
        &self,
        backend: &dyn Backend,
        band: Band,
        draw: impl Fn(usize, Band),
        shade: impl Fn(usize, Band, Light),
    ) {
        if self.is_plain() {
            return draw(0, band);
        }
        in_passes(band, |top, mut band| {
            let light = |band: Band| {
                if let Some(light) = self.light {
                    shade(top, band, light);
                }
            };
            if self.is_opaque() {
                draw(top, band.reborrow());
                return light(band);
            }
            scratch::with_scratch_bands(band.width(), band.height(), |mut texels, mut values| {
                draw(top, texels.reborrow());
                match self.transparent {
                    Some(index) if self.light.is_none() && self.blend.is_none() => {
                        backend.stencil(band, texels.view(), texels.view(), index);
                    }
                    transparent => {
                        values.copy_from(texels.view());
                        light(values.reborrow());
                        self.lay(
                            backend,
                            band,
                            values,
                            transparent.map(|index| (texels.view(), index)),
                        );
                    }
                }
            });
        });
    }

    /// Blends lit `values` into `band`, except where the keys hold the given index.
    pub(super) fn lay(
        &self,
        backend: &dyn Backend,
        mut band: Band,
        mut values: Band,
        keys: Option<(View, u8)>,
    ) {
        if let Some(table) = self.blend {
            backend.blend(values.reborrow(), band.view(), &table.0);
        }
        match keys {
            Some((keys, transparent)) => backend.stencil(band, values.view(), keys, transparent),
            None => band.copy_from(values.view()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Light<'a> {
    pub levels: &'a [[u8; 256]],
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    Level(usize),
    Fog { far: f64 },
}

impl<'a> Light<'a> {
    #[inline]
    pub fn level(&self, distance: f64) -> usize {
        let last = self.levels.len() - 1;
        match self.rule {
            Rule::Level(level) => level,
            Rule::Fog { far } if distance >= far => last,
            Rule::Fog { far } => ((distance * last as f64 / far) as u32 as usize).min(last),
        }
    }

    /// The distance at which a level of fog starts.
    #[inline]
    pub fn distance(&self, level: usize) -> f64 {
        let Rule::Fog { far } = self.rule else { return 0.0 };
        far * (level as f64 / (self.levels.len() - 1) as f64)
    }

    #[inline]
    pub fn at(&self, distance: f64) -> &'a [u8; 256] {
        &self.levels[self.level(distance)]
    }
}
