//! The flags that decide whether builds pass.

use std::path::PathBuf;

use framelab_scenarios::Budget;
use framelab_study::{Metric, Rules};

#[derive(clap::Args)]
pub(crate) struct VerdictFlags {
    /// The figures to judge, with commas between: mean, p99, worst (the mean of the slowest 0.1% of
    /// frames) and missed (refreshes, under vsync or a cap) [default: all that apply]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = Metric::named)]
    judge: Vec<Metric>,

    /// A change within this many per cent is `same`. For any figure but the mean, 5 is the least
    #[arg(long, value_name = "PERCENT", default_value = "1", value_parser = percent)]
    #[arg(allow_negative_numbers = true)]
    threshold: f64,

    /// Exit 1 if any build is slower than the baseline
    #[arg(long)]
    pub(crate) fail_on_slower: bool,
}

impl VerdictFlags {
    pub(crate) fn rules(&self) -> Rules {
        let judged = if self.judge.is_empty() { Metric::ALL.into() } else { self.judge.clone() };
        Rules { threshold_percent: self.threshold, judged }
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok().filter(|it| (0.0..=100.0).contains(it));
    number.ok_or("expected a number of per cent, from 0 to 100")
}

/// How a sweep is judged and reported.
#[derive(clap::Args)]
pub(crate) struct GateFlags {
    /// The folder of an earlier sweep of the same scene and seeds, to compare with seed by seed
    #[arg(long, value_name = "DIR")]
    pub(crate) baseline: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) verdict: VerdictFlags,

    /// Exit 1 if the mean of that figure over the seeds is above MAX. May repeat
    #[arg(long, value_name = "KEY=MAX", value_parser = mean_budget)]
    pub(crate) mean_budget: Vec<Budget>,

    /// Write a summary for a pull request: to FILE, or else in place of the report
    #[arg(long, value_name = "FILE", num_args = 0..=1, value_parser = markdown_file)]
    pub(crate) markdown: Option<Option<PathBuf>>,

    /// Print every run as JSON, and nothing else
    #[arg(long)]
    pub(crate) json: bool,
}

fn mean_budget(text: &str) -> Result<Budget, String> {
    Ok(Budget { place: format!("--mean-budget {text}"), ..text.parse()? })
}

/// Refuses what looks like a scene: in `--markdown crowd`, the user does not mean a file.
fn markdown_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_file = match path.extension() {
        Some(extension) => !extension.eq_ignore_ascii_case("ron"),
        None => path.components().count() > 1 && !path.is_dir(),
    };
    is_file
        .then_some(path)
        .ok_or("expected a file such as summary.md; scenes and folders go before --markdown")
}
