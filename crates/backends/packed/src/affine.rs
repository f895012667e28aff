//! Both coordinates in one `u64`, so that one addition steps them.

use texel13_core::Texture;
use texel13_core::seam::{AffineKernel, Band, Texels, Walk};

pub fn prepare(texture: &Texture) -> Box<dyn AffineKernel> {
    let (width, height) = (texture.width(), texture.height());
    // Repeating a very small texture would take far more memory than it does.
    if 256 % width == 0 && 256 % height == 0 && width * height >= 128 * 128 {
        let tiled = texture.tiled(256 / width, 256 / height).expect("256x256 is a valid size");
        let texels = Box::<[u8]>::from(tiled.texels());
        return Box::new(Square(texels.try_into().expect("it has 256x256 texels")));
    }
    Box::new(AnySize(texture.clone()))
}

fn pack(u: u32, v: u32) -> u64 {
    u64::from(v) << 32 | u64::from(u)
}

/// Fills a band eight pixels to a store. `next` gives the texel at a packed position and steps it.
#[inline(always)]
fn fill(mut band: Band, walk: &Walk, next: impl Fn(&mut u64) -> u8) {
    let [u, v] = walk.axes();
    for (row, (u, v)) in band.rows().zip(u.row_starts().zip(v.row_starts())) {
        let mut position = pack(u, v);
        let (groups, rest) = row.as_chunks_mut::<8>();
        groups.iter_mut().for_each(|group| *group = std::array::from_fn(|_| next(&mut position)));
        rest.iter_mut().for_each(|pixel| *pixel = next(&mut position));
    }
}

/// A 256×256 texture, where each coordinate's whole part is a byte that wraps by itself.
struct Square(Box<Texels>);

impl AffineKernel for Square {
    fn draw(&self, band: Band, walk: &Walk) {
        let [u, v] = walk.axes();
        let step = pack(u.across, v.across);
        fill(band, walk, |position| {
            let texel = self.0[usize::from(u16::from_be_bytes([
                (*position >> 48) as u8,
                (*position >> 16) as u8,
            ]))];
            // The mask keeps the column's overflow from reaching the row.
            *position = (*position + step) & 0x00ff_ffff_00ff_ffff;
            texel
        });
    }
}

struct AnySize(Texture);

impl AffineKernel for AnySize {
    fn draw(&self, band: Band, walk: &Walk) {
        let (texels, width) = (self.0.texels(), self.0.width());
        let texel = |position: u64| {
            texels[(position >> 48) as usize * width + usize::from((position >> 16) as u16)]
        };
        let [u, v] = walk.axes();
        let step = pack(u.across, v.across);
        if u.period.is_power_of_two() && v.period.is_power_of_two() {
            let mask = pack(u.period - 1, v.period - 1);
            return fill(band, walk, |position| {
                texel(std::mem::replace(position, (*position + step) & mask))
            });
        }
        fill(band, walk, |position| {
            let sum = *position + step;
            let wrapped = pack(u.add(sum as u32, 0), v.add((sum >> 32) as u32, 0));
            texel(std::mem::replace(position, wrapped))
        });
    }
}
