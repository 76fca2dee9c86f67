//! When a finished picture is seen, and when the next frame may start.

use crate::{Buffers, Nanos, Pace, Rate};

/// Time always moves on, even on a machine where nothing costs anything.
pub const SHORTEST_FRAME: Nanos = Nanos::from_micros(50);

/// The display and its buffers. It keeps a time of its own, which a replay does not overrule.
#[derive(Clone, Debug)]
pub(super) struct Display {
    pub(super) pace: Pace,
    buffers: Buffers,
    frame_start: Nanos,
    /// Under a pace with a rate, the number of the refresh at which the last picture is shown.
    refresh: u64,
}

/// How one frame fitted its pace. Times are from the frame's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pacing {
    /// When the next frame starts.
    pub(crate) interval: Nanos,
    pub(crate) shown_after: Nanos,
    /// Under vsync, the refresh that the picture was meant for.
    pub(crate) deadline: Option<Nanos>,
    pub(crate) missed_refreshes: u64,
}

impl Display {
    pub(super) fn new(pace: Pace, buffers: Buffers) -> Self {
        Self { pace, buffers, frame_start: Nanos::ZERO, refresh: 0 }
    }

    /// Takes the picture of a frame whose work took `work`.
    pub(super) fn present(&mut self, work: Nanos) -> Pacing {
        let at_once =
            |interval| Pacing { interval, shown_after: work, deadline: None, missed_refreshes: 0 };
        let pacing = match (self.pace, self.buffers) {
            (Pace::Free, _) => at_once(work.max(SHORTEST_FRAME)),
            (Pace::Fixed(rate), _) => at_once(self.pass_refreshes(rate, 1)),
            (Pace::Vsync(rate), Buffers::Single) => {
                Pacing { shown_after: work, ..self.wait_for_refresh(rate, work) }
            }
            (Pace::Vsync(rate), Buffers::Double) => self.wait_for_refresh(rate, work),
            (Pace::Vsync(rate), Buffers::Triple) => self.queue(rate, work),
        };
        self.frame_start += pacing.interval;
        pacing
    }

    /// The frame started at a refresh, and the next starts at the first refresh after its work.
    fn wait_for_refresh(&mut self, rate: Rate, work: Nanos) -> Pacing {
        let missed_refreshes = rate.periods_to_fit(work) - 1;
        let interval = self.pass_refreshes(rate, 1 + missed_refreshes);
        Pacing {
            interval,
            shown_after: interval,
            deadline: Some(rate.periods(1)),
            missed_refreshes,
        }
    }

    /// The next frame starts as soon as a buffer is free: once the picture before this one is shown.
    fn queue(&mut self, rate: Rate, work: Nanos) -> Pacing {
        let [buffer_is_free, deadline] = [self.refresh, self.refresh + 1]
            .map(|refresh| rate.periods(refresh).saturating_sub(self.frame_start));
        let first_after_work = rate.periods_to_fit(self.frame_start + work);
        let missed_refreshes = first_after_work.saturating_sub(self.refresh + 1);
        Pacing {
            interval: work.max(buffer_is_free).max(SHORTEST_FRAME),
            shown_after: self.pass_refreshes(rate, 1 + missed_refreshes),
            deadline: Some(deadline),
            missed_refreshes,
        }
    }

    /// Moves on by `count` refreshes, and gives the time of the last from the frame's start.
    fn pass_refreshes(&mut self, rate: Rate, count: u64) -> Nanos {
        self.refresh += count;
        rate.periods(self.refresh) - self.frame_start
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    fn at_100_hz(buffers: Buffers) -> Display {
        Display::new("vsync:100".parse().unwrap(), buffers)
    }

    /// Each frame's interval and the time until its picture is seen, in ms, and its missed refreshes.
    fn present<const N: usize>(buffers: Buffers, work: [u64; N]) -> [(f64, f64, u64); N] {
        let mut display = at_100_hz(buffers);
        let paced = work.map(|millis| display.present(Nanos::from_millis(millis)));
        paced.map(|it| (it.interval.millis(), it.shown_after.millis(), it.missed_refreshes))
    }

    #[test]
    fn with_two_buffers_the_picture_and_the_next_frame_wait_for_a_refresh() {
        assert_eq!(
            present(Buffers::Double, [0, 10, 11, 35]),
            [(10.0, 10.0, 0), (10.0, 10.0, 0), (20.0, 20.0, 1), (40.0, 40.0, 3)]
        );
    }

    #[test]
    fn with_one_buffer_only_the_next_frame_waits() {
        assert_eq!(present(Buffers::Single, [4, 11]), [(10.0, 4.0, 0), (20.0, 11.0, 1)]);
    }

    #[test]
    fn a_third_buffer_hides_a_spike_and_shows_each_picture_a_refresh_later() {
        assert_eq!(
            present(Buffers::Triple, [4, 4, 4, 18, 4, 4, 25]),
            [
                (4.0, 10.0, 0),
                (6.0, 16.0, 0),
                (10.0, 20.0, 0),
                (18.0, 20.0, 0),
                (4.0, 12.0, 0),
                (8.0, 18.0, 0),
                (25.0, 30.0, 1)
            ]
        );
    }

    #[test]
    fn a_third_buffer_keeps_slow_frames_from_halving_the_rate() {
        let missed = |buffers| present(buffers, [11; 100]).iter().map(|it| it.2).sum::<u64>();
        assert_eq!([Buffers::Double, Buffers::Triple].map(missed), [100, 10]);
    }

    #[test]
    fn pictures_are_finished_before_they_are_shown_and_never_outnumber_the_buffers() {
        let mut stream = crate::Seed(1).stream("work");
        let (mut display, mut shown) = (at_100_hz(Buffers::Triple), [Nanos::ZERO; 2]);
        for _ in 0..10_000 {
            let (start, work) = (display.frame_start, Nanos(stream.random_range(0..16_000_000)));
            let paced = display.present(work);
            let on_screen = Nanos::from_millis(10 * (1 + paced.missed_refreshes));
            assert!(start >= shown[0] && paced.shown_after >= work && paced.interval >= work);
            assert_eq!(start + paced.shown_after, shown[1] + on_screen);
            assert_eq!(paced.missed_refreshes > 0, Some(work) > paced.deadline);
            shown = [shown[1], start + paced.shown_after];
        }
    }
}
