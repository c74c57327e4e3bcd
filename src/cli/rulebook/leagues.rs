//! `ironroll matrix --party` and `ironroll tournament --party` under a rulebook.

use std::ops::RangeInclusive;

use super::options::Loaded;
use crate::analysis::computer::Level;
use crate::analysis::party::{Fixtures, Sampling};
use crate::analysis::rulebook::Setting;
use crate::cli::Failure;
use crate::report::some_of;
use crate::rules::rulebook::Team;

/// The teams of `file` or of the rulebook. Without `ai`, each plays as it says.
pub fn fixtures(
    loaded: &Loaded,
    file: Option<&str>,
    ai: Option<[Level; 2]>,
    allowed: RangeInclusive<usize>,
) -> Result<Fixtures<Team>, Failure> {
    let teams = loaded.league(file, allowed)?;
    let setting = Setting::new(&loaded.book, &teams, ai.is_none())?;
    Ok(Fixtures::new(teams.into(), setting, ai.unwrap_or(Sampling::VERDICT.levels)))
}

/// The rulebook, any level, and who plays by script.
pub fn rules(loaded: &Loaded, fixtures: &Fixtures<Team>, ai: Option<[Level; 2]>) -> String {
    let level = loaded.levels[0].map(|level| format!(", at level {level}")).unwrap_or_default();
    let scripted =
        some_of(fixtures.teams.iter().filter(|it| it.line_up.plays_by_script && ai.is_none()).map(Team::name));
    let scripts =
        if scripted.is_empty() { String::new() } else { format!(". By script instead of tactical: {scripted}") };
    format!("{}{level}{scripts}", loaded.book.name)
}
