//! The findings about teams in words and tables, for the Lab, its exports and the terminal.

use super::chance::{self, percent};
use super::party::{names, team_names};
use super::{Table, count};
use crate::analysis::Chance;
use crate::analysis::party::{
    Adjustment, Breakpoint, Change, Details, EvenedLeague, Fixtures, Gain, League, PartyOdds, Plan, Remedy, Sampling,
    TeamStat, Worth, hits_to_knock_out,
};
use crate::analysis::tactics::Practice;
use crate::rules::party::{Character, Deed, Matchup, Slot, Team};
use crate::rules::{Side, Stat, grouped};

/// "tactical on both sides", or "hard against normal".
pub fn levels(sampling: Sampling) -> String {
    let [first, second] = sampling.levels.map(|level| level.key());
    let practice = if sampling.practice == Practice::Quick && [first, second].contains(&"tactical") {
        ", after a short practice"
    } else {
        ""
    };
    if first == second {
        format!("{first} on both sides{practice}")
    } else {
        format!("{first} against {second}{practice}")
    }
}

/// How the odds were found, in two sentences.
pub fn method(odds: &PartyOdds) -> String {
    format!(
        "Simulated: {} with seed {}, {}. The 95% margin, {} points, covers sampling only.",
        count(odds.series.battles as usize, "battle", "battles"),
        odds.sampling.seed,
        levels(odds.sampling),
        chance::margin(odds.series.margin())
    )
}

/// How a league was played, in two sentences.
pub fn league_method(fixtures: &Fixtures, league: &League) -> String {
    format!(
        "Simulated: {} battles a pair with seed {}, {}. Each cell's 95% margin is at most {} points, and a draw counts as half a win.",
        grouped(fixtures.sampling.battles),
        fixtures.sampling.seed,
        levels(fixtures.sampling),
        chance::margin(league.margin())
    )
}

/// The outcomes other than a win that were seen, with their chances.
pub fn other_outcomes(odds: &PartyOdds) -> Vec<(&'static str, Chance)> {
    [("Draw", odds.draw()), ("Undecided", odds.undecided())].into_iter().filter(|(_, it)| it.share() > 0.0).collect()
}

/// "usually 6 to 10 rounds".
pub fn usual_length(details: &Details) -> String {
    match details.usual_length() {
        [shortest, longest] if shortest == longest => format!("usually {}", super::rounds(longest as usize)),
        [shortest, longest] => format!("usually {} to {} rounds", grouped(shortest), grouped(longest)),
    }
}

