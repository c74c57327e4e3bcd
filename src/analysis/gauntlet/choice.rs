//! How the computer chooses a card. Like a person, it knows the next enemy and none after it.

use crate::analysis::computer::Level;
use crate::analysis::party::{Sampling, Trial};
use crate::analysis::{Cancelled, Progress};
use crate::rules::Side;
use crate::rules::gauntlet::{Card, Content, FIGHTS, Foe, Run, settings};
use crate::rules::party::{Matchup, Team};

/// The place in the offer of the card that does most for the whole run.
pub fn best_card(content: &Content, run: &Run, progress: &Progress) -> Result<usize, Cancelled> {
    let worths: Vec<_> = run.offer.iter().map(|card| worth(content, run, card, progress)).collect::<Result<_, _>>()?;
    Ok((0..worths.len()).max_by(|&one, &other| worths[one].total_cmp(&worths[other])).unwrap_or(0))
}

/// Roughly the logarithm of the chance of clearing the run, less a constant.
///
/// What lasts of a card is measured against all the bands of this stage, with the company at full health.
/// Raising the log-odds of a later fight by 1 raises the logarithm of its chance by about its risk.
fn worth(content: &Content, run: &Run, card: &Card, progress: &Progress) -> Result<f64, Cancelled> {
    const USUAL_RISK: f64 = 0.1;
    /// Stronger than the real ones, so that a healthy company does not beat them every time.
    const YARDSTICK_PERCENT: u32 = 115;
    let next = rough_chance(&card.company, &run.foe().team, progress)?;

    let mut rested = card.company.clone();
    rested.characters.iter_mut().for_each(|character| character.start_health = None);
    let against = |band| rough_chance(&rested, &Foe::new(content, band, run.fight(), YARDSTICK_PERCENT).team, progress);
    let chances: Vec<_> = content.bands_of(run.fight()).map(against).collect::<Result<_, _>>()?;
    let lasting = chances.iter().sum::<f64>() / chances.len() as f64;

    let later_fights = (FIGHTS - 1 - run.fight()) as f64;
    Ok(libm::log(next) + later_fights * USUAL_RISK * libm::log(lasting / (1.0 - lasting)))
}

/// With `normal` on both sides, which needs no practice. It is never 0 or 1.
fn rough_chance(company: &Team, enemies: &Team, progress: &Progress) -> Result<f64, Cancelled> {
    let sampling = Sampling { levels: [Level::Normal; 2], battles: 1_000, ..Sampling::AS_PLAYED };
    let matchup = Matchup::new(&[company.clone(), enemies.clone()], settings());
    let series = Trial { matchup, sampling }.odds(progress)?.series;
    Ok((series.wins[Side::First] + 1) as f64 / (series.battles + 2) as f64)
}
