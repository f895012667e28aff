use std::borrow::Cow;

use image::imageops::{self, FilterType};
use texel13_core::{Backend, Frame, Sample, Stretch, View};

use crate::picture::Pixels;
use crate::{Indexed, Picture, Result};

impl Picture {
    /// The picture stretched to another size by the rules of [`Stretch`]: no new colours appear.
    pub fn stretched(
        &self,
        backend: &dyn Backend,
        (width, height): (usize, usize),
        sample: Sample,
    ) -> Result<Self> {
        let mut frame = Frame::new(width, height)?;
        let stretch = Stretch::to(frame.bounds()).sample(sample);
        if let Pixels::Indexed(picture) = &self.pixels {
            stretch.draw(backend, &mut frame, picture)?;
            let (palette, alpha) = (picture.palette.clone(), picture.alpha.clone());
            let indices = frame.pixels().to_vec();
            return Ok(Indexed { width, height, indices, palette, alpha }.into());
        }
        let mut pixels = vec![[0; 4]; width * height];
        for channel in 0..4 {
            let plane: Vec<u8> = self.rgba().iter().map(|pixel| pixel[channel]).collect();
            let plane = View::new(&plane, self.width(), self.height(), self.width())?;
            stretch.draw(backend, &mut frame, plane)?;
            pixels.iter_mut().zip(frame.pixels()).for_each(|(pixel, &byte)| pixel[channel] = byte);
        }
        Ok(Self::true_colour(width, height, pixels.into_flattened()))
    }

    /// True colour with each side that is longer than given averaged down to it. An indexed
    /// picture stays as it is, since averaging would lose its indices.
    pub fn filtered_down(&self, width: usize, height: usize) -> Cow<'_, Self> {
        let size = (width.clamp(1, self.width()), height.clamp(1, self.height()));
        let mut image = match &self.pixels {
            Pixels::TrueColour(image) if size != (self.width(), self.height()) => image.clone(),
            _ => return Cow::Borrowed(self),
        };
        // Weigh by alpha, or the colour hidden in transparent pixels would bleed into the others.
        rescale(&mut image, |value, alpha| (value * alpha + 127) / 255);
        image = imageops::resize(&image, size.0 as u32, size.1 as u32, FilterType::Triangle);
        rescale(&mut image, |value, alpha| (value * 255 + alpha / 2) / alpha.max(1));
        Cow::Owned(Self { pixels: Pixels::TrueColour(image), warning: self.warning })
    }
}

/// Replaces the red, green and blue of pixels that are not fully opaque with `new(value, alpha)`.
fn rescale(rgba: &mut [u8], new: impl Fn(u32, u32) -> u32) {
    for [colour @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        if *alpha < 255 {
            *colour = colour.map(|value| new(value.into(), (*alpha).into()).min(255) as u8);
        }
    }
}
