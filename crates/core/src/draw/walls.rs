use std::ops::Range;

use super::style::Light;
use super::{Style, Target, scratch};
use crate::error::{index_below, require};
use crate::seam::{Band, Dda, Strip};
use crate::{Backend, Kernel, Rect, Result, Texture};

/// Columns handed to a kernel at a time: a cache line of each row.
const GROUP: usize = 64;

/// One screen column of a wall: a stretch of one texture column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Column {
    /// Which of the [`Walls`]' textures it shows.
    pub texture: usize,
    /// Which column of that texture.
    pub u: usize,
    /// The screen row of its top, which may be far above the screen.
    pub top: i32,
    /// Its height in pixels. Height 0 draws nothing.
    pub height: u32,
    /// Its distance, for fog and for hiding sprites.
    pub depth: f64,
}

/// Draws vertical walls and upright sprites a column at a time, for [`Grid::cast`](crate::Grid::cast)
/// or a caller's own raycaster.
///
/// ```
/// # use texel13_core::{Column, Frame, Texture, Walls};
/// # let backend = texel13_core::seam::Plain;
/// let walls = Walls::new(&backend, &[Texture::new(1, 2, [7, 8])?]);
/// let mut frame = Frame::new(1, 6)?;
/// walls.draw(&mut frame, 0, &[Column { top: 1, height: 4, ..Column::default() }])?;
/// assert_eq!(frame.pixels(), [0, 7, 7, 8, 8, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
pub struct Walls {
    backend: Box<dyn Backend>,
    textures: Vec<Upright>,
}

/// A texture stored column by column, the order in which walls read it.
struct Upright {
    texels: Vec<u8>,
    width: usize,
    height: usize,
}

impl Walls {
    /// Prepares the textures that columns refer to by their place in this list.
    pub fn new(backend: &dyn Backend, textures: &[Texture]) -> Self {
        let upright = |texture: &Texture| {
            let (width, height) = (texture.width(), texture.height());
            let mut texels = Vec::with_capacity(width * height + Strip::SPARE);
            (0..width).for_each(|x| texels.extend(texture.texels()[x..].iter().step_by(width)));
            texels.resize(width * height + Strip::SPARE, 0);
            Upright { texels, width, height }
        };
        Self {
            backend: dyn_clone::clone_box(backend),
            textures: textures.iter().map(upright).collect(),
        }
    }

    /// The width and height of a texture.
    pub fn texture_size(&self, texture: usize) -> Result<(usize, usize)> {
        index_below("wall texture", texture, self.textures.len())?;
        Ok((self.textures[texture].width, self.textures[texture].height))
    }

