//! Sizes that random cases cannot afford often, drawn as programs draw them: plain, into a frame
//! of the library's own.
#![forbid(unsafe_code)]

mod common;

use texel13::*;

fn noise(width: usize, height: usize) -> Result<Texture> {
    let mut texels = vec![0; width * height];
    fastrand::Rng::with_seed(13).fill(&mut texels);
    Texture::new(width, height, texels)
}

/// `draw` returns the frames that it has drawn with a backend.
#[track_caller]
fn assert_equal_to_scalar(draw: impl Fn(&dyn Backend) -> Result<Vec<Frame<'static>>>) {
    let expected = draw(&Scalar).unwrap();
    for backend in common::every_backend() {
        let frames = draw(&backend).unwrap();
        let wrong = frames.iter().zip(&expected).position(|(a, b)| a.pixels() != b.pixels());
        assert_eq!(wrong, None, "{backend:?}");
    }
}

fn drawn(
    (width, height): (usize, usize),
    draw: impl FnOnce(&mut Frame) -> Result<()>,
) -> Result<Frame<'static>> {
    let mut frame = Frame::new(width, height)?;
    draw(&mut frame)?;
    Ok(frame)
}

#[test]
fn a_4k_frame() -> Result<()> {
    let (size, texture) = ((3840, 2160), noise(256, 256)?);
    let table = Polar::tunnel(size.0, size.1)?.table();
    let palette = Palette::from_fn(|index| [index, !index, index.reverse_bits()]);
    assert_equal_to_scalar(|backend| {
        let mut remap = Remap::new(backend, &table, &texture);
        let tunnel = drawn(size, |frame| remap.draw(frame, Offset::new(5, 9)))?;
        let expander = Expander::new(backend, &palette, PixelFormat::Rgba);
        Ok(vec![
            drawn((4 * size.0, size.1), |frame| {
                expander.to_bytes(&tunnel, frame.pixels_mut(), 4 * size.0)
            })?,
            drawn(size, |frame| Stretch::to(frame.bounds()).draw(backend, frame, &texture))?,
            drawn(size, |frame| {
                Mapper::new(backend, &texture).draw(frame, &Affine::rotozoom(30.0, 4.0)?)
            })?,
            tunnel,
        ])
    });
    Ok(())
}

/// Its addresses need 28 bits, where those of the random cases need 21.
#[test]
fn the_largest_texture() -> Result<()> {
    let (size, texture) = ((333, 77), noise(MAX_SIDE, MAX_SIDE)?);
    assert_equal_to_scalar(|backend| {
        let mapper = Mapper::new(backend, &texture);
        let around_the_corner = |zoom| {
            let map = Affine::rotozoom(30.0, zoom)?.pinned((166, 38), (0.0, 0.0))?;
            drawn(size, |frame| mapper.draw(frame, &map))
        };
        let whole = drawn(size, |frame| Stretch::to(frame.bounds()).draw(backend, frame, &texture));
        [4.0, 1.0, 0.5, 0.01].map(around_the_corner).into_iter().chain([whole]).collect()
    });
    Ok(())
}
