//! Scales each band to each of its fights, in advance. `scripts/scale-gauntlet` runs it.
//!
//! Many runs go down the road side by side. At each fight, a band is scaled until the Lab gives their
//! companies the mean chance that is wanted there.

use rayon::prelude::*;

use super::{chance, runs};
use crate::analysis::computer::Level;
use crate::analysis::{Cancelled, Progress};
use crate::rules::Seed;
use crate::rules::gauntlet::{Content, Difficulty, FIGHTS, Foe, Run};

/// The chance that `tactical` should have in each fight. Champions are the steps.
const WANTED: [f64; FIGHTS] = [0.9993, 0.997, 0.95, 0.955, 0.95, 0.9, 0.935, 0.93, 0.88];
const RUNS: usize = 160;
const MOST_TRIES: usize = 6;
/// How fast the log-odds of a fight usually fall with the logarithm of its scale.
const STEEPNESS: f64 = 14.0;

/// The content with new scales. It starts from those that it has.
pub fn scaled(mut content: Content, progress: &Progress) -> Result<Content, Cancelled> {
    progress.expect(content.bands.iter().map(|band| band.fights.len() as u64).sum());
    let unseen = &progress.uncounted();
    let mut runs: Vec<_> = (0..RUNS as u64).map(|seed| Run::new(&content, Seed(seed), Difficulty::Standard)).collect();
    for fight in 0..FIGHTS {
        let bands: Vec<_> = content.bands_of(fight).map(|band| band.team.name.to_string()).collect();
        for band in bands {
            scale_band(&mut content, &runs, &band, fight, unseen)?;
            progress.advance(1);
        }
        let go_on = |run: &Run| {
            let mut run = facing(&content, run, run.foe().team.name.as_str(), unseen)?;
            runs::fight(&content, &mut run, Level::Tactical, unseen).map(|()| run)
        };
        runs = runs.par_iter().map(go_on).collect::<Result<_, _>>()?;
        runs.retain(|run| run.wins() > fight);
    }
    Ok(content)
}

/// The run once it has seen this band ahead, and taken its card.
fn facing(content: &Content, run: &Run, name: &str, progress: &Progress) -> Result<Run, Cancelled> {
    let (mut run, fight) = (run.clone(), run.fight());
    if let Some(band) = content.bands_of(fight).find(|band| band.team.name.as_str() == name) {
        run.road[fight] = Foe::new(content, band, fight, Difficulty::Standard.percent());
    }
    run.take(runs::choose(content, &run, Level::Tactical, progress)?);
    Ok(run)
}

fn scale_band(
    content: &mut Content,
    runs: &[Run],
    name: &str,
    fight: usize,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let log_odds = |chance: f64| (chance / (1.0 - chance)).ln().clamp(-8.0, 8.0);
    for _ in 0..MOST_TRIES {
        let verdict = |run: &Run| {
            let [company, enemies] = &facing(content, run, name, progress)?.legs[fight].battle.teams;
            Ok(chance(company, enemies, progress)?.share())
        };
        let chances: Vec<f64> = runs.par_iter().map(verdict).collect::<Result<_, _>>()?;
        let mean = chances.iter().sum::<f64>() / chances.len() as f64;
        let factor = ((log_odds(mean) - log_odds(WANTED[fight])) / STEEPNESS).exp();
        let scale = content.scales.entry(name.to_owned()).or_default().entry(fight + 1).or_insert(100);
        *scale = (f64::from(*scale) * factor).round() as u32;
        if (factor - 1.0).abs() < 0.03 {
            break;
        }
    }
    Ok(())
}
