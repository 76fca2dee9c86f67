//! How frames of equal work differ in time.

use rand::RngExt;

use crate::{Seed, Stream};

/// A machine's unevenness: each frame is stretched by a random factor whose mean is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Jitter {
    /// The standard deviation of the factor's logarithm in an ordinary frame.
    pub spread: f64,
    /// The share of frames that something else on the machine interrupts.
    pub spike_chance: f64,
    /// The mean share by which such a frame is longer. Sizes are exponential: the heavy tail.
    pub spike_size: f64,
}

/// The random numbers drawn for one frame. Any [`Jitter`] can turn them into a factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JitterSample {
    normal: f64,
    uniform: f64,
    exponential: f64,
}

impl JitterSample {
    /// The numbers for each frame of a run with these seeds.
    pub fn of_frames(seed: Seed, jitter_seed: u64) -> impl Iterator<Item = Self> {
        let mut stream = Self::stream(seed, jitter_seed);
        std::iter::repeat_with(move || Self::draw(&mut stream))
    }

    pub(crate) fn stream(seed: Seed, jitter_seed: u64) -> Stream {
        seed.stream(&format!("jitter {jitter_seed}"))
    }

    /// Its number from the standard normal distribution.
    pub fn normal(self) -> f64 {
        self.normal
    }

    /// Always takes four numbers from `stream`, so that frame N draws the same ones in any build.
    pub fn draw(stream: &mut Stream) -> Self {
        let [radius, angle, uniform, size] = [(); 4].map(|()| 1.0 - stream.random::<f64>());
        let normal =
            libm::sqrt(-2.0 * libm::log(radius)) * libm::cos(std::f64::consts::TAU * angle);
        Self { normal, uniform, exponential: -libm::log(size) }
    }
}

impl Jitter {
    /// The factor by which a frame that drew these numbers is stretched.
    pub fn factor(&self, sample: JitterSample) -> f64 {
        let ordinary = libm::exp(self.spread * (sample.normal - self.spread / 2.0));
        let has_spike = sample.uniform <= self.spike_chance;
        let spike = if has_spike { self.spike_size * sample.exponential } else { 0.0 };
        ordinary * (1.0 + spike) / (1.0 + self.spike_chance * self.spike_size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jitter_has_a_tail_and_leaves_the_mean_alone() {
        let jitter = Jitter { spread: 0.2, spike_chance: 0.05, spike_size: 0.8 };
        let mut stream = Seed(1).stream("test");
        let factors: Vec<f64> =
            (0..100_000).map(|_| jitter.factor(JitterSample::draw(&mut stream))).collect();
        let mean = factors.iter().sum::<f64>() / factors.len() as f64;
        assert!((mean - 1.0).abs() < 0.005, "{mean}");
        assert!(factors.iter().any(|&factor| factor > 4.0));
    }

    #[test]
    fn no_jitter_is_a_factor_of_exactly_one() {
        assert_eq!(Jitter::default().factor(JitterSample::draw(&mut Seed(1).stream("test"))), 1.0);
    }
}
