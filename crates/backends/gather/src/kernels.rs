use texel13_core::seam::{AffineKernel, Band, RemapKernel, Slide, Texels, Walk};
use texel13_core::{Backend, Kernel, Simd, Table, Texture};
use texel13_simd::{Coordinates, Gather, fill_row, prefetch};

/// The kernels for one instruction set.
#[derive(Clone, Copy)]
pub struct Kernels<G>(pub G);

impl<G: Gather> Backend for Kernels<G> {
    fn name(&self) -> &str {
        "gather"
    }

    fn own_kernels(&self) -> &[Kernel] {
        &[Kernel::Remap, Kernel::Affine]
    }

    fn simd(&self) -> Simd {
        G::LEVEL
    }

    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        let texels = vec![0; size_of::<Texels>() + G::SPARE].into();
        Box::new(Remap { simd: self.0, table: table.clone(), texels, edition: None })
    }

    fn prepare_affine(&self, texture: &Texture) -> Box<dyn AffineKernel> {
        let size = (texture.width(), texture.height());
        let mut texels = Vec::with_capacity((size.0 + G::SPARE) * size.1);
        for row in texture.view().rows() {
            texels.extend_from_slice(row);
            texels.resize(texels.len() + G::SPARE, 0);
        }
        Box::new(Affine { simd: self.0, texels, size })
    }
}

struct Remap<G> {
    simd: G,
    table: Table,
    /// A copy of this edition of the texture, with the gather's spare bytes.
    texels: Box<[u8]>,
    edition: Option<u64>,
}

impl<G: Gather> RemapKernel for Remap<G> {
    fn start(&mut self, slide: Slide) {
        if self.edition.replace(slide.edition) != Some(slide.edition) {
            self.texels[..size_of::<Texels>()].copy_from_slice(slide.texels);
        }
    }

    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        self.simd.run(
            #[inline(always)]
            || {
                let texels = &*self.texels;
                let offset = slide.offset.packed();
                for (row, y) in band.rows().zip(y..) {
                    let (entries, last) = self.table.row(y)[x..x + row.len()].as_chunks();
                    let (groups, rest) = row.as_chunks_mut();
                    for (group, entries) in groups.iter_mut().zip(entries) {
                        // A gather is so many operations that the CPU sees little beyond it.
                        prefetch(entries.as_ptr().wrapping_add(512).cast());
                        let addresses = self.simd.slide(entries, offset);
                        // SAFETY: `texels` has a byte for every `u16`, and the spare ones after them.
                        *group = unsafe { self.simd.gather(texels, addresses) };
                    }
                    for (pixel, &entry) in rest.iter_mut().zip(last) {
                        *pixel = slide.texel((entry >> 8) as u8, entry as u8);
                    }
                }
            },
        );
    }
}

struct Affine<G> {
    simd: G,
    /// Each row has the gather's spare bytes after it, which also spreads rows over the cache.
    texels: Vec<u8>,
    size: (usize, usize),
}

impl<G: Gather> AffineKernel for Affine<G> {
    fn draw(&self, mut band: Band, walk: &Walk) {
        self.simd.run(
            #[inline(always)]
            || {
                let (mut rows, texels) = (Coordinates::new(walk, self.size), &self.texels[..]);
                let pitch = (self.size.0 + G::SPARE) as u32 & 0x7fff;
                for row in band.rows() {
                    let mut coordinates = rows.next_row();
                    fill_row(
                        row,
                        // SAFETY: each address is a texel's, and the spare bytes follow its row.
                        #[inline(always)]
                        |_| unsafe {
                            self.simd.gather(texels, coordinates.next_group(|x, y| y * pitch + x))
                        },
                    );
                }
            },
        );
    }
}
