use texel13_core::Table;
use texel13_core::seam::{Band, RemapKernel, Slide, Texels};

/// The offsets only slide the texture. Rolling it once a frame makes each entry the address of its
/// texel, so the loop has no addition and no bounds check left.
pub struct Rolled {
    table: Table,
    texels: Box<Texels>,
}

impl Rolled {
    pub fn new(table: &Table) -> Self {
        Self { table: table.clone(), texels: bytemuck::zeroed_box() }
    }
}

impl RemapKernel for Rolled {
    fn start(&mut self, slide: Slide) {
        for (row, rolled) in (0..=255).zip(self.texels.as_chunks_mut::<256>().0) {
            let (left, right) = slide.row(row).split_at(slide.offset.column.into());
            rolled[..right.len()].copy_from_slice(right);
            rolled[right.len()..].copy_from_slice(left);
        }
    }

    fn draw(&self, mut band: Band, _: Slide, x: usize, y: usize) {
        for (row, y) in band.rows().zip(y..) {
            draw_row(row, &self.table.row(y)[x..x + row.len()], &self.texels);
        }
    }
}

fn draw_row(row: &mut [u8], entries: &[u16], texels: &Texels) {
    let texel = |entry: u16| texels[usize::from(entry)];
    let ((groups, rest), (entries, last)) = (row.as_chunks_mut::<16>(), entries.as_chunks::<16>());
    for (group, entries) in groups.iter_mut().zip(entries) {
        for (pixels, &entries) in
            group.as_chunks_mut::<2>().0.iter_mut().zip(entries.as_chunks::<2>().0)
        {
            let pair = u32::from_le_bytes(bytemuck::cast(entries.map(u16::to_le)));
            let (first, second) = (texel(pair as u16), texel((pair >> 16) as u16));
            *pixels = (u16::from(first) | u16::from(second) << 8).to_le_bytes();
        }
    }
    rest.iter_mut().zip(last).for_each(|(pixel, &entry)| *pixel = texel(entry));
}