/// "all on Quill, then mostly on Snip; heal on 41% of healers' turns, mostly Cairn."
pub fn plan(plan: &Plan, side: Side, names: &[Vec<String>; 2]) -> String {
    const MOST_TARGETS: usize = 3;
    const FOCUSED: f64 = 0.6;
    let target = |&(enemy, share): &(Slot, f64)| match share {
        0.85.. => format!("all on {}", names[enemy]),
        FOCUSED.. => format!("mostly on {}", names[enemy]),
        _ => format!("spread out, most often on {}", names[enemy]),
    };
    // Once the attacks are spread out, there is no order to tell.
    let focused = plan.targets.iter().take_while(|(_, share)| *share >= FOCUSED).count();
    let targets: Vec<_> = plan.targets.iter().take(MOST_TARGETS.min(focused + 1)).map(target).collect();
    let attack = match &names[side.other()][..] {
        [only] => format!("attack {only}"),
        _ if targets.is_empty() => "never attack".to_owned(),
        _ => targets.join(", then ").replace("then all on ", "then "),
    };
    let healing = match (plan.healing, plan.patient) {
        (None, _) => String::new(),
        (Some(0.0), _) => "; never heal".to_owned(),
        (Some(..0.03), _) => "; hardly ever heal".to_owned(),
        (Some(share), patient) => {
            let whom = patient.map_or(String::new(), |patient| format!(", mostly {}", names[patient]));
            format!("; heal on {}% of healers' turns{whom}", chance::bare_percent(share))
        }
    };
    format!("{attack}{healing}.")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A stat as it is typed: "142", "12.5%".
pub fn value(stat: TeamStat, value: u32) -> String {
    format!("{}{}", f64::from(value) / f64::from(stat.point()), if stat.is_percentage() { "%" } else { "" })
}

/// "At speed 7 (+2), Tome acts before Quill."
pub fn breakpoint(breakpoint: &Breakpoint, teams: &[Team; 2], names: &[Vec<String>; 2]) -> String {
    let &Breakpoint { slot, enemy, gain, from, to } = breakpoint;
    let (who, whom, more) = (&names[slot], &names[enemy], to - from);
    match gain {
        Gain::ActsFirst => format!("At speed {to} (+{more}), {who} acts before {whom}."),
        Gain::FewerHits { attack, hits } => {
            let attack = &teams[slot.side].characters[slot.index].attacks[attack].name;
            format!(
                "At damage {to} (+{more}), {who}'s {attack} fells {whom} in {}.",
                count(hits as usize, "hit", "hits")
            )
        }
    }
}

/// "Everyone's damage +20%", or "Tome: speed 1 to 7, health 156 to 170".
pub fn adjustments(adjustments: &[Adjustment], before: &Team, after: &Team) -> String {
    let mut text = String::new();
    let mut last_subject = None;
    for &Adjustment { lever, amount } in adjustments {
        let (stat, is_same_subject) = (lever.stat, last_subject == Some(lever.character));
        let change = match lever.character {
            None => {
                let unit = if lever.is_proportional() {
                    "%"
                } else if stat.is_percentage() {
                    " points"
                } else {
                    ""
                };
                format!("{} {}{}{unit}", stat.label(), if amount < 0 { '−' } else { '+' }, amount.abs())
            }
            Some(index) => {
                let [from, to] = [before, after].map(|team| value(stat, stat.of(&team.characters[index])));
                format!("{} {from} to {to}", stat.label())
            }
        };
        let spared = || {
            before
                .characters
                .iter()
                .zip(after.characters.iter())
                .filter(|(old, new)| old == new)
                .map(|(old, _)| old.name.as_str())
                .collect::<Vec<_>>()
        };
        let subject = match lever.character {
            _ if is_same_subject => String::new(),
            Some(index) => format!("{}: ", name_in(before, index)),
            None if spared().is_empty() => "Everyone's ".to_owned(),
            None => format!("All but {}: ", spared().join(" and ")),
        };
        let joint = if is_same_subject {
            ", "
        } else if text.is_empty() {
            ""
        } else {
            ". "
        };
        text += &format!("{joint}{subject}{change}");
        last_subject = Some(lever.character);
    }
    if text.is_empty() { "No change".to_owned() } else { text }
}

/// A character's name, with a letter if it has a namesake in its team.
fn name_in(team: &Team, index: usize) -> String {
    let name = team.characters[index].name.as_str();
    let namesakes = |characters: &[Character]| {
        characters.iter().filter(|it| it.name.as_str().to_lowercase() == name.to_lowercase()).count()
    };
    match namesakes(&team.characters) {
        1 => name.to_owned(),
        _ => format!("{name} ({})", char::from(b'a' + namesakes(&team.characters[..index]) as u8)),
    }
}

/// A remedy in a few words, with a warning if it leaves many battles unwon.
pub fn remedy(remedy: &Remedy, before: &Team) -> String {
    let change = adjustments(&remedy.adjustments, before, &remedy.team);
    match remedy.odds.series.unwon() {
        ..0.02 => change,
        unwon => format!("{change} (nobody wins {})", percent(unwon)),
    }
}

/// "Cairn: Landslide 39 to 46, Dust Cloud 30 to 35. Tome: …"
pub fn every_number(before: &Team, after: &Team) -> String {
    let of_character = |changes: &[Change]| {
        let character = &before.characters[changes[0].character];
        let of_number = |change: &Change| {
            let name = change
                .attack
                .map_or(change.field.replace('_', " "), |attack| character.attacks[attack].name.to_string());
            format!("{name} {} to {}", change.from, change.to)
        };
        format!(
            "{}: {}.",
            name_in(before, changes[0].character),
            changes.iter().map(of_number).collect::<Vec<_>>().join(", ")
        )
    };
    Change::between(before, after)
        .chunk_by(|one, other| one.character == other.character)
        .map(of_character)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A table of nothing but a title, for what an export was played with.
pub fn caption(text: String) -> Table {
    Table::new(text, &[], [])
}

/// Each thing that a character can do, with its name.
pub fn deeds(character: &Character) -> Vec<(Deed, &str)> {
    let attacks =
        character.attacks.iter().enumerate().map(|(index, attack)| (Deed::Attack(index), attack.name.as_str()));
    attacks.chain((character.healing.get() > 0).then_some((Deed::Heal, "Heal"))).collect()
}

/// The share of a character's turns in which it did something, or "never" or "always".
pub fn usage(share: Option<f64>) -> String {
    match share {
        None => "never".to_owned(),
        Some(1.0) => "always".to_owned(),
        Some(share) => percent(share),
    }
}

/// A number of hits, or "never".
pub fn hits(hits: Option<u32>) -> String {
    hits.map_or("never".to_owned(), |hits| hits.to_string())
}

pub fn outcomes_table(teams: &[Team; 2], odds: &PartyOdds) -> Table {
    let wins = Side::BOTH.map(|side| vec![format!("{} wins", team_names(teams)[side]), percent(odds.win(side))]);
    let others = other_outcomes(odds).into_iter().map(|(name, chance)| vec![name.to_owned(), percent(chance)]);
    Table::new(method(odds), &["Outcome", "Chance"], wins.into_iter().chain(others))
}

/// The plans, hits to knock out, usage and falls.
pub fn detail_tables(teams: &[Team; 2], matchup: &Matchup, details: &Details) -> Vec<Table> {
    let (names, start) = (names(teams), matchup.start());
    let plan_of =
        |side: Side| vec![format!("{}: {}", team_names(teams)[side], plan(&details.plan(matchup, side), side, &names))];
    let hits_by = |side: Side| {
        let row = |actor: Slot| {
            let cells = start.living(side.other()).map(|target| hits(hits_to_knock_out(matchup, actor, target)));
            [names[actor].clone()].into_iter().chain(cells).collect()
        };
        let headings: Vec<_> = ["Attacker"].into_iter().chain(names[side.other()].iter().map(String::as_str)).collect();
        Table::new(
            format!("Plain hits that {} needs to knock out", team_names(teams)[side]),
            &headings,
            start.living(side).map(row),
        )
    };
    let uses = |slot: Slot| {
        let row = |(deed, name)| vec![format!("{}: {name}", names[slot]), usage(details.usage(slot, deed))];
        deeds(&teams[slot.side].characters[slot.index]).into_iter().map(row).collect::<Vec<_>>()
    };
    let fate =
        |slot: Slot| vec![names[slot].clone(), percent(details.falls(slot)), format!("{:.1}", details.dealt(slot))];
    vec![
        Table::new(format!("Plans ({})", usual_length(details)), &[], Side::BOTH.map(plan_of)),
        hits_by(Side::First),
        hits_by(Side::Second),
        Table::new("What gets used", &["Action", "Share of turns"], matchup.slots().flat_map(uses)),
        Table::new("Who falls", &["Character", "Falls", "Damage a battle"], matchup.slots().map(fate)),
    ]
}

/// What each stat and each breakpoint is worth.
pub fn worth_tables(teams: &[Team; 2], worth: &Worth) -> Vec<Table> {
    let names = names(teams);
    let headings: Vec<_> =
        ["character"].into_iter().chain(TeamStat::ALL.map(TeamStat::label)).map(capitalised).collect();
    let row = |slot: Slot| {
        let cells =
            TeamStat::ALL.map(|stat| worth.of_stat(slot, stat).map_or(String::new(), |it| chance::points(it.gain)));
        [names[slot].clone()].into_iter().chain(cells).collect()
    };
    let slots = Side::BOTH.into_iter().flat_map(|side| (0..names[side].len()).map(move |index| Slot { side, index }));
    let breakpoints =
        worth.breakpoints.iter().map(|(it, gain)| vec![breakpoint(it, teams, &names), chance::points(*gain)]);
    vec![
        Table::new(
            format!("Points that a side gains from 10% more, and at least 1 more ({})", levels(worth.sampling)),
            &headings.iter().map(String::as_str).collect::<Vec<_>>(),
            slots.map(row),
        ),
        Table::new("Breakpoints", &["Change", "Points gained"], breakpoints),
    ]
}

pub fn remedies_table(teams: &[Team; 2], target: f64, remedies: &[Remedy]) -> Table {
    let [own, other] = team_names(teams);
    let row = |it: &Remedy| {
        let series = it.odds.series;
        vec![remedy(it, &teams[Side::First]), percent(series.score(Side::First)), chance::margin(series.margin())]
    };
    let title =
        format!("Changes to {own} for {}% against {other}, a draw counting as half", (target * 1e4).round() / 100.0);
    Table::new(title, &["Change", "Chance", "Margin"], remedies.iter().map(row))
}

/// Each team's mean before and after, and what was changed.
pub fn evened_table(original: &Fixtures, evened: &EvenedLeague) -> Table {
    let (before, after) = (evened.before.totals(), evened.after.totals());
    let row = |(place, team): (usize, &Team)| {
        let change = adjustments(&evened.adjustments[place], team, &evened.fixtures.teams[place]);
        vec![team.name.to_string(), percent(before[place]), percent(after[place]), change]
    };
    Table::new(evenness(evened), &["Team", "Before", "After", "Change"], original.teams.iter().enumerate().map(row))
}

/// Whether evening out worked, in a sentence.
pub fn evenness(evened: &EvenedLeague) -> &'static str {
    match (evened.is_even(), evened.adjustments.iter().all(Vec::is_empty)) {
        (true, true) => "Every team's mean is already between 45% and 55%.",
        (true, false) => "These changes bring every team's mean to between 45% and 55%.",
        (false, _) => "Health, damage and dodge could not bring every mean to between 45% and 55%. This came nearest.",
    }
}

/// Each character's damage and survival over a league.
pub fn careers_table(fixtures: &Fixtures, league: &League) -> Table {
    let rows = fixtures.teams.iter().enumerate().flat_map(|(place, team)| {
        (0..team.characters.len()).filter_map(move |index| {
            let (damage, survival) = league.career(place, index)?;
            Some(vec![format!("{}: {}", team.name, name_in(team, index)), format!("{damage:.1}"), percent(survival)])
        })
    });
    Table::new("Characters, against the other teams", &["Character", "Damage a battle", "Survives"], rows)
}
