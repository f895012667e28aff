//! The suite must fail a backend that is wrong in a single byte.

use texel13_conformance::{Operation, Suite};
use texel13_core::seam::{
    AffineKernel, Band, Colours, Dda, Plain, RemapKernel, Slide, Strip, Texels, Walk,
};
use texel13_core::{Backend, Polar, Table, Texture, View};

/// The plain loops, with one bit wrong in one method.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Faulty {
    Table,
    Remap,
    Affine,
    Stretch,
    Padding,
    Panic,
    Walls,
    LookUp,
    Expand,
    Stencil,
    Blend,
}

/// Spoils the last pixel, and only after a tail, as a vector loop's bug would.
fn spoil(mut band: Band) {
    if band.width() > 16 && !band.width().is_multiple_of(16) {
        *band.bytes().last_mut().unwrap() ^= 1;
    }
}

impl Faulty {
    fn after(self, method: Self, mut band: Band, draw: impl FnOnce(Band)) {
        draw(band.reborrow());
        if self == method {
            spoil(band);
        }
    }
}

struct Prepared<K: ?Sized>(Faulty, Box<K>);

impl RemapKernel for Prepared<dyn RemapKernel> {
    fn draw(&self, band: Band, slide: Slide, x: usize, y: usize) {
        self.0.after(Faulty::Remap, band, |band| self.1.draw(band, slide, x, y));
    }
}

impl AffineKernel for Prepared<dyn AffineKernel> {
    fn draw(&self, band: Band, walk: &Walk) {
        self.0.after(Faulty::Affine, band, |band| self.1.draw(band, walk));
    }
}

impl Backend for Faulty {
    fn name(&self) -> &str {
        "faulty"
    }

    fn table(&self, polar: &Polar) -> Table {
        let table = polar.table();
        let mut entries = table.entries().to_vec();
        *entries.last_mut().unwrap() ^= u16::from(*self == Self::Table);
        Table::new(table.width(), table.height(), entries).unwrap()
    }

    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        Box::new(Prepared(*self, Plain.prepare_remap(table)))
    }

    fn prepare_affine(&self, texture: &Texture) -> Box<dyn AffineKernel> {
        Box::new(Prepared(*self, Plain.prepare_affine(texture)))
    }

    fn stretch(&self, band: Band, source: View, columns: Dda, rows: Dda) {
        assert!(*self != Self::Panic || band.width() < 16);
        self.after(Self::Stretch, band, |band| Plain.stretch(band, source, columns, rows));
    }

    fn walls(&self, band: Band, strips: &[Strip]) {
        self.after(Self::Walls, band, |band| Plain.walls(band, strips));
    }

    fn look_up(&self, band: Band, table: &[u8; 256]) {
        self.after(Self::LookUp, band, |band| Plain.look_up(band, table));
    }

    fn expand(&self, mut band: Band, indices: View, colours: &Colours) {
        let width = band.width();
        if *self == Self::Padding && band.stride() > width && band.height() > 1 {
            band.bytes()[width] ^= 1;
        }
        self.after(Self::Expand, band, |band| Plain.expand(band, indices, colours));
    }

    fn stencil(&self, band: Band, values: View, keys: View, transparent: u8) {
        self.after(Self::Stencil, band, |band| Plain.stencil(band, values, keys, transparent));
    }

    fn blend(&self, band: Band, under: View, table: &Texels) {
        self.after(Self::Blend, band, |band| Plain.blend(band, under, table));
    }
}

fn complaint(fault: Faulty, operation: Operation) -> String {
    match Suite::of(&fault).with_cases(64).run(operation) {
        Ok(()) => panic!("{operation:?} did not notice the fault in {fault:?}"),
        Err(failure) => failure.to_string(),
    }
}

#[test]
fn one_wrong_pixel_fails_every_operation_and_pass() {
    for (fault, operation) in [
        (Faulty::Table, Operation::Tables),
        (Faulty::Remap, Operation::Remap),
        (Faulty::Stretch, Operation::Stretch),
        (Faulty::Walls, Operation::Walls),
        (Faulty::Affine, Operation::Affine),
        (Faulty::Affine, Operation::Sprites),
        (Faulty::Affine, Operation::Spans),
        (Faulty::Affine, Operation::Polygons),
        (Faulty::Affine, Operation::Ground),
        (Faulty::Expand, Operation::Expand),
        (Faulty::LookUp, Operation::Stretch),
        (Faulty::Stencil, Operation::Stretch),
        (Faulty::Blend, Operation::Stretch),
    ] {
        let complaint = complaint(fault, operation);
        assert!(complaint.contains("faulty") && complaint.contains("the byte at ("), "{complaint}");
    }
}

#[test]
fn a_write_between_rows_fails() {
    let complaint = complaint(Faulty::Padding, Operation::Expand);
    assert!(complaint.contains("the padding at ("), "{complaint}");
}

#[test]
fn a_panic_fails_and_names_the_backend() {
    let complaint = complaint(Faulty::Panic, Operation::Stretch);
    assert!(complaint.contains("faulty") && complaint.contains("panicked"), "{complaint}");
}

#[test]
fn a_fault_does_not_fail_other_operations() {
    Suite::of(&Faulty::Walls).with_cases(64).run(Operation::Stretch).unwrap();
}

mod one_line_enrols {
    texel13_conformance::enrol!(texel13_core::seam::Plain);
}
