use std::fmt;
use std::str::FromStr;

use texel13_core::{Backend, Effect, Error, MAX_SIDE, Result};

use crate::animation::Painter;
use crate::cube::Cube;
use crate::demo::Demo;
use crate::planes::{Floor, Rotozoom, Stretched};
use crate::tunnel::Tunnel;
use crate::walls::Dungeon;
use crate::{Animation, Options};

/// Something to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scene {
    /// The 1999 program: feedback, and then the tunnel.
    Demo,
    /// Rings that flow at an even pace.
    Feedback,
    /// A flight down an endless tube.
    Tunnel,
    /// The texture, stretched to fill the frame.
    Stretch,
    /// The texture, turning and zooming.
    Rotozoom,
    /// A flight over a plane in perspective.
    Floor,
    /// A walk through a small raycast level.
    Walls,
    /// A tumbling cube.
    Cube,
}

impl Scene {
    /// Every scene.
    pub const ALL: [Self; 8] = {
        use Scene::*;
        [Demo, Feedback, Tunnel, Stretch, Rotozoom, Floor, Walls, Cube]
    };

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Demo => "demo",
            Self::Feedback => "feedback",
            Self::Tunnel => "tunnel",
            Self::Stretch => "stretch",
            Self::Rotozoom => "rotozoom",
            Self::Floor => "floor",
            Self::Walls => "walls",
            Self::Cube => "cube",
        }
    }

    /// Builds the scene's art, tables and plans for `backend`.
    pub fn prepare(self, backend: &dyn Backend, options: &Options) -> Result<Animation> {
        let (width, height) = options.size;
        if [width, height].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(Error::Size { width, height });
        }
        let tunnel = Effect::Tunnel { distance: options.distance };
        let painter: Box<dyn Painter> = match self {
            Self::Demo => Box::new(Demo::new(backend, options)?),
            Self::Feedback => Box::new(Tunnel::new(backend, Effect::Feedback, options)?),
            Self::Tunnel => Box::new(Tunnel::new(backend, tunnel, options)?),
            Self::Stretch => Box::new(Stretched::new(backend, options)),
            Self::Rotozoom => Box::new(Rotozoom::new(backend, options)?),
            Self::Floor => Box::new(Floor::new(backend, options)?),
            Self::Walls => Box::new(Dungeon::new(backend, options)?),
            Self::Cube => Box::new(Cube::new(backend, options)?),
        };
        let mut palette = options.palette();
        if options.dac || self == Self::Demo {
            palette = palette.through_dac();
        }
        Ok(Animation { painter, palette, size: options.size })
    }
}

impl FromStr for Scene {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|scene| scene.name() == name).ok_or_else(|| Error::Choice {
            what: "scene",
            name: name.into(),
            choices: Self::ALL.map(Self::name).into(),
        })
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}
