use proptest::prelude::*;
use texel13_core::seam::{Dda, Plain};
use texel13_core::{Rect, Sample, Stretch, Texture};

use crate::support::*;

/// The source positions that the first `shown` pixels show, with the target starting at `left`.
fn positions(source: usize, target: u32, sample: Sample, left: i32, shown: usize) -> Vec<u8> {
    let ramp = Texture::from_fn(source, 1, |x, _| x as u8).unwrap();
    let stretch = Stretch::to(Rect::new(left, 0, target, 1)).sample(sample);
    drawn_at(shown, 1, |frame| stretch.draw(&Plain, frame, &ramp)).texels().to_vec()
}

#[test]
fn five_to_three() {
    assert_eq!(positions(5, 3, Sample::Corner, 0, 3), [0, 1, 3]);
    assert_eq!(positions(5, 3, Sample::Centre, 0, 3), [0, 2, 4]);
}

#[test]
fn ten_to_1920_does_not_drift() {
    let row = positions(10, 1920, Sample::Corner, 0, 1920);
    assert_eq!(row[576], 3);
    assert_eq!(row.chunk_by(u8::eq).map(<[u8]>::len).collect::<Vec<_>>(), [192; 10]);
}

#[test]
fn a_centre_on_a_boundary_takes_the_later_pixel() {
    assert_eq!(positions(128, 160, Sample::Centre, 0, 160)[7], 6);
}

#[test]
fn clipping_keeps_the_phase() {
    assert_eq!(positions(32, 64, Sample::Corner, -1, 6), [0, 1, 1, 2, 2, 3]);
}

/// A start and a length on one axis: near the frame, or huge with any part of it in view.
fn extent() -> impl Strategy<Value = (i32, u32)> {
    let huge = (1..=u32::MAX, 0.0..1.0f64)
        .prop_map(|(length, hidden)| (-(f64::from(length) * hidden) as i32, length));
    prop_oneof![3 => (-30..40, 0..150u32), 1 => huge]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_pixel_follows_the_rule(
        source in texture(),
        to in [extent(), extent()],
        cut in any::<[[prop::sample::Index; 2]; 2]>(),
        centre: bool,
        flip: [bool; 2],
    ) {
        let from = [0, 1].map(|axis| {
            let [a, b] = cut[axis].map(|end| end.index([source.width(), source.height()][axis]));
            (a.min(b), a.abs_diff(b) + 1)
        });
        let target = Rect::new(to[0].0, to[1].0, to[0].1, to[1].1);
        let stretch = Stretch::to(target)
            .from(Rect::new(from[0].0 as i32, from[1].0 as i32, from[0].1 as u32, from[1].1 as u32))
            .sample(if centre { Sample::Centre } else { Sample::Corner })
            .flip(flip[0], flip[1]);
        let position = |axis: usize, pixel: usize| {
            let (source, target) = (from[axis].1 as i128, i128::from(to[axis].1));
            let i = pixel as i128 - i128::from(to[axis].0);
            let i = if flip[axis] { target - 1 - i } else { i };
            let offset = if centre { (2 * i + 1) * source / (2 * target) } else { i * source / target };
            from[axis].0 + offset as usize
        };
        assert_pixels(&drawn(|frame| stretch.draw(&Plain, frame, &source)), |x, y| {
            contains(target, x, y).then(|| at(&source, position(0, x), position(1, y)))
        });
    }

    #[test]
    fn a_dda_skips_and_strides_exactly(
        start in -1i128 << 70..1 << 70,
        step in -1i64 << 40..1 << 40,
        denominator in 1i64 << 20..1 << 41,
        skipped in 0..20_000usize,
        stride in 1..100usize,
    ) {
        let mut walk = Dda::new(start, step, denominator).skip(skipped).every(stride);
        for i in (skipped..).step_by(stride).take(20) {
            let exact = (start + i as i128 * i128::from(step)).div_euclid(denominator.into());
            prop_assert_eq!(i128::from(walk.position), exact);
            walk.advance();
        }
    }
}
