//! `ironroll damage`.

use serde_json::json;

use super::party_options::{RULEBOOK, SettingsOptions};
use super::rulebook;
use super::{Failure, Output};
use crate::report::party as words;
use crate::rules::Percent;
use crate::rules::party::{BaseDamage, Blow, Element, FlatArmor, Landing};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The attack's base damage
    #[arg(long, value_name = "N", required_unless_present = RULEBOOK, conflicts_with = RULEBOOK)]
    base: Option<BaseDamage>,

    /// The attack's type: rock, paper, scissors or none
    #[arg(long, value_name = "TYPE", required_unless_present = RULEBOOK, conflicts_with = RULEBOOK)]
    attack: Option<Element>,

    /// The defender's type
    #[arg(long, value_name = "TYPE", required_unless_present = RULEBOOK, conflicts_with = RULEBOOK)]
    defender: Option<Element>,

    /// The defender's damage mitigation, as a percentage
    #[arg(long, value_name = "P", default_value_t, conflicts_with = RULEBOOK)]
    mitigation: Percent,

    /// The attacker's chance of a critical hit
    #[arg(long, value_name = "P", default_value_t, conflicts_with = RULEBOOK)]
    crit: Percent,

    /// The defender's chance of dodging
    #[arg(long, value_name = "P", default_value_t, conflicts_with = RULEBOOK)]
    dodge: Percent,

    /// The defender's flat armor
    #[arg(long, value_name = "N", default_value_t = FlatArmor::NONE, conflicts_with = RULEBOOK)]
    armor: FlatArmor,

    #[command(flatten)]
    settings: SettingsOptions,

    #[command(flatten)]
    under_rulebook: rulebook::damage::Arguments,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let Arguments {
        base: Some(base),
        attack: Some(attack),
        defender: Some(defender),
        mitigation,
        crit,
        dodge,
        armor,
        ..
    } = arguments
    else {
        return rulebook::damage::run(&arguments.under_rulebook, output);
    };
    let blow = Blow {
        base,
        effectiveness: attack.against(defender),
        crit,
        dodge,
        mitigation,
        armor,
        settings: arguments.settings.get().damage,
    };
    output.print(
        || json!({"hit": blow.damage(Landing::Hit), "critical": blow.damage(Landing::Critical), "expected": blow.mean()}),
        |out| {
            writeln!(out, "{} against {}: {}", attack.label(), defender.label(), words::effectiveness(blow))?;
            for landing in Landing::ALL {
                writeln!(out, "{} ({} of attacks): {}", words::landing(landing), words::chance(blow, landing), words::formula(blow, landing))?;
            }
            // The chances above are rounded, so this is worked from the stats themselves.
            let [hit, critical] = [Landing::Hit, Landing::Critical].map(|landing| blow.damage(landing));
            writeln!(out, "Expected damage: {} × ({} × {hit} + {crit} × {critical}) = {}", dodge.rest(), crit.rest(), blow.mean())
        },
    )
}
