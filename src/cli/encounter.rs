//! The arguments that say who fights: two fighters, sides with `vs` and `then`, or a saved encounter.

use super::{Failure, sources};
use crate::report::house_rules::rule_summary;
use crate::report::melee::arguments::{THEN, VERSUS};
use crate::rules::Stat;
use crate::rules::melee::{Copies, Encounter, Fighter, Group, HouseRule, HouseRules};
use crate::rules::split_copies;

/// The `--rules` flag.
#[derive(clap::Args)]
pub struct Rules {
    /// House rules separated by commas (fatigue, critical, min-damage, armor-wear, rage, shrinking-dice), or none [default: fatigue]
    #[arg(long, value_name = "LIST", long_help = rules_help())]
    rules: Option<HouseRules>,
}

impl Rules {
    pub fn get(&self) -> HouseRules {
        self.rules.unwrap_or_default()
    }
}

fn rules_help() -> String {
    let describe = |&rule: &HouseRule| format!("\n  {}: {}", rule.key(), rule_summary(rule));
    "House rules separated by commas, or none [default: fatigue, or a saved encounter's own]".to_owned()
        + &HouseRule::ALL.iter().map(describe).collect::<String>()
}

/// The help of the arguments that [`read`] reads.
pub const HELP: &str = "Two fighters, each NAME:CR:ARMOR:DICE or a name from the roster; DICE is 5, 4d6+15 or mr. \
    Or two sides and further fights: Odda Finn vs 3xGoblin then Troll:40:1:mr. Or the name of a saved encounter";

/// The encounter that the arguments give.
pub fn read(arguments: &[String], rules: &Rules) -> Result<Encounter, Failure> {
    match arguments {
        [name] => sources::encounter(name).map(|mut encounter| {
            encounter.rules = rules.rules.unwrap_or(encounter.rules);
            encounter
        }),
        // Whatever they look like, so that no name is out of reach.
        [first, second] => {
            Ok(Encounter::pair([sources::fighter(first, 1)?, sources::fighter(second, 2)?], rules.get()))
        }
        _ => sides(arguments, rules.get()),
    }
}

fn sides(arguments: &[String], rules: HouseRules) -> Result<Encounter, Failure> {
    const SHAPE: &str = "Write the party, \"vs\" and its enemies, and \"then\" before each further fight";
    let mut groups: Vec<Vec<Fighter>> = vec![Vec::new()];
    for (argument, number) in arguments.iter().zip(1..) {
        let misplaced =
            |why: &str| Failure::at(format_args!("argument {number} ({argument:?})"), format_args!("{why}. {SHAPE}"));
        match (argument.to_lowercase().as_str(), groups.len()) {
            (VERSUS, 1) | (THEN, 2..) => groups.push(Vec::new()),
            (VERSUS, _) => return Err(misplaced("there can be only one \"vs\"")),
            (THEN, _) => return Err(misplaced("\"then\" must come after \"vs\"")),
            (_, count) => groups[count - 1].extend(copies(argument, number)?),
        }
    }
    if groups.len() == 1 {
        return Err(Failure::Input(format!(
            "{} fighters were given with no \"vs\" between them. {SHAPE}",
            arguments.len()
        )));
    }
    let group = |(index, fighters): (usize, Vec<Fighter>)| {
        let place = if index == 0 { "the party".to_owned() } else { format!("the enemies of fight {index}") };
        Group::new(fighters).map_err(|error| Failure::at(place, error))
    };
    let groups = groups.into_iter().enumerate().map(group).collect::<Result<_, _>>()?;
    Encounter::of_groups(groups, rules).map_err(|error| Failure::Input(error.to_string()))
}

/// `Goblin`, or three of them for `3xGoblin`.
fn copies(argument: &str, number: usize) -> Result<Vec<Fighter>, Failure> {
    let Some((digits, rest)) = split_copies(argument) else { return Ok(vec![sources::fighter(argument, number)?]) };
    let copies: Copies =
        digits.parse().map_err(|error| Failure::at(format_args!("fighter {number} ({argument:?})"), error))?;
    // A saved fighter's own name may begin like a count.
    sources::fighter(rest, number)
        .map(|fighter| vec![fighter; copies.get() as usize])
        .or_else(|error| sources::fighter(argument, number).map(|fighter| vec![fighter]).map_err(|_| error))
}
