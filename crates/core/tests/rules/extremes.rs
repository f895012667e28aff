//! The largest and smallest numbers. Tests are built with overflow checks, so a wrapped sum panics,
//! and work in proportion to a coordinate would never end.

use proptest::array::{uniform2, uniform3, uniform4};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use texel13_core::seam::Plain;
use texel13_core::*;

use crate::support::*;

fn positive() -> impl Strategy<Value = f64> {
    let edges = &[5e-324, f64::MIN_POSITIVE, 1e-9, 1.0, 2_147_483_648.0, 1e12, 1e300, f64::MAX];
    let scaled = |exponents| {
        (1.0..10.0, exponents).prop_map(|(digits, exponent)| digits * 10f64.powi(exponent))
    };
    prop_oneof![3 => 0.01..60.0, 1 => select(edges), 1 => scaled(-20..20), 1 => scaled(-300..300)]
}

fn real() -> impl Strategy<Value = f64> {
    (positive(), select(&[1.0, 1.0, -1.0, -1.0, 0.0])).prop_map(|(size, sign)| size * sign)
}

fn texels() -> impl Strategy<Value = f64> {
    real().prop_map(|value| value.clamp(-17e12, 17e12))
}

fn lens() -> impl Strategy<Value = Lens> {
    ((real(), real()), (positive(), positive()), positive())
        .prop_map(|(centre, focal, near)| Lens { centre, focal, near })
}

fn wild_rect() -> impl Strategy<Value = Rect> {
    let start = select(&[i32::MIN, -1, 0, 9, i32::MAX]);
    let length = select(&[0, 1, 20, i32::MAX as u32, 1 << 31, (1 << 31) + 9, u32::MAX]);
    (uniform2(start), uniform2(length)).prop_map(|([x, y], [width, height])| Rect {
        x,
        y,
        width,
        height,
    })
}

/// Draws in fog, so that depths are worked out too, and checks that the clip holds.
fn stays_in_its_clip(draw: impl FnOnce(Target) -> Result<()>) {
    let light = LightTable::from_levels(vec![[0; 256]; 5]).unwrap();
    let clip = Rect::new(3, 2, 60, 30);
    let screen = drawn(|frame| draw(frame.styled(Style::new().fog(&light, 9.0).clip(clip))));
    assert_pixels(&screen, |x, y| contains(clip, x, y).then(|| at(&screen, x, y)));
}

fn draws(shape: &impl Shape) {
    stays_in_its_clip(|target| Mapper::new(&Plain, &noise(7, 8)).draw(target, shape));
}

#[test]
fn a_single_row_may_have_any_stride() {
    let (picture, mut row, mut colours) = (noise(3, 1), [0; 3], [0; 3]);
    let mut frame = Frame::over(&mut row, 3, 1, usize::MAX).unwrap();
    Stretch::to(frame.bounds()).draw(&Plain, &mut frame, &picture).unwrap();
    Expander::new(&Plain, &Palette::grey(), PixelFormat::Xrgb)
        .to_words(&frame, &mut colours, usize::MAX)
        .unwrap();
    assert_eq!(colours.map(|colour| colour as u8), picture.texels());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8 * seeded().cases, ..seeded() })]

    #[test]
    fn rectangles(to in wild_rect(), clip in wild_rect(), flip: bool) {
        let (stretch, dot) = (Stretch::to(to).sample(Sample::Centre).flip(flip, flip), noise(1, 1));
        let screen = drawn(|frame| stretch.draw(&Plain, frame.styled(Style::new().clip(clip)), &dot));
        assert_pixels(&screen, |x, y| (contains(to, x, y) && contains(clip, x, y)).then_some(at(&dot, 0, 0)));
        let columns = [Column { top: to.y, height: to.height, ..Column::default() }; 3];
        stays_in_its_clip(|target| Walls::new(&Plain, &[dot]).draw(target, to.x, &columns));
    }

    #[test]
    fn maps(values in uniform3(uniform2(select(&[i64::MIN, -1 << 47, -1, 0, 1, 1 << 16, 1 << 47, i64::MAX])))) {
        let [[u, v], [ux, vx], [uy, vy]] = values;
        draws(&Affine { u, v, ux, vx, uy, vy });
        draws(&Sprite(Affine { u, v, ux, vx, uy, vy }));
    }

    #[test]
    fn sprites(centre in (real(), real()), degrees in real(), zoom in positive()) {
        draws(&Sprite::centred(&noise(7, 8), centre, degrees, zoom.max(1e-9))?);
    }

    #[test]
    fn polygons(corners in vec((uniform3(real()), texels(), texels()), 3..5), lens in lens()) {
        let flat: Vec<_> = corners.iter().map(|&([x, y, _], u, v)| Vertex { x, y, u, v }).collect();
        let solid: Vec<_> = corners.iter().map(|&(position, u, v)| Vertex3::new(position, u, v)).collect();
        let projected = [Mapping::Perspective, Mapping::Affine].map(|mapping| Polygon::projected(&solid, &lens, mapping));
        for polygon in projected.into_iter().chain([Polygon::flat(&flat)]) {
            match polygon {
                Ok(polygon) => draws(&polygon),
                Err(error) => prop_assert!(error == Error::NotConvex && corners.len() > 3, "{}", error),
            }
        }
    }

    #[test]
    fn ground(lens in lens(), drop in real(), [origin, forward, right] in uniform3((real(), real()))) {
        draws(&Ground { lens, drop, origin, forward, right });
    }

    #[test]
    fn raycaster([x, y, sprite_x, sprite_y] in uniform4(real()), angle in real(), size in positive(), lens in lens()) {
        let (camera, walls) = (Camera { position: (x, y), angle, lens }, Walls::new(&Plain, &[noise(7, 8)]));
        let (mut scene, mut sprite) = ([Column::default(); WIDTH], vec![]);
        Grid::new(40, 40, (0..1600).map(|cell| u8::from(cell % 3 == 0)).collect())?.cast(&camera, &walls, &mut scene)?;
        let left = camera.billboard(&walls, 0, (sprite_x, sprite_y), size, &scene, &mut sprite)?;
        stays_in_its_clip(|target| walls.draw(target, 0, &scene));
        stays_in_its_clip(|target| walls.draw(target, left, &sprite));
    }
}
