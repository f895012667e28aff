//! What a backend implements, and the prepared numbers that it is given.
//!
//! A kernel fills a [`Band`] from numbers that are already clipped and checked. Given numbers that
//! do not fit together it may panic, but it never touches memory out of bounds.

mod dda;
mod jobs;
mod plain;
mod simd;

use dyn_clone::DynClone;
/// Copies a backend for a wrapper to own.
pub use dyn_clone::clone_box;

pub use crate::draw::with_scratch;
pub use crate::image::Band;
use crate::{Polar, Table, Texture, View};
pub use dda::Dda;
pub use jobs::{Axis, Colours, Run, Slide, Strip, Texels, Walk};
pub use plain::Plain;
pub use simd::Simd;

/// One way of drawing. Every backend writes the same bytes.
///
/// Each method defaults to that of [`base`](Self::base), so a new backend starts with a name and
/// one kernel. Programs do not call the kernels: they hand the backend to a
/// [`Remap`](crate::Remap), [`Stretch`](crate::Stretch), [`Walls`](crate::Walls),
/// [`Mapper`](crate::Mapper) or [`Expander`](crate::Expander).
///
/// ```
/// # use texel13_core::{Backend, Kernel, seam::Band};
/// #[derive(Clone)]
/// struct Mine;
///
/// impl Backend for Mine {
///     fn name(&self) -> &str {
///         "mine"
///     }
///     fn own_kernels(&self) -> &[Kernel] {
///         &[Kernel::LookUp]
///     }
///     fn look_up(&self, mut band: Band, table: &[u8; 256]) {
///         band.rows().flatten().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
///     }
/// }
/// assert_eq!([Kernel::LookUp, Kernel::Walls].map(|kernel| Mine.author(kernel)), ["mine", "plain"]);
/// ```
pub trait Backend: DynClone + Send + Sync + 'static {
    /// The name in listings and reports.
    fn name(&self) -> &str;

    /// The backend that runs whatever this one does not override.
    fn base(&self) -> &dyn Backend {
        &Plain
    }

    /// The kernels that this backend overrides on this CPU.
    fn own_kernels(&self) -> &[Kernel] {
        &[]
    }

    /// The name of the backend whose code runs `kernel`.
    fn author(&self, kernel: Kernel) -> &str {
        if self.own_kernels().contains(&kernel) { self.name() } else { self.base().author(kernel) }
    }

    /// The instruction set that the kernels use.
    fn simd(&self) -> Simd {
        self.base().simd()
    }

    /// The most threads that draw one frame.
    fn threads(&self) -> usize {
        self.base().threads()
    }

    /// Calls `draw` on parts of `band` that cover it, each with the number of its first row. The
    /// drawing will be done with `kernel`.
    fn split(&self, kernel: Kernel, band: Band, draw: &(dyn Fn(usize, Band) + Sync)) {
        self.base().split(kernel, band, draw);
    }

    /// Builds the table of a tunnel or feedback effect.
    fn table(&self, polar: &Polar) -> Table {
        self.base().table(polar)
    }

    /// Turns a table into whatever draws it fastest.
    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        self.base().prepare_remap(table)
    }

    /// Lays out a texture for affine pieces.
    fn prepare_affine(&self, texture: &Texture) -> Box<dyn AffineKernel> {
        self.base().prepare_affine(texture)
    }

    /// Fills the band with the source pixels that `columns` and `rows` step through.
    fn stretch(&self, band: Band, source: View, columns: Dda, rows: Dda) {
        self.base().stretch(band, source, columns, rows);
    }

    /// Draws one strip into each column of the band.
    fn walls(&self, band: Band, strips: &[Strip]) {
        self.base().walls(band, strips);
    }

    /// Replaces each pixel by its entry in `table`.
    fn look_up(&self, band: Band, table: &[u8; 256]) {
        self.base().look_up(band, table);
    }

    /// Like [`look_up`](Self::look_up), for one run of each row.
    fn look_up_runs(&self, band: Band, runs: &[Run], table: &[u8; 256]) {
        self.base().look_up_runs(band, runs, table);
    }

    /// Writes each index's colour. The band's width is in bytes.
    fn expand(&self, band: Band, indices: View, colours: &Colours) {
        self.base().expand(band, indices, colours);
    }

    /// Copies `values` into the band wherever `keys` does not hold `transparent`.
    fn stencil(&self, band: Band, values: View, keys: View, transparent: u8) {
        self.base().stencil(band, values, keys, transparent);
    }

    /// Replaces each pixel by `table[256 * pixel + the pixel of under]`.
    fn blend(&self, band: Band, under: View, table: &Texels) {
        self.base().blend(band, under, table);
    }
}

dyn_clone::clone_trait_object!(Backend);

/// Lets a backend chosen at run time be passed as `&backend`.
impl Backend for Box<dyn Backend> {
    fn name(&self) -> &str {
        self.base().name()
    }

    fn base(&self) -> &dyn Backend {
        &**self
    }

    fn own_kernels(&self) -> &[Kernel] {
        self.base().own_kernels()
    }
}

impl std::fmt::Debug for dyn Backend {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} (SIMD {}, threads {})", self.name(), self.simd(), self.threads())
    }
}

/// A table, prepared by a backend.
pub trait RemapKernel: Send + Sync {
    /// Runs once a frame, before its bands are drawn with the same `slide`.
    fn start(&mut self, _slide: Slide) {}

    /// Fills the band from the table, starting at its column `x` and row `y`.
    fn draw(&self, band: Band, slide: Slide, x: usize, y: usize);
}

/// A texture, prepared by a backend.
pub trait AffineKernel: Send + Sync {
    /// Fills the band with the texels that `walk` visits.
    fn draw(&self, band: Band, walk: &Walk);

    /// Like [`draw`](Self::draw), for one run of each row: the outline of a sprite or a polygon.
    fn draw_runs(&self, band: Band, runs: &[Run], walk: &Walk) {
        walk.each_run(band, runs, |row, walk| self.draw(row, walk));
    }
}

/// The groups of [`Backend`] methods by which listings say whose code runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    /// [`Backend::table`].
    Tables,
    /// [`Backend::prepare_remap`].
    Remap,
    /// [`Backend::stretch`].
    Stretch,
    /// [`Backend::walls`].
    Walls,
    /// [`Backend::prepare_affine`].
    Affine,
    /// The passes over finished pixels: palette expansion, light, transparency and blending.
    LookUp,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: [Self; 6] =
        [Self::Tables, Self::Remap, Self::Stretch, Self::Walls, Self::Affine, Self::LookUp];

    /// The name in listings and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Remap => "remap",
            Self::Stretch => "stretch",
            Self::Walls => "walls",
            Self::Affine => "affine",
            Self::LookUp => "look-up",
        }
    }
}
