use super::fog::Fog;
use super::style::{Light, Rule};
use super::{Stretch, Style, Target};
use crate::seam::{RemapKernel, Slide, Texels};
use crate::{Backend, Error, Frame, Offset, Rect, Result, Table, View};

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
    texture: Frame<'static>,
    /// Room for the texture with light applied, which spares lighting each pixel.
    lit: Option<Frame<'static>>,
    fog: Option<Fog>,
}

impl Remap {
    /// Prepares `table` for `backend`. A texture that is not 256×256 is stretched to that.
    pub fn new<'a>(backend: &dyn Backend, table: &Table, texture: impl Into<View<'a>>) -> Self {
        let mut remap = Self {
            backend: dyn_clone::clone_box(backend),
            kernel: backend.prepare_remap(table),
            table: table.clone(),
            texture: blank_texture(),
            lit: None,
            fog: None,
        };
        remap.set_texture(texture);
        remap
    }

    /// Changes the texture. It is cheap enough for every frame.
    pub fn set_texture<'a>(&mut self, texture: impl Into<View<'a>>) {
        let stretch = Stretch::to(self.texture.bounds());
        stretch.draw(&*self.backend, &mut self.texture, texture).expect("a whole picture fits");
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
        let Self { backend, kernel, table, texture, lit, fog } = self;
        let (backend, mut style) = (&**backend, target.style);
        style.check()?;
        let unlit = Slide { texels: texels(texture), offset };
        let fog = match style.light {
            Some(Light { rule: Rule::Fog { .. }, .. }) => {
                Some(&*fog.get_or_insert_with(|| Fog::new(table)))
            }
            _ => None,
        };
        // The test for transparency needs the unlit texels.
        let prelit = style.light.filter(|_| style.transparent.is_none());
        let mut slide = unlit;
        if let Some(light) = prelit {
            let lit = lit.get_or_insert_with(blank_texture);
            light_rows(backend, lit, unlit, light);
            slide.texels = texels(lit);
            style = Style { light: fog.and(style.light), ..style };
        }
        kernel.start(slide);
        target.draw(backend, Rect::EVERYTHING, |area, band| {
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

/// Lights each texture row for the distance at which this frame shows it.
fn light_rows(backend: &dyn Backend, lit: &mut Frame, unlit: Slide, light: Light) {
    lit.pixels_mut().copy_from_slice(unlit.texels);
    let mut band = lit.band();
    for distance in 0..=255u8 {
        let row = usize::from(distance.wrapping_add(unlit.offset.row));
        backend.look_up(band.part(0..256, row..row + 1), light.at(distance.into()));
    }
}

fn blank_texture() -> Frame<'static> {
    Frame::new(256, 256).expect("256x256 is a valid size")
}

fn texels<'a>(texture: &'a Frame) -> &'a Texels {
    texture.pixels().try_into().expect("the texture is 256x256")
}
