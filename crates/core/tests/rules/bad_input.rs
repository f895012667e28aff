//! Bad input is an error that names its cause, and draws nothing.

use texel13_core::seam::Plain;
use texel13_core::*;

use crate::support::*;

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

#[track_caller]
fn refused<T>(result: Result<T>, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "`{message}` does not say `{cause}`");
}

#[track_caller]
fn not_drawn<T>(cause: &str, draw: impl FnOnce(&mut Frame) -> Result<T>) {
    let screen = drawn(|frame| {
        refused(draw(frame), cause);
        Ok(())
    });
    assert_pixels(&screen, |_, _| None);
}

#[test]
fn sizes() {
    for (width, height) in [(0, 1), (1, 0), (16_385, 1), (1, 16_385), (usize::MAX, usize::MAX)] {
        let cause =
            &format!("{width}x{height} is not a valid size: each side must be from 1 to 16384");
        refused(Frame::new(width, height), cause);
        refused(Frame::over(&mut [0; 20_000], width, height, width), cause);
        refused(Texture::new(width, height, []), cause);
        refused(Texture::from_fn(width, height, |_, _| 0), cause);
        refused(noise(1, 1).tiled(width, height), cause);
        refused(Table::new(width, height, vec![]), cause);
        refused(Table::from_fn(width, height, |_, _| (0, 0)), cause);
        refused(Polar::tunnel(width, height), cause);
        refused(Lens::new(width, height, 60.0), cause);
        refused(Grid::new(width, height, vec![]), cause);
    }
}

#[test]
fn buffers() {
    refused(Frame::over(&mut [0; 99], 4, 2, 3), "stride of 3");
    refused(Frame::over(&mut [0; 8], 4, 2, 5), "need 9");
    refused(Frame::over(&mut [0; 8], 4, 3, usize::MAX), "too short");
    refused(View::new(&[0; 8], 4, 2, 5), "need 9");
    refused(View::new(&[0; 8], 0, 2, 5), "0x2 is not a valid size");
    refused(View::new(&[0; 8], 4, 0, 5), "4x0 is not a valid size");
    refused(Texture::new(2, 2, [0; 5]), "needs exactly 4");
    refused(Table::new(2, 2, vec![0; 3]), "needs exactly 4");
    refused(Grid::new(2, 2, vec![0; 3]), "needs exactly 4");
    refused(BlendTable::from_bytes(&[0; 256]), "needs exactly 65536");
}

#[test]
fn expansion() {
    let (frame, expander) = (noise(2, 2), |format| Expander::new(&Plain, &Palette::grey(), format));
    refused(expander(PixelFormat::Rgb).to_bytes(&frame, &mut [0; 11], 6), "need 12");
    refused(expander(PixelFormat::Rgba).to_bytes(&frame, &mut [0; 99], 7), "at least 8");
    refused(expander(PixelFormat::Xrgb).to_words(&frame, &mut [0; 3], 2), "need 4");
    refused(expander(PixelFormat::Xrgb).to_words(&frame, &mut [0; 4], usize::MAX), "too short");
    refused(expander(PixelFormat::Rgb).to_words(&frame, &mut [0; 4], 2), "u32");
    for scale in [0, usize::MAX] {
        refused(expander(PixelFormat::Rgb).with_scale(scale), "the scale");
    }
}

#[test]
fn rectangles_outside_their_picture() {
    let picture = noise(WIDTH, HEIGHT);
    let (width, height) = (WIDTH as u32, HEIGHT as u32);
    let mut remap = Remap::new(&Plain, &Polar::tunnel(WIDTH, HEIGHT).unwrap().table(), &picture);
    for (x, y) in [(1, 0), (0, 1), (-1, 0), (0, -1), (i32::MAX, i32::MIN)] {
        let rect = Rect::new(x, y, width, height);
        let cause = |what| format!("the {what} 75x43 at ({x}, {y}) does not fit inside its 75x43");
        not_drawn(&cause("viewport"), |frame| frame.viewport(rect).map(drop));
        not_drawn(&cause("window"), |frame| remap.draw_window(frame, Offset::default(), (x, y)));
        not_drawn(&cause("source rectangle"), |frame| {
            Stretch::to(frame.bounds()).from(rect).draw(&Plain, frame, &picture)
        });
    }
}

#[test]
fn tables() {
    let polar = Polar::feedback(WIDTH + 1, HEIGHT).unwrap();
    let mut remap = Remap::new(&Plain, &polar.table(), &noise(1, 1));
    not_drawn("the table is 76x43, but the frame is 75x43", |frame| {
        remap.draw(frame, Offset::default())
    });
    refused(Polar::new(Effect::Tunnel { distance: 0 }, 1, 1), "distance");
    refused(polar.with_centre(i32::MIN, 0), "centre");
    refused(polar.with_centre(0, i32::MAX), "centre");
    refused(polar.with_frame_height(0), "frame height");
    refused(polar.with_frame_height(16_385), "frame height");
}

