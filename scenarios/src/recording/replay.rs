//! Playing a recording again.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::{
    Checkpoints, FrameTime, Keyboard, LateFrameEvent, Notices, Playback, Present, StateHash,
};

use super::{Recording, Word, period};

impl Recording {
    /// Makes `app`'s frames those of the recording.
    pub(crate) fn install(&self, app: &mut App) {
        app.insert_resource(Replay { recording: self.clone(), next: 0, paced_left: 0, frames: 0 })
            .add_systems(Playback, replay_frame)
            .add_systems(Present, check_ending);
        if self.model() == 1 {
            app.insert_resource(LateFrameEvent);
        }
    }
}

#[derive(Resource)]
struct Replay {
    recording: Recording,
    /// The index of the first word that has not been read.
    next: usize,
    /// The frames that are left of the last [`Word::PacedFrames`].
    paced_left: u32,
    frames: u64,
}

fn replay_frame(
    mut replay: ResMut<Replay>,
    mut keyboard: ResMut<Keyboard>,
    mut time: ResMut<FrameTime>,
    mut checkpoints: ResMut<Checkpoints>,
) {
    checkpoints.replay_stop(None);
    let interval = loop {
        if replay.paced_left > 0 {
            replay.paced_left -= 1;
            break period(replay.recording.rate, replay.frames);
        }
        let Some(&word) = replay.recording.words.get(replay.next) else { return };
        replay.next += 1;
        match word {
            Word::Model(_) => {}
            Word::Key { key, down } => keyboard.set(key, down),
            Word::StopAt(checkpoint) => checkpoints.replay_stop(Some(checkpoint)),
            Word::Frame(interval) => break interval,
            Word::PacedFrames(count) => replay.paced_left = count,
            Word::End { .. } => return,
        }
    };
    time.dictate(interval);
    replay.frames += 1;
}

fn check_ending(replay: Res<Replay>, hash: Res<StateHash>, mut notices: ResMut<Notices>) {
    if let Some(&Word::End { frames, state_hash }) = replay.recording.words.last()
        && replay.frames == frames
        && hash.value() != state_hash
    {
        notices.warn(format!(
            "the replay drifted: the recording ended with state hash {state_hash:016x}. Either \
             the file was edited, or the game has changed since it was made"
        ));
    }
}
