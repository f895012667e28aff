use texel13_core::Palette;

use super::place;

/// Finds the nearest colour among some entries of a palette, and remembers what it found.
pub(super) struct Nearest {
    indices: Vec<u8>,
    /// The colours of `indices`, repeated to fill a palette.
    colours: Palette,
    /// For each colour, 0 or one more than its index. Only the pages in use take memory.
    found: Vec<u16>,
}

impl Nearest {
    pub fn new(palette: &Palette, indices: Vec<u8>) -> Self {
        let colour = |at| palette.0[usize::from(indices[usize::from(at) % indices.len()])];
        Self { colours: Palette::from_fn(colour), indices, found: vec![0; 1 << 24] }
    }

    pub fn index(&mut self, colour: [u8; 3]) -> u8 {
        let found = &mut self.found[place(colour)];
        if *found == 0 {
            *found = u16::from(self.indices[usize::from(self.colours.nearest(colour))]) + 1;
        }
        (*found - 1) as u8
    }
}