#[test]
fn light_and_colour() {
    let (palette, picture) = (Palette::grey(), noise(1, 1));
    let light = LightTable::new(&palette, 4, [0; 3]).unwrap();
    let mut remap = Remap::new(&Plain, &Polar::tunnel(WIDTH, HEIGHT).unwrap().table(), &picture);
    let (mapper, walls) = (Mapper::new(&Plain, &picture), Walls::new(&Plain, &[noise(1, 1)]));
    let fog = [0.0, -1.0, f64::NAN].map(|far| (Style::new().fog(&light, far), "far distance"));
    let level = (Style::new().light(&light, 4), "light level 4 does not exist: there are 4");
    for (style, cause) in fog.into_iter().chain([level]) {
        not_drawn(cause, |frame| remap.draw(frame.styled(style), Offset::default()));
        not_drawn(cause, |frame| {
            Stretch::to(frame.bounds()).draw(&Plain, frame.styled(style), &picture)
        });
        not_drawn(cause, |frame| mapper.draw(frame.styled(style), &Affine::default()));
        not_drawn(cause, |frame| walls.draw(frame.styled(style), 0, &[]));
    }
    refused(LightTable::new(&palette, 0, [0; 3]), "light levels");
    refused(LightTable::new(&palette, usize::MAX, [0; 3]), "light levels");
    refused(LightTable::from_levels(vec![]), "light levels");
    for amount in [-0.1, 1.1, f64::NAN] {
        refused(palette.faded([0; 3], amount), "fade amount");
        refused(BlendTable::new(&palette, amount), "opacity");
    }
}

#[test]
fn wall_columns() {
    let walls = Walls::new(&Plain, &[noise(4, 4)]);
    let good = Column { height: 9, ..Column::default() };
    for (bad, cause) in [
        (Column { texture: 1, ..good }, "wall texture 1 does not exist"),
        (Column { u: 4, ..good }, "texture column 4 does not exist"),
        (Column { depth: f64::NAN, ..good }, "depth"),
    ] {
        not_drawn(cause, |frame| walls.draw(frame, 0, &[good, bad]));
    }
}

#[test]
fn shapes() {
    let (texture, lens) = (noise(4, 4), Lens::new(WIDTH, HEIGHT, 60.0).unwrap());
    let mapper = Mapper::new(&Plain, &texture);
    let ground = Camera { position: (0.0, 0.0), angle: 0.0, lens }.floor((4, 4));
    refused(Affine::rotozoom(0.0, 0.0), "the zoom is 0");
    refused(
        Affine::rotozoom(0.0, 1e-6).unwrap().pinned((i32::MAX, 0), (0.0, 0.0)),
        "texture coordinate",
    );
    for bad in NOT_FINITE {
        refused(Affine::rotozoom(bad, 1.0), "the angle");
        refused(Affine::rotozoom(0.0, bad), "the zoom");
        refused(Affine::default().pinned((0, 0), (0.0, bad)), "texture coordinate");
        refused(Sprite::centred(&texture, (0.0, bad), 0.0, 1.0), "centre");
        refused(Polygon::flat(&[Vertex::new(0.0, bad, 0.0, 0.0); 3]), "position");
        refused(Polygon::flat(&[Vertex::new(0.0, 0.0, 0.0, bad); 3]), "texture coordinate");
        let corner = Vertex3::new([0.0, 0.0, bad], 0.0, 0.0);
        refused(Polygon::projected(&[corner; 3], &lens, Mapping::Affine), "position");
        not_drawn("ground", |frame| mapper.draw(frame, &Ground { drop: bad, ..ground }));
        not_drawn("ground", |frame| mapper.draw(frame, &Ground { right: (0.0, bad), ..ground }));
    }
}

#[test]
fn cameras() {
    let lens = Lens::new(WIDTH, HEIGHT, 60.0).unwrap();
    let (camera, walls) =
        (Camera { position: (0.5, 0.5), angle: 0.0, lens }, Walls::new(&Plain, &[noise(1, 1)]));
    let grid = Grid::new(2, 1, vec![0, 2]).unwrap();
    let cast = |camera| grid.cast(&camera, &walls, &mut [Column::default(); WIDTH]);
    let billboard = |position, size| camera.billboard(&walls, 0, position, size, &[], &mut vec![]);
    refused(cast(camera), "wall texture 1 does not exist");
    refused(billboard((0.0, 0.0), 0.0), "size");
    for bad in NOT_FINITE {
        refused(cast(Camera { position: (0.5, bad), ..camera }), "position");
        refused(cast(Camera { angle: bad, ..camera }), "angle");
        refused(billboard((bad, 0.0), 1.0), "position");
    }
    for degrees in [0.0, 180.0, f64::NAN] {
        refused(Lens::new(WIDTH, HEIGHT, degrees), "field of view");
    }
    for (lens, cause) in [
        (Lens { centre: (0.0, f64::NAN), ..lens }, "centre"),
        (Lens { focal: (0.0, 1.0), ..lens }, "focal length"),
        (Lens { focal: (1.0, -1.0), ..lens }, "focal length"),
        (Lens { near: 0.0, ..lens }, "near distance"),
    ] {
        let camera = Camera { lens, ..camera };
        refused(cast(camera), cause);
        refused(Polygon::projected(&[], &lens, Mapping::Affine), cause);
        not_drawn(cause, |frame| {
            Mapper::new(&Plain, &noise(1, 1)).draw(frame, &camera.floor((1, 1)))
        });
    }
}
