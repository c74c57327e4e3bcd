//! `ironroll duel`.

use super::{Failure, Output, prompt, sources, tell, window::Watch};
use crate::files::replay::Replay;
use crate::report;
use crate::rules::duel::{Duel, Fighter, HouseRule, HouseRules};
use crate::rules::{Seed, Side, TableDice};

/// The `--rules` flag.
#[derive(clap::Args)]
pub struct Rules {
    /// House rules separated by commas (fatigue, critical, min-damage, armor-wear, rage), or none
    #[arg(long, value_name = "LIST", default_value_t, long_help = rules_help())]
    pub rules: HouseRules,
}

fn rules_help() -> String {
    let describe = |&rule: &HouseRule| format!("\n  {}: {}", rule.key(), report::duel::rule_summary(rule));
    "House rules separated by commas, or none".to_owned() + &HouseRule::ALL.iter().map(describe).collect::<String>()
}

/// Two fighters and their house rules.
#[derive(clap::Args)]
pub struct Pair {
    /// NAME:CR:ARMOR:DICE, as in Conan:10:2:5, or a name from the roster
    #[arg(value_name = "FIGHTER")]
    pub first: String,

    /// The opponent
    #[arg(value_name = "FIGHTER")]
    pub second: String,

    #[command(flatten)]
    pub house: Rules,
}

impl Pair {
    pub fn fighters(&self) -> Result<[Fighter; 2], Failure> {
        sources::fighters(&self.first, &self.second)
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// NAME:CR:ARMOR:DICE, as in Conan:10:2:5, or a name from the roster. Leave both out to be asked for each stat
    #[arg(value_name = "FIGHTER", requires = "second")]
    first: Option<String>,

    /// The opponent
    #[arg(value_name = "FIGHTER")]
    second: Option<String>,

    #[command(flatten)]
    house: Rules,

    /// The same seed always gives the same duel [default: a random one, printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Dice from a real table, in the order rolled: "3 3 6 2 …"
    #[arg(long, value_name = "DICE", conflicts_with = "seed", allow_hyphen_values = true)]
    rolls: Option<String>,

    #[command(flatten)]
    watch: Watch,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    arguments.watch.check()?;
    let rolls = arguments.rolls.as_deref().map(str::parse::<TableDice>).transpose();
    let rolls = rolls.map_err(|error| Failure::at("--rolls", error))?;
    let fighters = match (&arguments.first, &arguments.second) {
        (Some(first), Some(second)) => sources::fighters(first, second)?,
        _ => [prompt::fighter(Side::First)?, prompt::fighter(Side::Second)?],
    };
    let rules = arguments.house.rules;
    let (duel, unused) = match rolls {
        Some(mut dice) => (Duel::from_dice(fighters, rules, &mut dice), dice.remaining()),
        None => (Duel::from_seed(fighters, rules, arguments.seed.unwrap_or_else(Seed::random)), 0),
    };
    let warning = report::duel::leftover_dice(&duel, unused);
    let replay = Replay::Duel(duel);
    output.print_battle(&replay)?;
    if let Some(warning) = warning {
        tell(format_args!("warning: {warning}"));
    }
    arguments.watch.show(replay)
}
