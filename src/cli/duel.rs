//! `ironroll duel`.

use super::encounter::{self, Rules};
use super::{Failure, Output, prompt, tell, window::Watch};
use crate::files::replay::Replay;
use crate::report;
use crate::rules::melee::{Encounter, Melee, TableLog};
use crate::rules::{Seed, Side};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FIGHTER", help = format!("{}. Leave them out to be asked for two", encounter::HELP))]
    fighters: Vec<String>,

    #[command(flatten)]
    house: Rules,

    /// The same seed always gives the same fight [default: a random one, printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// Dice from a real table, in the order rolled: "3 3 6 2 …". "=11" is a fighter's sum, and "cr1.2=8" a new CR
    #[arg(long, value_name = "DICE", conflicts_with = "seed", allow_hyphen_values = true)]
    rolls: Option<String>,

    #[command(flatten)]
    watch: Watch,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    arguments.watch.check()?;
    let rolls = arguments.rolls.as_deref().map(str::parse::<TableLog>).transpose();
    let rolls = rolls.map_err(|error| Failure::at("--rolls", error))?;
    let encounter = match arguments.fighters[..] {
        [] => Encounter::pair([prompt::fighter(Side::First)?, prompt::fighter(Side::Second)?], arguments.house.get()),
        _ => encounter::read(&arguments.fighters, &arguments.house)?,
    };
    let (melee, unused) = match rolls {
        Some(mut log) => match log.play(encounter) {
            (_, Some(misfit)) => return Err(Failure::at("--rolls", misfit)),
            (melee, None) => (melee, log.0.len()),
        },
        None => (Melee::from_seed(encounter, arguments.seed.unwrap_or_else(Seed::random)), 0),
    };
    let warning = report::melee::leftover_dice(&melee, unused);
    let replay = Replay::Melee(melee);
    output.print_battle(&replay)?;
    if let Some(warning) = warning {
        tell(format_args!("warning: {warning}"));
    }
    arguments.watch.show(replay)
}
