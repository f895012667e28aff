use num_integer::gcd;
use texel13_core::{
    Backend, BlendTable, Effect, Error, Frame, LightTable, MAX_SIDE, Offset, Polar, Remap, Result,
    Style, Texture,
};

use crate::animation::Painter;
use crate::motion::{Rate, common_period, phase, wave};
use crate::{Options, art};

/// The frames of one look around.
const SWAY_PERIOD: u64 = 256;
/// Fog is black within this many pixels of the centre, in a frame 200 rows high.
const DARK_RADIUS: f64 = 22.0;

/// The tunnel, and feedback, which differs only in its table.
pub struct Tunnel {
    wall: Remap,
    veil: Option<Veil>,
    speed: Rate,
    spin: Rate,
    tile: (u8, u8),
    /// How far the window may slide each way from the middle of the table.
    sway: (usize, usize),
    /// The light, and the depth at which it ends.
    fog: Option<(LightTable, f64)>,
}

/// The second, see-through tunnel.
struct Veil {
    remap: Remap,
    blend: BlendTable,
    transparent: Option<u8>,
}

impl Tunnel {
    pub fn new(backend: &dyn Backend, effect: Effect, options: &Options) -> Result<Self> {
        let (speed, spin) =
            (Rate::new("the speed", options.speed)?, Rate::new("the spin", options.spin)?);
        let (width, height) = options.size;
        let still = Polar::new(effect, width, height)?;
        let (x, y) = options.centre.map_or(Ok(still), |(x, y)| still.with_centre(x, y))?.centre();
        let room = |side: usize| (side / 4).min((MAX_SIDE - side) / 2);
        let sway = if options.look_around { (room(width), room(height)) } else { (0, 0) };
        let polar = Polar::new(effect, width + 2 * sway.0, height + 2 * sway.1)?
            .with_frame_height(height)?
            .with_centre(x + sway.0 as i32, y + sway.1 as i32)?;
        let table = backend.table(&polar);
        let prepare = |built_in: fn() -> Texture| -> Result<_> {
            Ok(Remap::new(backend, &table, &tiled(&options.texture_or(built_in), options.tile)?))
        };

        let (wall, mut veil, mut fog) = (prepare(art::embers)?, None, None);
        if let Effect::Tunnel { distance } = effect {
            fog = options.fog_light()?.map(|light| (light, f64::from(distance) / DARK_RADIUS));
            if options.layered {
                // Only the built-in lattice has holes, so it can afford to be more solid.
                let (transparent, opacity) =
                    if options.picture.is_none() { (Some(art::CLEAR), 0.75) } else { (None, 0.5) };
                let blend = BlendTable::new(&options.palette(), opacity)?;
                veil = Some(Veil { remap: prepare(art::lattice)?, blend, transparent });
            }
        }
        Ok(Self { wall, veil, speed, spin, tile: options.tile, sway, fog })
    }

    /// The top left of the window, which traces a figure of eight.
    fn window(&self, k: u64) -> (i32, i32) {
        let turns = phase(k, SWAY_PERIOD);
        let slide = |room: usize, turns: f64| room as i32 + (room as f64 * wave(turns)) as i32;
        (slide(self.sway.0, turns), slide(self.sway.1, 2.0 * turns))
    }
}

impl Painter for Tunnel {
    fn paint(&mut self, frame: &mut Frame, k: u64) -> Result<()> {
        let (row, column, window) = (self.speed.at(k), self.spin.at(k), self.window(k));
        let style =
            self.fog.as_ref().map_or(Style::new(), |(light, far)| Style::new().fog(light, *far));
        self.wall.draw_window(frame.styled(style), Offset { row, column }, window)?;
        let Some(veil) = &mut self.veil else { return Ok(()) };
        let style = style.transparent(veil.transparent).blend(&veil.blend);
        let offset = Offset { row: row.wrapping_mul(2), column: column.wrapping_neg() };
        veil.remap.draw_window(frame.styled(style), offset, window)
    }

    fn period(&self) -> Option<u64> {
        let texels = |repeats: u8| 256 / gcd(256, u64::from(repeats));
        let around = self.spin.period(texels(self.tile.0))?;
        let along = self.speed.period(texels(self.tile.1))?;
        let sway = if self.sway == (0, 0) { 1 } else { SWAY_PERIOD };
        common_period(common_period(around, along)?, sway)
    }
}

/// Copies of `texture` side by side, stretched to 256×256 by the corner rule. The copies are never
/// laid out, since together they could be larger than any texture.
fn tiled(texture: &Texture, (around, along): (u8, u8)) -> Result<Texture> {
    if around == 0 || along == 0 {
        return Err(Error::Number { what: "the number of tiles", value: 0.0, valid: "at least 1" });
    }
    let source = |at: usize, repeats: u8, side: usize| at * usize::from(repeats) % 256 * side / 256;
    Texture::from_fn(256, 256, |x, y| {
        texture.view().row(source(y, along, texture.height()))[source(x, around, texture.width())]
    })
}
