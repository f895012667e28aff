use texel13_core::{LightTable, Palette, Polar, Result, Texture, mode13h};

use crate::art;

/// The settings of every scene. Each scene reads those that name it.
#[derive(Clone, Debug)]
pub struct Options {
    /// The frame's width and height.
    pub size: (usize, usize),
    /// A picture to draw in place of the built-in art. Its palette becomes the frame's, so nothing
    /// built in appears beside it.
    pub picture: Option<(Texture, Palette)>,
    /// Cuts the palette to the VGA's six bits, as `demo` always does.
    pub dac: bool,
    /// `demo`: the first frame of the tunnel.
    pub switch_at: u64,
    /// `tunnel` and `feedback`: texture rows a frame. It counts as the decimal that it prints as.
    pub speed: f64,
    /// `tunnel` and `feedback`: texture columns a frame, likewise.
    pub spin: f64,
    /// `tunnel` and `feedback`: the pixel at the centre, if not the middle one.
    pub centre: Option<(i32, i32)>,
    /// `tunnel` and `feedback`: how many times the texture repeats around, and along.
    pub tile: (u8, u8),
    /// `tunnel` and `feedback`: sways the centre, by sliding a window over a larger table.
    pub look_around: bool,
    /// `tunnel`: the depth at radius 1.
    pub distance: u16,
    /// `tunnel`: blends a second tunnel, which spins the other way, over the first.
    pub layered: bool,
    /// `tunnel`, `floor` and `cube`: darkens with distance, as `walls` always does.
    pub fog: bool,
    /// `rotozoom`: a fixed angle in degrees.
    pub angle: Option<f64>,
    /// `rotozoom`: a fixed enlargement.
    pub zoom: Option<f64>,
    /// `cube`: maps the faces without perspective, which warps them.
    pub affine: bool,
    /// `walls`: cuts the view into upright bands that each show a wall texture of their own. With
    /// the built-in art, this many different 64×64 textures are then in view in every frame.
    pub wall_textures: Option<u8>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: (mode13h::WIDTH, mode13h::HEIGHT),
            picture: None,
            dac: false,
            switch_at: 300,
            speed: 1.0,
            spin: 1.0,
            centre: None,
            tile: (1, 1),
            look_around: false,
            distance: Polar::DEFAULT_DISTANCE,
            layered: false,
            fog: false,
            angle: None,
            zoom: None,
            affine: false,
            wall_textures: None,
        }
    }
}

impl Options {
    pub(crate) fn texture_or(&self, built_in: impl FnOnce() -> Texture) -> Texture {
        self.picture.as_ref().map_or_else(built_in, |(texture, _)| texture.clone())
    }

    pub(crate) fn palette(&self) -> Palette {
        self.picture.as_ref().map_or_else(art::palette, |(_, palette)| palette.clone())
    }

    /// A fade to black.
    pub(crate) fn light(&self) -> Result<LightTable> {
        match &self.picture {
            None => Ok(art::light()),
            Some((_, palette)) => LightTable::new(palette, 32, [0; 3]),
        }
    }

    pub(crate) fn fog_light(&self) -> Result<Option<LightTable>> {
        self.fog.then(|| self.light()).transpose()
    }
}
