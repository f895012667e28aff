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
        slide.roll_into(&mut self.texels);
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
            group.as_chunks_mut::<4>().0.iter_mut().zip(entries.as_chunks::<4>().0)
        {
            let word = u64::from_le_bytes(bytemuck::cast(entries.map(u16::to_le)));
            *pixels = [0, 16, 32, 48].map(|shift| texel((word >> shift) as u16));
        }
    }
    rest.iter_mut().zip(last).for_each(|(pixel, &entry)| *pixel = texel(entry));
}
