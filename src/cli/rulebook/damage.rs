//! `ironroll damage` under a rulebook.

use serde_json::json;

use super::options::{Loaded, RulebookOptions};
use crate::analysis::margin;
use crate::analysis::rulebook::StrikeOdds;
use crate::cli::output::merged;
use crate::cli::party_options::RULEBOOK;
use crate::cli::{Failure, Output};
use crate::files::sheet::Choices;
use crate::report::chance::percent;
use crate::report::rulebook as words;
use crate::rules::Side;
use crate::rules::rulebook::{Does, KnownSkill, LEVEL, Matchup, Member, PackedSlot, Team};

const HEADING: &str = "Your own rules";

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    rules: RulebookOptions,

    /// The character who strikes, or a sheet that holds only that one
    #[arg(long, value_name = "NAME", requires = RULEBOOK, help_heading = HEADING)]
    by: Option<String>,

    /// Any of the rulebook's skills [default: the character's first]
    #[arg(long, value_name = "NAME", requires = RULEBOOK, help_heading = HEADING)]
    skill: Option<String>,

    /// The character who is struck
    #[arg(long, value_name = "NAME", requires = RULEBOOK, help_heading = HEADING)]
    on: Option<String>,

    #[command(flatten)]
    choices: Choices,
}

fn character(loaded: &Loaded, argument: &str, option: &str, side: Side) -> Result<Team, Failure> {
    let line_up = match loaded.sheet(argument) {
        Some(_) => loaded.line_up(argument, option)?,
        None => loaded
            .book
            .alone(loaded.book.character_names.require("character", argument).map_err(|it| Failure::at(option, it))?),
    };
    if line_up.members.len() > 1 {
        return Err(Failure::at(
            option,
            format_args!("this takes one character, and {argument} holds {}", line_up.members.len()),
        ));
    }
    Ok(loaded.book.team(&line_up, loaded.levels[side]))
}

/// The character's own version of the skill if it has one, learnt yet or not, and otherwise the rulebook's.
fn skill(loaded: &Loaded, member: &Member, name: Option<&str>) -> Result<KnownSkill, Failure> {
    let Some(name) = name else {
        return member
            .skills
            .first()
            .cloned()
            .ok_or_else(|| Failure::at("--skill", format_args!("it is needed, since {} has none", member.name)));
    };
    let id = loaded.book.skill_names.require("skill", name).map_err(|reason| Failure::at("--skill", reason))?;
    let learnt = member.skills.iter().find(|known| known.skill.id == id);
    Ok(learnt.cloned().unwrap_or_else(|| loaded.book.skill_as_known(member.character, id)))
}

pub fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let (Some(by), Some(on)) = (&arguments.by, &arguments.on) else {
        return Err(Failure::Input("under a rulebook, damage needs --by NAME and --on NAME".to_owned()));
    };
    let loaded = arguments.rules.load([by.as_str(), on], &arguments.choices)?;
    let mut teams = [character(&loaded, by, "--by", Side::First)?, character(&loaded, on, "--on", Side::Second)?];
    let user = &mut teams[Side::First].members[0];
    user.skills = vec![skill(&loaded, user, arguments.skill.as_deref())?];
    let matchup = Matchup::new(&loaded.book, teams)?;
    let [actor, target] = Side::BOTH.map(|side| PackedSlot::new(side, 0));
    let chosen = &matchup.moves(actor)[0];
    let odds = StrikeOdds::of(&matchup, chosen, target);

    let to_json = || {
        let steps = chosen.skill.strike.formula.source.steps.iter().zip(&odds.steps).map(|(step, value)| {
            json!({"name": step.name, "formula": step.expression, "least": value.least, "most": value.most, "mean": value.mean})
        });
        let strike = json!({
            "chance_to_hit": odds.hit().share(),
            "chance_of_crit": odds.crit().share(),
            "expected": odds.expected(),
            "amounts": odds.amounts.iter().collect::<Vec<_>>(),
            "steps": steps.collect::<Vec<_>>(),
            "method": if odds.samples.is_some() { "simulated" } else { "exact" },
        });
        merged(
            strike,
            odds.samples.map(|samples| json!({"samples": samples, "margin": margin(samples / 2, samples)})).into(),
        )
    };
    loaded.print(output, &matchup.teams, to_json, |out| {
        let level = |slot: PackedSlot| words::number(matchup.member(slot).stats[LEVEL]);
        let [who, whom] = [actor, target].map(|slot| format!("{} (level {})", matchup.member(slot).name, level(slot)));
        writeln!(out, "{}: one strike of {} by {who} on {whom}", loaded.book.name, matchup.move_name(actor, 0))?;
        if let Some(power) = chosen.skill.power.as_ref().filter(|power| !power.source.steps.is_empty()) {
            writeln!(
                out,
                "Its power is {}.",
                power.source.steps.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
            )?;
        }
        if chosen.does == Does::Nothing {
            writeln!(out, "The skill does nothing with its amount. Only whether it hits counts.")?;
        }
        for table in words::strike_tables(chosen, &odds) {
            writeln!(out)?;
            table.write(out)?;
        }
        writeln!(out, "\nChance to hit: {}\nChance of a crit: {}", percent(odds.hit()), percent(odds.crit()))?;
        writeln!(out, "Expected amount: {}\n{}", words::number(odds.expected()), words::strike_method(&odds))
    })
}
