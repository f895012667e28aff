use crate::draw::style::{Light, Rule};
use crate::seam::Slide;
use crate::{Backend, Frame, Offset, Stretch, View};

/// A remap's 256×256 texture, and a copy with light applied, which spares lighting each pixel.
pub(super) struct RemapTexture {
    unlit: Edition,
    lit: Option<Edition>,
    /// The one light level that `lit` is up to date for.
    level: Option<[u8; 256]>,
    editions: u64,
}

struct Edition {
    texels: Frame<'static>,
    number: u64,
}

impl RemapTexture {
    pub fn new() -> Self {
        Self { unlit: Edition::blank(), lit: None, level: None, editions: 0 }
    }

    pub fn set(&mut self, backend: &dyn Backend, picture: View) {
        let texels = &mut self.unlit.texels;
        Stretch::to(texels.bounds()).draw(backend, texels, picture).expect("a whole picture fits");
        self.editions += 1;
        (self.unlit.number, self.level) = (self.editions, None);
    }

    /// The texture as it is, and as it is under `light`.
    pub fn slides(
        &mut self,
        backend: &dyn Backend,
        offset: Offset,
        light: Option<Light>,
    ) -> (Slide<'_>, Slide<'_>) {
        let unlit = self.unlit.slide(offset);
        let Some(light) = light else { return (unlit, unlit) };
        let lit = self.lit.get_or_insert_with(Edition::blank);
        let level = matches!(light.rule, Rule::Level(_)).then(|| light.at(0.0));
        if level.is_none() || level != self.level.as_ref() {
            light_rows(backend, &mut lit.texels, unlit, light);
            self.editions += 1;
            (lit.number, self.level) = (self.editions, level.copied());
        }
        (unlit, lit.slide(offset))
    }
}

impl Edition {
    fn blank() -> Self {
        Self { texels: Frame::new(256, 256).expect("256x256 is a valid size"), number: 0 }
    }

    fn slide(&self, offset: Offset) -> Slide<'_> {
        let texels = self.texels.pixels().try_into().expect("the texture is 256x256");
        Slide { texels, edition: self.number, offset }
    }
}

/// Lights each texture row for the distance at which this frame shows it.
fn light_rows(backend: &dyn Backend, lit: &mut Frame, unlit: Slide, light: Light) {
    let levels: [u8; 256] = std::array::from_fn(|row| {
        light.level((row as u8).wrapping_sub(unlit.offset.row).into()) as u8
    });
    let (mut band, mut rows) = (lit.band(), 0..0);
    for run in levels.chunk_by(u8::eq) {
        rows = rows.end..rows.end + run.len();
        let mut part = band.part(0..256, rows.clone());
        part.bytes().copy_from_slice(&unlit.texels[256 * rows.start..256 * rows.end]);
        backend.look_up(part, &light.levels[usize::from(run[0])]);
    }
}
