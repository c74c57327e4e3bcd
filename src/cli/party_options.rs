//! The options that every command about teams shares.

use serde_json::{Value, json};

use super::Failure;
use crate::analysis::computer::Level;
use crate::rules::party::{
    Advantage, BattleSettings, CritMultiplier, DamageSettings, Disadvantage, Exhaustion, LeastDamage,
};
use crate::rules::{InputError, choose};

/// The name of the group that [`SettingsOptions`] make, for commands that take them only with `--party`.
pub const SETTINGS: &str = "settings";
/// The name of the group that `--rulebook` and `--formula` make.
pub const RULEBOOK: &str = "book";

#[derive(clap::Args)]
#[group(id = SETTINGS, conflicts_with = RULEBOOK)]
pub struct SettingsOptions {
    /// The percentage added to an attack that beats the defender's type
    #[arg(long, value_name = "P", default_value_t = DamageSettings::default().advantage, allow_negative_numbers = true)]
    advantage: Advantage,

    /// The percentage taken off an attack that the defender's type beats
    #[arg(long, value_name = "P", default_value_t = DamageSettings::default().disadvantage, allow_negative_numbers = true)]
    disadvantage: Disadvantage,

    /// What a critical hit multiplies the damage by
    #[arg(long, value_name = "X", default_value_t = DamageSettings::default().crit_multiplier, allow_negative_numbers = true)]
    crit_multiplier: CritMultiplier,

    /// The least that an attack does, unless it is dodged
    #[arg(long, value_name = "N", default_value_t = DamageSettings::default().least_damage, allow_negative_numbers = true)]
    least_damage: LeastDamage,

    /// The round in which exhaustion starts
    #[arg(long, value_name = "ROUND|off", default_value_t, allow_negative_numbers = true)]
    exhaustion: Exhaustion,
}

impl SettingsOptions {
    pub fn get(&self) -> BattleSettings {
        let &Self { advantage, disadvantage, crit_multiplier, least_damage, exhaustion } = self;
        BattleSettings { exhaustion, damage: DamageSettings { advantage, disadvantage, crit_multiplier, least_damage } }
    }
}

/// Reads one level for both sides, or two with a comma between.
pub fn levels(text: &str) -> Result<[Level; 2], InputError> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    let level = |text| choose("A level", text, &[&Level::ALL[..], &[Level::Script]].concat(), Level::key);
    Ok([level(first)?, level(second)?])
}

/// The levels of a Classic battle: those asked for, or else `usual` on both sides.
pub fn classic_levels(asked: Option<[Level; 2]>, usual: Level) -> Result<[Level; 2], Failure> {
    match asked {
        Some(levels) if levels.contains(&Level::Script) => {
            Err(Failure::at("--ai", "Classic teams have no script. It needs --rulebook"))
        }
        _ => Ok(asked.unwrap_or([usual; 2])),
    }
}

/// A whole number without its ".0".
pub fn number_json(number: f64) -> Value {
    if number as i64 as f64 == number { json!(number as i64) } else { json!(number) }
}
