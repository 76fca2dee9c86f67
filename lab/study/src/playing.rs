//! A job while it is played: its run, and what it keeps of each frame.

use framelab_sim::Ledger;

use crate::run::Follower;
use crate::{BehaviourTrace, Error, Finished, Frame, FrameHistory, Job, PricedRun, Run};

pub struct Playing {
    pub run: Run,
    history: Option<FrameHistory>,
    behaviour: Option<BehaviourTrace>,
    keeps_prices: bool,
    /// One for each of the job's other prices, until they turn out to need a run of their own.
    followers: Vec<Option<Follower>>,
}

impl Playing {
    pub fn start(mut job: Job) -> Result<Self, Error> {
        job.scenario.keeps_tape = !job.other_prices.is_empty();
        let mut run = Run::start(job.scenario)?;
        Ok(Self {
            history: job.keeps_history.then(FrameHistory::default),
            behaviour: job.traces_behaviour.then(|| BehaviourTrace::begin(&mut run)),
            keeps_prices: job.keeps_prices,
            followers: job
                .other_prices
                .into_iter()
                .map(|it| Some(Follower::new(&run, it)))
                .collect(),
            run,
        })
    }

    pub fn next_frame(&mut self) -> Frame {
        let run = &mut self.run;
        let frame = run.next_frame();
        self.behaviour.iter_mut().for_each(|it| it.add_frame(run));
        self.history.iter_mut().for_each(|it| it.add(run, &frame));
        for follower in &mut self.followers {
            follower.take_if(|it| !it.follow(run, &frame));
        }
        let mut ledger = run.world_mut().resource_mut::<Ledger>();
        if self.followers.iter().any(Option::is_some) {
            ledger.wind_tape_back();
        } else {
            ledger.stop_tape();
        }
        frame
    }

    /// What the frames so far have given. Call it once, and play no frame after it.
    pub fn finish(&mut self) -> Finished {
        Finished {
            summary: self.run.summary(),
            history: self.history.take().unwrap_or_default(),
            behaviour: self.behaviour.take().unwrap_or_default(),
            priced: if self.keeps_prices { PricedRun::of(&self.run) } else { PricedRun::default() },
            repriced: self.followers.drain(..).map(|it| Some(it?.summary(&mut self.run))).collect(),
        }
    }
}
