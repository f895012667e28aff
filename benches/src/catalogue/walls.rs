//! Wall columns, alone and in the whole scene.

use anyhow::Result;
use texel13::{Backend, Camera, Column, Grid, Kernel, Lens, Texture, Walls};
use texel13_scenes::{Options, Scene};
use texel13_timing::{Effort, Size};

use super::input::Look;
use super::{FULL_HD, Input, Source, VGA, Workload};
use crate::Draw;

pub(super) fn workloads() -> Vec<Workload> {
    let walls = |name, about, look, textures| {
        Workload::new(name, about, Kernel::Walls, move |input, backend| {
            room(input, backend, look, textures)
        })
        .reading(Source::Texture(Size(64, 64)))
    };
    vec![
        walls("walls", "A room's wall columns, near and far", Look::Plain, 1).also_at_odd_sizes(),
        walls("walls-100", "The room with 100 textures in view", Look::Plain, 100)
            .at(Effort::Full, &[FULL_HD]),
        walls("walls-unaligned", "Walls at an odd address and stride", Look::Plain, 1)
            .unaligned("walls"),
        walls("walls-transparent", "Walls with holes", Look::Transparent, 1).beside("walls"),
        walls("walls-fog", "Walls, darker with distance", Look::Fog(6.0), 1).beside("walls"),
        scene("walls-scene", "Four views of the walls scene: rays, floor, light and sprites", None),
        scene("walls-scene-100", "The same with 100 wall textures in view", Some(100)),
    ]
}

/// The rays are cast once, so that only drawing is timed.
fn room(input: &Input, backend: &dyn Backend, look: Look, textures: usize) -> Result<Draw> {
    let Size(width, height) = input.size;
    let map = ["111111", "100001", "100101", "100001", "111111"].concat();
    let grid = Grid::new(6, 5, map.bytes().map(|cell| cell - b'0').collect())?;
    let lens = Lens::new(width, height, 66.0)?;
    let first = input.texture_for(look)?;
    let recoloured =
        |n| Texture::from_fn(64, 64, |x, y| first.view().row(y)[x].wrapping_add(n as u8));
    let walls = Walls::new(backend, &(0..textures).map(recoloured).collect::<Result<Vec<_>, _>>()?);
    let mut columns = vec![Column::default(); width];
    grid.cast(&Camera { position: (1.5, 1.6), angle: 4.0, lens }, &walls, &mut columns)?;
    columns.iter_mut().zip(0..).for_each(|(column, x)| column.texture = x * textures / width);
    Ok(input.styled(look, move |target, _| walls.draw(target, 0, &columns)))
}

/// One call draws views spread over the tour, so that fast and slow backends draw the same ones.
fn scene(name: &str, about: &str, wall_textures: Option<u8>) -> Workload {
    const VIEWS: [u64; 4] = [100, 450, 800, 1150];
    let workload = Workload::new(name, about, Kernel::Walls, move |input, backend| {
        let Size(width, height) = input.size;
        let options = Options { size: (width, height), wall_textures, ..Options::default() };
        let mut scene = Scene::Walls.prepare(backend, &options)?;
        Ok(Box::new(move |canvas| {
            for view in VIEWS.into_iter().cycle().skip(canvas.tick as usize % 4).take(4) {
                scene.draw(&mut canvas.frame()?, view)?;
            }
            Ok(())
        }))
    });
    Workload { own_art: true, ..workload }
        .of_frames(VIEWS.len())
        .at(Effort::Quick, &[VGA])
        .also_at(Effort::Full, &[FULL_HD])
}
