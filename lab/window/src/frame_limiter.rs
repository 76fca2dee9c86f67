//! The frame limiter, which keeps the game from running faster than real time.

use std::collections::VecDeque;
use std::time::Duration;

/// A machine that falls further behind than this slows the game instead of catching up.
const MAX_LAG: Duration = Duration::from_millis(100);
/// While the game catches up, a picture is still shown this often.
const MAX_PICTURE_GAP: Duration = Duration::from_millis(40);

/// When the next frame is due. Times are real, and counted from the window's opening.
#[derive(Default)]
pub(super) struct FrameLimiter {
    due: Duration,
    /// When each picture of the last second was shown.
    shown: VecDeque<Duration>,
}

impl FrameLimiter {
    /// Makes the frame that has just run last for `time`.
    pub(super) fn hold(&mut self, now: Duration, time: Duration) {
        self.due = self.due.max(now.saturating_sub(MAX_LAG)) + time;
    }

    /// Makes the next frame due now, so that the game does not catch up after a pause.
    pub(super) fn restart(&mut self, now: Duration) {
        self.due = now;
    }

    pub(super) fn time_left(&self, now: Duration) -> Duration {
        self.due.saturating_sub(now)
    }

    /// Showing a picture costs far more than simulating a frame, so late frames may skip it.
    pub(super) fn has_time_to_show(&self, now: Duration) -> bool {
        now < self.due || self.shown.back().is_none_or(|&last| now - last >= MAX_PICTURE_GAP)
    }

    pub(super) fn count_shown(&mut self, now: Duration) {
        self.shown.retain(|&time| now - time < Duration::from_secs(1));
        self.shown.push_back(now);
    }

    /// How many frames' pictures were shown in the last second.
    pub(super) fn shown_fps(&self) -> usize {
        self.shown.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    #[test]
    fn the_wait_is_shortened_by_the_time_that_the_frame_took() {
        let mut limiter = FrameLimiter::default();
        limiter.hold(ms(4), ms(16));
        limiter.hold(ms(21), ms(16));
        assert_eq!(limiter.time_left(ms(21)), ms(11));
    }

    #[test]
    fn the_game_does_not_catch_up_after_a_long_stall() {
        let mut limiter = FrameLimiter::default();
        limiter.hold(ms(5_000), MAX_LAG + ms(16));
        assert_eq!(limiter.time_left(ms(5_000)), ms(16));
    }

    #[test]
    fn late_pictures_are_skipped_but_not_all_of_them() {
        let mut limiter = FrameLimiter::default();
        limiter.count_shown(ms(10));
        assert!(!limiter.has_time_to_show(ms(11)));
        assert!(limiter.has_time_to_show(ms(10) + MAX_PICTURE_GAP));
    }
}
