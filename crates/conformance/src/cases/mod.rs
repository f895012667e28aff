//! Random drawing calls, one module for each way into the kernels.

mod expand;
mod remap;
mod shapes;
mod stretch;
mod tables;
mod walls;

use std::fmt::Debug;

use proptest::prelude::*;
use texel13_core::{Backend, Result};

use crate::Operation;
use crate::inputs::{Canvas, Drawn};

/// Makes a case's calls on a backend, and returns the buffer after each.
pub type Job<'a> = Box<dyn Fn(&dyn Backend) -> Result<Vec<Drawn>> + 'a>;

/// The description of some valid drawing calls.
pub trait Case: Debug {
    /// Builds the inputs, once for all backends.
    fn job(&self) -> Result<Job<'_>>;
}

/// The cases of one operation on one canvas.
pub fn on(operation: Operation, canvas: Canvas) -> BoxedStrategy<Box<dyn Case>> {
    match operation {
        Operation::Tables => boxed(tables::cases(canvas.width, canvas.height)),
        Operation::Remap => boxed(remap::cases(canvas)),
        Operation::Stretch => boxed(stretch::cases(canvas)),
        Operation::Walls => boxed(walls::cases(canvas)),
        Operation::Affine => boxed(shapes::cases(canvas, shapes::affine())),
        Operation::Sprites => boxed(shapes::cases(canvas, shapes::sprite(canvas))),
        Operation::Spans => boxed(shapes::cases(canvas, shapes::spans(canvas))),
        Operation::Polygons => boxed(shapes::cases(canvas, shapes::polygon(canvas))),
        Operation::Ground => boxed(shapes::cases(canvas, shapes::ground(canvas))),
        Operation::Expand => boxed(expand::cases(canvas)),
    }
}

fn boxed(cases: impl Strategy<Value: Case + 'static> + 'static) -> BoxedStrategy<Box<dyn Case>> {
    cases.prop_map(|case| Box::new(case) as Box<dyn Case>).boxed()
}
