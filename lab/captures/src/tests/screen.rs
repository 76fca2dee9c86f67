//! What the player saw: generated frames, the display's rate, and hitches.

use super::*;

/// Each of the game's frames, of `game_ms`, is shown as `factor` pictures.
fn generated(factor: usize, game_ms: impl Fn(usize) -> f64) -> Vec<(f64, f64)> {
    let mut uniform = uniform(3);
    let frames = (0..1_500).map(|row| {
        let (usual, late) = (game_ms(0), game_ms(row / factor) - game_ms(0));
        let shown = usual / factor as f64 + 0.2 * (uniform() - 0.5);
        match row % factor {
            0 => (usual + late - 0.3 * (factor - 1) as f64 + uniform() - 0.5, shown + late),
            _ => (0.3, shown),
        }
    });
    frames.collect()
}

/// A game with frames of about `mean_ms`, each of which is shown at the next refresh.
fn on_a_display(hertz: f64, mean_ms: f64) -> Vec<(f64, f64)> {
    let (mut uniform, mut ready, mut shown, period) = (uniform(4), 0.0, 0.0, 1e3 / hertz);
    let frames = (0..600).map(|_| {
        let millis = mean_ms * (0.85 + 0.3 * uniform());
        ready += millis;
        let before = std::mem::replace(&mut shown, (ready / period).ceil() * period);
        (millis, shown - before + 0.06 * (uniform() - 0.5))
    });
    frames.collect()
}

#[test]
fn under_frame_generation_the_pictures_are_judged_and_not_the_presents() {
    for factor in 2..=4 {
        let even = stats(present_mon(0, generated(factor, |_| 24.0)));
        assert!(even.frame_generation && even.answer.stutter.starts_with("It does not stutter"));
        assert_eq!((even.stutter, even.hitch_count, even.capped_hz), (None, 0, None));
        assert!((even.frame_ms.p99 - 24.0 / factor as f64).abs() < 0.2);
        assert_eq!(even.warnings.len(), 1, "{:?}", even.warnings);

        let beat = |frame| if frame % 40 == 20 { 64.0 } else { 24.0 };
        let period = stats(present_mon(0, generated(factor, beat))).stutter.unwrap().period_s;
        assert!((period - 1.0).abs() < 0.01, "{period}");
    }
}

#[test]
fn frames_marked_as_generated_count_though_they_have_no_present() {
    let rows = "a,Application,20,10\na,AMD AFMF,NA,10\n".repeat(5);
    let stats = stats(format!("Application,FrameType,FrameTime,DisplayedTime\n{rows}"));
    assert_eq!((stats.frame_generation, stats.frames, stats.fps), (true, 10, 100.0));
}

#[test]
fn bursts_with_no_display_times_are_not_called_stutter() {
    let stats =
        stats(String::from_iter(generated(3, |_| 24.0).iter().map(|it| format!("{}\n", it.0))));
    assert_eq!((stats.bursts, stats.stutter, stats.hitch_count), (true, None, 0));
    assert!(stats.answer.stutter.contains("hides what the player saw"));
}

#[test]
fn a_game_quicker_than_its_display_has_no_frame_generation() {
    let with_dropped = [(2.0, 0.0), (2.0, 0.0), (2.0, 0.0), (2.0, 8.0)].repeat(100);
    for frames in [with_dropped, [(2.0, 8.0)].repeat(400)] {
        let stats = stats(present_mon(0, frames));
        assert_eq!((stats.frame_generation, stats.fps), (false, 500.0));
    }
}

#[test]
fn a_display_that_the_game_does_not_reach_is_named_and_is_no_cap() {
    for (hertz, mean_ms) in
        [(240.0, 22.2), (144.0, 16.7), (60.0, 21.0), (280.0, 10.0), (165.0, 33.3)]
    {
        let stats = stats(present_mon(1, on_a_display(hertz, mean_ms)));
        assert_eq!((stats.unreached_hz(), stats.capped_hz), (Some(hertz), None));
        assert!(stats.answer.cost.contains(&format!("does not reach the display's {hertz} Hz")));
    }
}

#[test]
fn asking_for_vsync_gives_no_rate() {
    for mean_ms in [6.0, 11.1, 16.7, 19.0, 22.2, 25.0, 33.3] {
        let free = || on_a_display(60.0, mean_ms).into_iter().map(|it| it.0);
        // With a variable refresh rate, and with no display times.
        for frames in [Vec::from_iter(free().zip(free())), free().map(|it| (it, 0.0)).collect()] {
            let stats = stats(present_mon(1, frames));
            assert_eq!(
                (stats.asks_for_vsync, stats.display_hz, stats.capped_hz),
                (true, None, None),
                "{mean_ms}"
            );
        }
    }
}

#[test]
fn a_game_that_keeps_up_with_vsync_is_capped_at_any_rate() {
    for (hertz, refreshes, cap) in [(59.94, 1, 60.0), (60.0, 2, 30.0), (155.0, 1, 155.0)] {
        for has_display_times in [true, false] {
            let (mut uniform, mut late, period) = (uniform(5), 0.0, 1e3 / hertz);
            let frames = (0..600).map(|frame| {
                let before = std::mem::replace(&mut late, 0.1 * period * uniform());
                let shown = period * f64::from(refreshes + u8::from(frame % 97 == 5));
                (shown + late - before, if has_display_times { shown } else { 0.0 })
            });
            let stats = stats(present_mon(refreshes, frames));
            assert_eq!(stats.capped_hz, Some(cap), "{hertz} {has_display_times}");
            assert_eq!(stats.display_hz, has_display_times.then_some(hertz.round()));
        }
    }
}

#[test]
fn a_lone_hitch_is_named_wherever_it_is_and_beside_a_beat() {
    for (place, has_beat) in [(700, false), (3_008, false), (1_234, true), (1_250, true)] {
        let mut uniform = uniform(6);
        let times: Vec<f64> = (0..3_009)
            .map(|frame| match frame {
                _ if frame == place => 250.0,
                _ if has_beat && frame % 100 == 50 => 30.0,
                _ => 8.0 + 4.0 * uniform(),
            })
            .collect();
        let (start, stats) = (times[..place].iter().sum::<f64>() / 1e3, of_millis(times));
        assert_eq!((stats.hitch_count, stats.stutter.is_some()), (1, has_beat));
        let clause = format!("a lone hitch of 250 ms comes at {start:.2} s.");
        assert!(stats.answer.stutter.ends_with(&clause), "{}", stats.answer.stutter);
    }
}
