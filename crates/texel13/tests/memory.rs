//! What drawing allocates. `--nocapture` shows the figures.
#![forbid(unsafe_code)]

mod common;

use allocation_counter::measure;
use texel13::*;

fn single_threaded() -> impl Iterator<Item = Box<dyn Backend>> {
    common::every_backend().into_iter().filter(|backend| backend.name() != "rayon")
}

fn texture(side: usize, seed: usize) -> Texture {
    Texture::from_fn(side, side, |x, y| (x * y + seed) as u8).unwrap()
}

#[test]
fn no_frame_after_the_first_allocates() -> Result<()> {
    let (palette, picture) = (Palette::grey(), texture(64, 0));
    let (light, blend) = (LightTable::new(&palette, 8, [0; 3])?, BlendTable::from_fn(u8::max));
    let (plain, lens) = (Style::new(), Lens::new(320, 200, 70.0)?);
    let styles = [
        plain,
        plain.light(&light, 3),
        plain.transparent(0),
        plain.transparent(0).fog(&light, 9.0).blend(&blend),
    ];
    let grid = Grid::new(5, 5, (0..25).map(|cell| u8::from(cell % 12 != 0)).collect())?;
    let (mut frame, mut colours) = (mode13h::frame(), vec![0; 4 * 640 * 400]);
    let (mut columns, mut sprite) = ([Column::default(); 320], Vec::with_capacity(320));
    for backend in single_threaded() {
        let mut tunnel = Remap::new(&backend, &Polar::tunnel(400, 300)?.table(), &picture);
        let (mapper, walls) =
            (Mapper::new(&backend, &picture), Walls::new(&backend, &[texture(64, 1)]));
        let expander =
            |scale| Expander::new(&backend, &palette, PixelFormat::Rgba).with_scale(scale);
        let mut expanders = [expander(1)?, expander(2)?];
        let mut draw = |k: i32| -> Result<()> {
            let (angle, zoom) = (37.0 * f64::from(k), 0.1 + 0.5 * f64::from(k));
            let camera = Camera { position: (2.5, 2.5), angle, lens };
            grid.cast(&camera, &walls, &mut columns)?;
            let left = camera.billboard(&walls, 0, (2.8, 2.6), 0.5, &columns, &mut sprite)?;
            let quad = [(-1.0, -1.0), (1.0, -1.0), (1.0, zoom), (-1.0, zoom)]
                .map(|(x, z)| Vertex3::new([x + z, 0.3, z + x], 64.0 * x, 64.0 * z));
            tunnel.set_texture(&picture);
            for style in styles {
                tunnel.draw_window(frame.styled(style), Offset::new(k.into(), 1), (k, 2 * k))?;
                Stretch::to(Rect::new(0, 0, 320 + 9 * k as u32, 200)).draw(
                    &backend,
                    frame.styled(style),
                    &picture,
                )?;
                walls.draw(frame.styled(style), 0, &columns)?;
                walls.draw(frame.styled(style), left, &sprite)?;
                mapper.draw(frame.styled(style), &Affine::rotozoom(angle, zoom)?)?;
                mapper.draw(
                    frame.styled(style),
                    &Sprite::centred(&picture, (99.0, 99.0), angle, zoom)?,
                )?;
                mapper.draw(frame.styled(style), &camera.floor((64, 64)))?;
                mapper.draw(
                    frame.styled(style),
                    &Polygon::projected(&quad, &lens, Mapping::Perspective)?,
                )?;
            }
            expanders.iter_mut().try_for_each(|expander| {
                expander.set_palette(&palette.cycled(0..=255, k.into()));
                expander.to_bytes(&frame, &mut colours, 4 * 640)
            })
        };
        draw(0)?;
        let later = measure(|| (1..8).try_for_each(&mut draw).unwrap());
        assert_eq!(later.count_total, 0, "{backend:?}");
    }
    Ok(())
}

#[test]
fn a_4k_tunnel_peaks_under_six_bytes_a_pixel() {
    let (width, height, texture) = (3840, 2160, texture(256, 0));
    for backend in single_threaded() {
        let used = measure(|| {
            let mut frame = Frame::new(width, height).unwrap();
            let table = backend.table(&Polar::tunnel(width, height).unwrap());
            Remap::new(&backend, &table, &texture).draw(&mut frame, Offset::default()).unwrap();
        });
        let per_pixel = used.bytes_max as f64 / (width * height) as f64;
        println!("{backend:?}: {per_pixel:.2} bytes a pixel, with the frame and the table");
        assert!((1.0..6.0).contains(&per_pixel), "{backend:?}: {per_pixel}");
    }
}

#[test]
fn a_hundred_prepared_textures_stay_under_eight_times_their_size() {
    let textures: Vec<_> = (0..100).map(|seed| texture(64, seed)).collect();
    let mut frame = mode13h::frame();
    for backend in single_threaded() {
        let mut prepared = None;
        let walls = measure(|| prepared = Some(Walls::new(&backend, &textures)));
        let mut mappers = Vec::new();
        let mapped = measure(|| {
            for texture in &textures {
                let mapper = Mapper::new(&backend, texture);
                mapper.draw(&mut frame, &Affine::rotozoom(30.0, 2.0).unwrap()).unwrap();
                mappers.push(mapper);
            }
        });
        let [walls, mapped] =
            [walls, mapped].map(|used| used.bytes_current as f64 / (100.0 * 64.0 * 64.0));
        println!("{backend:?}: {walls:.2} times for walls, {mapped:.2} times for mappers");
        assert!(walls < 8.0 && mapped < 8.0, "{backend:?}: {walls}, {mapped}");
    }
}
