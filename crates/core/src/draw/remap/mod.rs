mod fog;
mod texture;

use fog::Fog;
use texture::RemapTexture;

use super::Target;
use super::style::{Light, Rule};
use crate::seam::RemapKernel;
use crate::{Backend, Error, Kernel, Offset, Rect, Result, Table, View};

/// Draws a texture through a [`Table`]: the tunnel, feedback, or any deformation of the plane.
///
/// ```
/// # use texel13_core::{Frame, Offset, Polar, Remap, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let texture = Texture::from_fn(256, 256, |x, y| (x ^ y) as u8)?;
/// let mut tunnel = Remap::new(&backend, &Polar::tunnel(320, 200)?.table(), &texture);
/// let mut frame = Frame::new(320, 200)?;
/// for k in 0..3 {
///     tunnel.draw(&mut frame, Offset::new(k, k))?;
/// }
/// # Ok::<(), texel13_core::Error>(())
/// ```
pub struct Remap {
    backend: Box<dyn Backend>,
    kernel: Box<dyn RemapKernel>,
    table: Table,
    texture: RemapTexture,
    fog: Option<Fog>,
}

impl Remap {
    /// Prepares `table` for `backend`. A texture that is not 256×256 is stretched to that.
    pub fn new<'a>(backend: &dyn Backend, table: &Table, texture: impl Into<View<'a>>) -> Self {
        let mut remap = Self {
            backend: dyn_clone::clone_box(backend),
            kernel: backend.prepare_remap(table),
            table: table.clone(),
            texture: RemapTexture::new(),
            fog: None,
        };
        remap.set_texture(texture);
        remap
    }

    /// Changes the texture. It is cheap enough for every frame.
    pub fn set_texture<'a>(&mut self, texture: impl Into<View<'a>>) {
        self.texture.set(&*self.backend, texture.into());
    }

    /// Draws the whole table into a frame of its size.
    pub fn draw<'a>(&mut self, target: impl Into<Target<'a>>, offset: Offset) -> Result<()> {
        let target = target.into();
        let table = (self.table.width(), self.table.height());
        let frame = (target.band.width(), target.band.height());
        if table != frame {
            return Err(Error::TableSize { table, frame });
        }
        self.draw_at(target, offset, 0, 0)
    }

    /// Fills the frame with the window of a larger table whose top left is at `(x, y)`. Sliding
    /// the window moves a tunnel's centre without preparing again.
    pub fn draw_window<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        offset: Offset,
        (x, y): (i32, i32),
    ) -> Result<()> {
        let target = target.into();
        let window = Rect { x, y, ..Rect::of_size(target.band.width(), target.band.height()) };
        window.inside("window", "table", self.table.width(), self.table.height())?;
        self.draw_at(target, offset, x as usize, y as usize)
    }

    fn draw_at(&mut self, target: Target, offset: Offset, x: usize, y: usize) -> Result<()> {
        let Self { backend, kernel, table, texture, fog } = self;
        let (backend, mut style) = (&**backend, target.style);
        style.check()?;
        let fog = match style.light {
            Some(Light { rule: Rule::Fog { .. }, .. }) => {
                Some(&*fog.get_or_insert_with(|| Fog::new(table)))
            }
            _ => None,
        };
        // The test for transparency needs the unlit texels.
        let prelit = style.light.filter(|_| style.transparent.is_none());
        let (unlit, slide) = texture.slides(backend, offset, prelit);
        if prelit.is_some() {
            style.light = fog.and(style.light);
        }
        kernel.start(slide);
        target.draw(backend, Kernel::Remap, Rect::EVERYTHING, |area, band| {
            let (x, y) = (x + area.columns.start, y + area.rows.start);
            style.paint(
                backend,
                band,
                |top, band| kernel.draw(band, slide, x, y + top),
                |top, mut band, light| match fog {
                    None => backend.look_up(band, light.at(0.0)),
                    Some(fog) => {
                        if prelit.is_none() {
                            Fog::light_near(band.reborrow(), table, light, x, y + top);
                        }
                        fog.redraw_far(band, table, unlit, light, x, y + top);
                    }
                },
            );
        })
    }
}
