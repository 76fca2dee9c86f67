//! Keeping frames to real time.

use std::collections::VecDeque;
use std::time::Duration;

/// A machine that falls further behind than this slows the game, and does not race after it.
const MOST_OWED: Duration = Duration::from_millis(100);
/// While it catches up, it still shows a picture this often.
const LONGEST_UNSHOWN: Duration = Duration::from_millis(40);

/// When the next frame is due. Times are real, and counted from the window's opening.
#[derive(Default)]
pub(super) struct Metronome {
    due: Duration,
    /// When each picture of the last second was shown.
    shown: VecDeque<Duration>,
}

impl Metronome {
    /// Makes the frame that has just run last for `time`.
    pub(super) fn hold(&mut self, now: Duration, time: Duration) {
        self.due = self.due.max(now.saturating_sub(MOST_OWED)) + time;
    }

    /// Makes the next frame due now, with nothing owed for a pause.
    pub(super) fn restart(&mut self, now: Duration) {
        self.due = now;
    }

    pub(super) fn time_left(&self, now: Duration) -> Duration {
        self.due.saturating_sub(now)
    }

    /// Showing costs far more than a frame does, so a late frame's picture may be skipped.
    pub(super) fn has_time_to_show(&self, now: Duration) -> bool {
        now < self.due || self.shown.back().is_none_or(|&last| now - last >= LONGEST_UNSHOWN)
    }

    pub(super) fn count_shown(&mut self, now: Duration) {
        self.shown.retain(|&time| now - time < Duration::from_secs(1));
        self.shown.push_back(now);
    }

    /// How many frames' pictures were shown in the last second.
    pub(super) fn shown_rate(&self) -> usize {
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
    fn the_time_that_a_frame_really_took_comes_out_of_its_hold() {
        let mut metronome = Metronome::default();
        metronome.hold(ms(4), ms(16));
        metronome.hold(ms(21), ms(16));
        assert_eq!(metronome.time_left(ms(21)), ms(11));
    }

    #[test]
    fn a_long_stall_is_forgiven() {
        let mut metronome = Metronome::default();
        metronome.hold(ms(5_000), MOST_OWED + ms(16));
        assert_eq!(metronome.time_left(ms(5_000)), ms(16));
    }

    #[test]
    fn late_pictures_are_skipped_but_not_all_of_them() {
        let mut metronome = Metronome::default();
        metronome.count_shown(ms(10));
        assert!(!metronome.has_time_to_show(ms(11)));
        assert!(metronome.has_time_to_show(ms(10) + LONGEST_UNSHOWN));
    }
}
