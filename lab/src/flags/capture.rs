//! The flags of every command that reads a capture.

use framelab_captures::Selection;
use framelab_sim::Nanos;
use framelab_study::Error;

#[derive(clap::Args)]
#[command(next_help_heading = "Captures")]
pub(crate) struct CaptureFlags {
    /// The process whose frames to take, by its name or its id
    #[arg(long, value_name = "NAME")]
    process: Option<String>,
    /// Leave out the frames that start before this time, counted from the first
    #[arg(long, value_name = "SECONDS", value_parser = time, allow_negative_numbers = true)]
    skip: Option<Nanos>,
    /// Leave out the frames that start at or after this time
    #[arg(long, value_name = "SECONDS", value_parser = time, allow_negative_numbers = true)]
    until: Option<Nanos>,
}

fn time(text: &str) -> Result<Nanos, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Nanos::from_seconds).ok_or("expected a number of seconds, from 0 up")
}

impl CaptureFlags {
    pub(crate) fn are_given(&self) -> bool {
        self.process.is_some() || self.skip.is_some() || self.until.is_some()
    }

    pub(crate) fn selection(&self) -> Result<Selection, Error> {
        let window = self.skip.unwrap_or_default()..self.until.unwrap_or(Nanos(u64::MAX));
        if window.is_empty() {
            return Err(Error::input("--until", "it must be above 0 and above --skip"));
        }
        Ok(Selection { process: self.process.clone(), window })
    }
}