    /// Draws `columns` side by side from screen column `left` on, and leaves the pixels above and
    /// below them alone.
    pub fn draw<'a>(
        &self,
        target: impl Into<Target<'a>>,
        left: i32,
        columns: &[Column],
    ) -> Result<()> {
        self.draw_columns(target.into(), left, columns)
    }

    fn draw_columns(&self, target: Target, left: i32, columns: &[Column]) -> Result<()> {
        for column in columns.iter().filter(|column| column.height > 0) {
            index_below("texture column", column.u, self.texture_size(column.texture)?.0)?;
            require("a column's depth", column.depth, column.depth.is_finite(), "finite")?;
        }
        let width = u32::try_from(columns.len()).unwrap_or(u32::MAX);
        let style = target.style;
        target.draw(
            &*self.backend,
            Kernel::Walls,
            Rect { x: left, width, ..Rect::EVERYTHING },
            |area, mut band| {
                let columns = &columns[(area.columns.start as i64 - i64::from(left)) as usize..];
                for (x, group) in (0..).step_by(GROUP).zip(columns[..band.width()].chunks(GROUP)) {
                    let covered = group
                        .iter()
                        .map(|column| column.rows(&area.rows))
                        .filter(|rows| !rows.is_empty());
                    if let Some(rows) =
                        covered.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
                    {
                        let part = band.part(
                            x..x + group.len(),
                            rows.start - area.rows.start..rows.end - area.rows.start,
                        );
                        self.draw_group(part, group, rows, style);
                    }
                }
            },
        )
    }

    /// Draws a group of columns into a band that is the screen's `rows`.
    fn draw_group(&self, band: Band, group: &[Column], rows: Range<usize>, style: Style) {
        let mut strips = [Strip::EMPTY; GROUP];
        let strips = &mut strips[..group.len()];
        for (strip, column) in strips.iter_mut().zip(group) {
            let visible = column.rows(&rows);
            if !visible.is_empty() {
                let texture = &self.textures[column.texture];
                let (skipped, texels) =
                    (visible.start as i64 - i64::from(column.top), texture.height as i64);
                *strip = Strip {
                    rows: visible.start - rows.start..visible.end - rows.start,
                    walk: Dda::new((skipped * texels).into(), texels, column.height.into()),
                    texels: &texture.texels[column.u * texture.height..]
                        [..texture.height + Strip::SPARE],
                };
            }
        }
        let draw = |band: Band| match style.light {
            Some(light) => self.draw_lit(band, strips, group, light),
            None => self.backend.walls(band, strips),
        };
        if style.is_opaque() {
            return draw(band);
        }
        scratch::with_scratch_bands(band.width(), band.height(), |mut keys, mut values| {
            let transparent = style.transparent.unwrap_or(0);
            keys.bytes().fill(transparent);
            if style.transparent.is_some() {
                self.backend.walls(keys.reborrow(), strips);
            } else {
                self.backend.walls(keys.reborrow(), &coverage(strips)[..strips.len()]);
            }
            if style.light.is_none() && style.blend.is_none() {
                return self.backend.stencil(band, keys.view(), keys.view(), transparent);
            }
            draw(values.reborrow());
            style.lay(&*self.backend, band, values, Some((keys.view(), transparent)));
        });
    }

    /// Lights the texture columns rather than the pixels: there are fewer of them, and neighbours
    /// share them.
    fn draw_lit(&self, band: Band, strips: &[Strip], group: &[Column], light: Light) {
        // A texture column longer than this is cut down to its visible texels before it is lit.
        let longest = band.height().max(256).next_multiple_of(GROUP);
        scratch::with_scratch(GROUP * longest + Strip::SPARE, |bytes| {
            let mut places = [(0, Dda::STILL); GROUP];
            let (mut used, mut shared) = (0, None);
            for ((strip, column), place) in strips.iter().zip(group).zip(&mut places) {
                if strip.rows.is_empty() {
                    continue;
                }
                let (level, texels) =
                    (light.level(column.depth), &strip.texels[..strip.texels.len() - Strip::SPARE]);
                let key = (column.texture, column.u, level);
                *place = (used, strip.walk);
                if let Some((_, start)) = shared.filter(|&(last, _)| last == key) {
                    place.0 = start;
                    continue;
                }
                let length = if texels.len() <= longest {
                    shared = Some((key, used));
                    bytes[used..][..texels.len()].copy_from_slice(texels);
                    texels.len()
                } else {
                    place.1 = Dda { whole: 1, ..Dda::STILL };
                    let visible = bytes[used..][..strip.rows.len()].iter_mut();
                    visible
                        .zip(strip.walk.positions())
                        .for_each(|(texel, row)| *texel = texels[row]);
                    strip.rows.len()
                };
                self.backend
                    .look_up(Band::of_row(&mut bytes[used..][..length]), &light.levels[level]);
                used += length;
            }
            let lit: [_; GROUP] = std::array::from_fn(|x| Strip {
                rows: strips.get(x).map_or(0..0, |strip| strip.rows.clone()),
                walk: places[x].1,
                texels: &bytes[places[x].0..],
            });
            self.backend.walls(band, &lit[..strips.len()]);
        });
    }
}

/// Strips that draw index 1 wherever the given ones draw.
fn coverage(strips: &[Strip]) -> [Strip<'static>; GROUP] {
    std::array::from_fn(|x| Strip {
        rows: strips.get(x).map_or(0..0, |strip| strip.rows.clone()),
        walk: Dda::STILL,
        texels: &[1; 1 + Strip::SPARE],
    })
}

impl Column {
    /// The part of `rows` that this column covers.
    #[inline]
    fn rows(&self, rows: &Range<usize>) -> Range<usize> {
        crate::geometry::overlap(
            rows,
            self.top.into(),
            i64::from(self.top) + i64::from(self.height),
        )
    }
}
