use proptest::prelude::*;
use texel13_core::{MAX_SIDE, Result, Texture};

use super::{noise, seed};

/// A texture of noise, so that a wrong texel nearly always shows.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub seed: u64,
}

impl Picture {
    /// Tiny ones, powers of two, odd sizes, slivers up to the longest side, and a few large ones.
    pub fn any() -> impl Strategy<Value = Self> {
        let power = || (0..=9).prop_map(|exponent| 1usize << exponent);
        let long = || prop_oneof![300..=MAX_SIDE, Just(MAX_SIDE)];
        Self::sized(prop_oneof![
            4 => (1..=9usize, 1..=9usize),
            3 => Just((64, 64)),
            4 => Just((256, 256)),
            5 => (power(), power()),
            10 => (1..=300usize, 1..=300usize),
            2 => (long(), 1..=12usize),
            2 => (1..=12usize, long()),
            1 => (500..=1100usize, 500..=1100usize),
        ])
    }

    /// Pictures of the given widths and heights.
    pub fn sized(size: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Self> {
        (size, seed()).prop_map(|((width, height), seed)| Self { width, height, seed })
    }

    /// Rows that start `stride` apart, with runs of the `transparent` index, short and long.
    pub fn texels(&self, stride: usize, transparent: Option<u8>) -> Vec<u8> {
        let mut texels = noise(self.seed, (self.height - 1) * stride + self.width);
        if let Some(index) = transparent {
            let mut random = fastrand::Rng::with_seed(self.seed);
            let length = 1 << random.u32(0..8);
            texels
                .chunks_mut(length)
                .filter(|_| random.u8(0..3) == 0)
                .for_each(|run| run.fill(index));
        }
        texels
    }

    /// The picture, with runs of the `transparent` index.
    pub fn texture(&self, transparent: Option<u8>) -> Result<Texture> {
        Texture::new(self.width, self.height, self.texels(self.width, transparent))
    }
}
