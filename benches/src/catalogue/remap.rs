//! Drawing through a table.

use anyhow::Result;
use texel13::{Backend, Kernel, Offset, Polar, Remap, Table};
use texel13_timing::{Effort, Size};

use super::input::Look;
use super::{FULL_HD, HD, Input, UHD, VGA, Workload};
use crate::Draw;

pub(super) fn workloads() -> Vec<Workload> {
    let tunnel = |name, about, look| {
        Workload::new(name, about, Kernel::Remap, move |input, backend| {
            let Size(width, height) = input.size;
            slide(input, backend, &backend.table(&Polar::tunnel(width, height)?), look)
        })
    };
    let feedback = |input: &Input, backend: &dyn Backend| {
        let Size(width, height) = input.size;
        slide(input, backend, &backend.table(&Polar::feedback(width, height)?), Look::Plain)
    };
    // The steps between 320×200 and 4K show where each cache runs out.
    let steps = [Size(160, 100), Size(640, 400), HD, Size(2560, 1440), UHD];
    vec![
        tunnel("tunnel", "The 1999 tunnel", Look::Plain)
            .also_at(Effort::Full, &steps)
            .also_at(Effort::Long, &[Size(7680, 4320)])
            .also_at_odd_sizes()
            .on_every_thread_count(),
        Workload::new("feedback", "The 1999 feedback effect", Kernel::Remap, feedback)
            .also_at(Effort::Full, &[UHD]),
        Workload::new("scattered", "A table of random texels", Kernel::Remap, scattered),
        tunnel("tunnel-setup", "Building the tunnel's table and plan", Look::Plain)
            .at(Effort::Quick, &[VGA])
            .also_at(Effort::Full, &[FULL_HD])
            .set_up(),
        tunnel("tunnel-cold", "One frame of the tunnel, with all of its set-up", Look::Plain)
            .at(Effort::Long, &[VGA, FULL_HD])
            .cold(),
        tunnel("tunnel-unaligned", "The tunnel at an odd address and stride", Look::Plain)
            .unaligned("tunnel"),
        Workload::new("tunnel-video", "A new texture in every frame", Kernel::Remap, video)
            .beside("tunnel")
            .at(Effort::Long, &[VGA, FULL_HD]),
        Workload::new(
            "tunnel-look",
            "A window that slides over a larger table",
            Kernel::Remap,
            look,
        )
        .beside("tunnel"),
        tunnel("tunnel-transparent", "A tunnel with holes", Look::Transparent).beside("tunnel"),
        tunnel("tunnel-light", "A tunnel at one light level", Look::Lit).beside("tunnel"),
        tunnel("tunnel-fog", "A tunnel with a dark far end", Look::Fog(256.0)).beside("tunnel"),
        tunnel("tunnel-blend", "A tunnel mixed into the frame", Look::Blended).beside("tunnel"),
    ]
}

/// The peers move their texture in the same steps.
fn offset(tick: i64) -> Offset {
    Offset::new(5 + 3 * tick, 9 + tick)
}

fn slide(input: &Input, backend: &dyn Backend, table: &Table, look: Look) -> Result<Draw> {
    let mut remap = Remap::new(backend, table, &input.texture_for(look)?);
    Ok(input.styled(look, move |target, tick| remap.draw(target, offset(tick))))
}

fn scattered(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let (Size(width, height), mut random) = (input.size, fastrand::Rng::with_seed(2));
    let table = Table::from_fn(width, height, |_, _| random.u16(..).to_be_bytes().into())?;
    slide(input, backend, &table, Look::Plain)
}

fn video(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let (Size(width, height), textures) = (input.size, input.two_textures()?);
    let table = backend.table(&Polar::tunnel(width, height)?);
    let mut remap = Remap::new(backend, &table, &input.texture);
    Ok(input.styled(Look::Plain, move |target, tick| {
        remap.set_texture(&textures[tick as usize % 2]);
        remap.draw(target, offset(tick))
    }))
}

/// The table is half as large again each way. The window moves a few pixels a frame, so that it
/// meets every alignment.
fn look(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let Size(width, height) = input.size;
    let [across, down] = [width, height].map(|side| (side / 2).min(texel13::MAX_SIDE - side));
    let polar = Polar::tunnel(width + across, height + down)?.with_frame_height(height)?;
    let mut remap = Remap::new(backend, &backend.table(&polar), &input.texture);
    Ok(input.styled(Look::Plain, move |target, tick| {
        let at = |room: usize, pace: i64| (room as i64 / 4 + pace * tick) % (room as i64 + 1);
        remap.draw_window(target, offset(tick), (at(across, 3) as i32, at(down, 1) as i32))
    }))
}
