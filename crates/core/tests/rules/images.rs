use texel13_core::{Frame, Rect, Texture, View, mode13h};

use crate::support::*;

#[test]
fn a_viewport_of_a_viewport_is_filled_and_nothing_else() {
    let screen = drawn(|frame| {
        frame.viewport(Rect::new(5, 3, 70, 40))?.viewport(Rect::new(2, 1, 9, 39))?.fill(0);
        Ok(())
    });
    assert_pixels(&screen, |x, y| contains(Rect::new(7, 4, 9, 39), x, y).then_some(0));
}

#[test]
fn padding_is_no_part_of_a_picture() {
    let (mut padded, mut tight, mut other) = ([1, 2, 9, 3, 4], [1, 2, 3, 4], [1, 2, 3, 5]);
    assert_eq!(View::new(&padded, 2, 2, 3).unwrap().to_vec(), tight);
    let frame = Frame::over(&mut padded, 2, 2, 3).unwrap();
    assert_eq!(Texture::from(&frame).texels(), tight);
    assert_eq!(frame, Frame::over(&mut tight, 2, 2, 2).unwrap());
    assert_ne!(frame, Frame::over(&mut other, 2, 2, 2).unwrap());
}

#[test]
fn a_tiled_texture_repeats() {
    let tile = noise(5, 3);
    let tiled = tile.tiled(4, 2).unwrap();
    assert_eq!((tiled.width(), tiled.height()), (20, 6));
    assert_pixels(&tiled, |x, y| Some(at(&tile, x % 5, y % 3)));
}

#[test]
fn mode_13h_starts_black_and_is_shown_at_four_to_three() {
    assert_eq!(mode13h::frame().pixels(), [0; 64_000]);
    let (across, down) = mode13h::PIXEL_ASPECT;
    assert_eq!(3 * mode13h::WIDTH * across, 4 * mode13h::HEIGHT * down);
}
