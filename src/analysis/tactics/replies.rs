//! Checking what practice settled on. Each side learns a best reply to the other's plans, and while either gains by
//! that, its reply joins its own plans. In the literature's words it is the double oracle method.

use std::sync::Arc;

use super::game::Game;
use super::policy::{Plans, Policy, Tactics};
use super::population::{Population, Shares, sample};
use super::practice::{Course, Role};
use crate::analysis::{Cancelled, Progress};
use crate::rules::Side;

/// The first check is short, since most plans pass it.
const FIRST_REPLY: Course = Course { batches: 25, actions: 22_000, decisiveness: 4.0, number: 1, ..Course::USUAL };
const FIRST_SAMPLE: usize = 150_000;
/// Plans pass the first check if no reply gains more than this against them. They are then seldom off by half as much.
const HARMLESS_GAIN: f32 = 0.08;
/// They fail it anyway if more of their battles than this meet exhaustion, which the first practice cannot see coming.
const MOST_EXHAUSTED: f32 = 0.25;
/// Where plans fail it, both sides practise again for longer, and stay unpredictable. A long battle has much luck in
/// it, so here the value function counts for more than hindsight.
const LONG_PRACTICE: Course =
    Course { batches: 350, tryout_share: 0.3, hindsight_share: 0.3, decisiveness: 1.0, number: 2, ..Course::USUAL };
const REPLY: Course = Course { batches: 70, actions: 40_000, tryout_share: 0.3, decisiveness: 2.5, ..Course::USUAL };
const MOST_REPLIES: u64 = 4;
/// Once it has begun, the search goes on until the range is this narrow.
const NARROW: f32 = 0.06;

/// Each side's best reply to the other's plans. It learns from a softened copy of its own likeliest plan, or afresh.
fn replies<G: Game>(
    game: &G,
    plans: &[Plans; 2],
    course: Course,
    is_afresh: bool,
    progress: &Progress,
) -> Result<[Arc<Policy>; 2], Cancelled> {
    let reply_of = |side: Side| {
        let mut roles = plans.each_ref().map(Role::Follows);
        roles[side] = Role::Learns((!is_afresh).then(|| &**plans[side].likeliest()));
        Ok(course.run(game, roles, progress)?[side].clone())
    };
    if game.is_mirror() {
        return reply_of(Side::First).map(|reply: Arc<Policy>| [reply.clone(), reply]);
    }
    let (first, second) = rayon::join(|| reply_of(Side::First), || reply_of(Side::Second));
    Ok([first?, second?])
}

impl Tactics {
    /// These tactics if neither side has a much better reply to them, and otherwise the best that more work finds.
    pub fn checked<G: Game>(self, game: &G, progress: &Progress) -> Result<Self, Cancelled> {
        let [first, second] = &self.plans;
        let as_they_are = sample(game, [first, second], FIRST_SAMPLE, progress)?;
        // Where there is no choice or no result, there is nothing to reply to.
        if game.manner().batch_share == 0.0 || as_they_are.undecided > 0.9 {
            return Ok(self);
        }
        let found = replies(game, &self.plans, FIRST_REPLY, true, progress)?;
        let [first_reply, second_reply] = found.clone().map(Plans::from);
        let low = sample(game, [first, &second_reply], FIRST_SAMPLE, progress)?.score;
        let high = sample(game, [&first_reply, second], FIRST_SAMPLE, progress)?.score;
        let gain = (high - as_they_are.score).max(as_they_are.score - low);
        if gain < HARMLESS_GAIN && as_they_are.exhausted < MOST_EXHAUSTED {
            return Ok(self);
        }

        let mut population = Population::new(game);
        population.add(self.plans.each_ref().map(|plans| plans.likeliest().clone()), progress)?;
        population.add(found, progress)?;
        population.add(LONG_PRACTICE.run(game, [Role::Learns(None); 2], progress)?, progress)?;
        // The shares that have met a reply made for them. Only those can vouch for a score.
        let (mut answered, mut range) = (Vec::<[Shares; 2]>::new(), [0.0, 1.0]);
        for number in 0..MOST_REPLIES {
            let plans = population.plans(answered.push_mut(population.equilibrium()));
            // Each way of learning finds replies that the other misses, so both are tried before any plan is trusted.
            let is_afresh = number % 2 == 0;
            let course = Course { number: 10 + number, hindsight_share: if is_afresh { 1.0 } else { 0.3 }, ..REPLY };
            population.add(replies(game, &plans, course, is_afresh, progress)?, progress)?;
            range = population.range(&answered);
            if range[1] - range[0] < NARROW && number > 0 {
                break;
            }
        }
        let range = (range[1] - range[0] >= NARROW).then(|| range.map(f64::from));
        Ok(Self { plans: population.plans(&population.equilibrium()), range })
    }
}
