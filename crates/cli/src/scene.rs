//! The scene options that `render` and `play` share.

use std::path::PathBuf;

use anyhow::bail;
use clap::builder::TypedValueParser;
use texel13::files::{Indexed, Picture};
use texel13::{Palette, Texture};
use texel13_scenes::{Animation, Options, Scene};

use crate::{Usage, input, parse};

/// The longest cycle that `--loop` renders. Rates with many decimals make astronomical ones.
const LONGEST_LOOP: u64 = 100_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Scene")]
pub struct SceneArguments {
    /// The frame's size
    #[arg(long, value_name = "WxH", default_value = "320x200", value_parser = parse::size)]
    size: (usize, usize),
    /// A picture to draw in place of the built-in art, in its own palette
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,
    /// Cut the palette to the VGA's 6 bits, as demo always does
    #[arg(long)]
    dac: bool,
    /// demo: the first frame of the tunnel [default: 300; in play, a key]
    #[arg(long, value_name = "N")]
    pub switch_at: Option<u64>,
    /// tunnel, feedback: texture rows a frame, signed and fractional [default: 1]
    #[arg(long, value_name = "RATE", allow_hyphen_values = true, value_parser = parse::number)]
    speed: Option<f64>,
    /// tunnel, feedback: texture columns a frame, signed and fractional [default: 1]
    #[arg(long, value_name = "RATE", allow_hyphen_values = true, value_parser = parse::number)]
    spin: Option<f64>,
    /// tunnel, feedback: the pixel at the centre, which may be off the frame
    #[arg(long, alias = "center", value_name = "X,Y", allow_hyphen_values = true, value_parser = parse::point)]
    centre: Option<(i32, i32)>,
    /// tunnel, feedback: repeat the texture around and along, instead of stretching one copy
    #[arg(long, value_name = "AROUNDxALONG", value_parser = parse::repeats)]
    tile: Option<(u8, u8)>,
    /// tunnel, feedback: sway the centre
    #[arg(long)]
    look_around: bool,
    /// tunnel: the depth at radius 1, from 1 to 65535 [default: 6000]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u16).range(1..))]
    distance: Option<u16>,
    /// tunnel: blend a second tunnel over the first
    #[arg(long)]
    layered: bool,
    /// tunnel, floor, cube: darken with distance, as walls always does
    #[arg(long)]
    fog: bool,
    /// rotozoom: hold this angle
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = parse::number)]
    angle: Option<f64>,
    /// rotozoom: hold this enlargement
    #[arg(long, value_name = "Z", allow_hyphen_values = true, value_parser = parse::number)]
    zoom: Option<f64>,
    /// cube: map the faces without perspective, to show the warp
    #[arg(long)]
    affine: bool,
}

impl SceneArguments {
    /// The options for `scene`, and the texture's file as it was read. An option that the scene
    /// would ignore is refused.
    pub fn read(&self, scene: Scene) -> anyhow::Result<(Options, Option<Picture>)> {
        self.check(scene)?;
        let picture = self.texture.as_deref().map(input::load).transpose()?;
        let default = Options::default();
        let tile = self.tile.unwrap_or(default.tile);
        let options = Options {
            size: self.size,
            picture: art_for(scene, picture.as_ref(), tile)?,
            dac: self.dac,
            switch_at: self.switch_at.unwrap_or(default.switch_at),
            speed: self.speed.unwrap_or(default.speed),
            spin: self.spin.unwrap_or(default.spin),
            centre: self.centre,
            tile,
            look_around: self.look_around,
            distance: self.distance.unwrap_or(default.distance),
            layered: self.layered,
            fog: self.fog,
            angle: self.angle,
            zoom: self.zoom,
            affine: self.affine,
            ..default
        };
        Ok((options, picture))
    }

    fn check(&self, scene: Scene) -> Result<(), Usage> {
        use Scene::*;
        let polar = &[Tunnel, Feedback];
        let options: [(_, _, &[Scene]); _] = [
            ("switch-at", self.switch_at.is_some(), &[Demo]),
            ("speed", self.speed.is_some(), polar),
            ("spin", self.spin.is_some(), polar),
            ("centre", self.centre.is_some(), polar),
            ("tile", self.tile.is_some(), polar),
            ("look-around", self.look_around, polar),
            ("distance", self.distance.is_some(), &[Tunnel]),
            ("layered", self.layered, &[Tunnel]),
            ("fog", self.fog, &[Tunnel, Floor, Walls, Cube]),
            ("angle", self.angle.is_some(), &[Rotozoom]),
            ("zoom", self.zoom.is_some(), &[Rotozoom]),
            ("affine", self.affine, &[Cube]),
        ];
        for (name, given, scenes) in options {
            if given && !scenes.contains(&scene) {
                let scenes = scenes.iter().map(|scene| scene.name()).collect::<Vec<_>>().join(", ");
                return Err(Usage(format!("{scene} does not take --{name}; it is for: {scenes}")));
            }
        }
        Ok(())
    }
}

/// A user's picture as `scene` draws it.
pub fn art_for(
    scene: Scene,
    picture: Option<&Picture>,
    tile: (u8, u8),
) -> anyhow::Result<Option<(Texture, Palette)>> {
    let Some(art) = picture.map(|picture| indexed_for(scene, picture, tile)) else {
        return Ok(None);
    };
    Ok(Some((art.texture()?, art.palette().clone())))
}

/// The index that is transparent in the frames: the picture's, if every pixel is one of its texels.
pub fn transparent_index(scene: Scene, picture: &Picture, options: &Options) -> Option<u8> {
    let adds_colours =
        matches!(scene, Scene::Demo | Scene::Walls | Scene::Cube) || options.fog || options.layered;
    let shows_holes = !adds_colours && picture.has_transparency();
    shows_holes.then(|| indexed_for(scene, picture, options.tile).transparent())?
}

/// True colour is filtered down to the texels that a tunnel has for one tile, where picking among
/// them would turn fine detail to noise.
fn indexed_for(scene: Scene, picture: &Picture, (around, along): (u8, u8)) -> Indexed {
    let texels = |repeats: u8| 256usize.div_ceil(repeats.into());
    match scene {
        Scene::Demo | Scene::Feedback | Scene::Tunnel => {
            picture.filtered_down(texels(around), texels(along)).indexed()
        }
        _ => picture.indexed(),
    }
}

/// Parses a scene's name.
pub fn names() -> impl TypedValueParser<Value = Scene> {
    parse::one_of(Scene::ALL.map(Scene::name))
}

/// The number of frames that `--loop` renders.
pub fn loop_length(scene: Scene, animation: &Animation) -> anyhow::Result<u64> {
    match (scene, animation.period()) {
        (_, Some(frames @ ..=LONGEST_LOOP)) => Ok(frames),
        (Scene::Demo | Scene::Floor, _) => {
            bail!(Usage(format!("{scene} has no seamless cycle: give --frames in place of --loop")))
        }
        _ => bail!(
            "one cycle is longer than {LONGEST_LOOP} frames: give --frames in place of --loop, or \
             rounder rates and texture sides"
        ),
    }
}
