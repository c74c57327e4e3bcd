//! The findings about teams in words and tables, for the Lab, its exports and the terminal.

use super::chance::{self, percent};
use super::party::{names, stall, team_names, told_apart};
use super::{Table, count};
use crate::analysis::Chance;
use crate::analysis::computer::Level;
use crate::analysis::party::{
    Adjustment, Breakpoint, Change, Details, Entrant, EvenedLeague, Fixtures, Gain, League, PartyOdds, Plan, Remedy,
    Sampling, Scalable, TeamStat, Worth, hits_to_knock_out,
};
use crate::analysis::tactics::Practice;
use crate::rules::party::{Character, Deed, Matchup, Slot, Team};
use crate::rules::{Name, Side, Stat, grouped};

/// Whether `tactical` plays after only a short practice.
pub fn is_first_estimate(sampling: Sampling) -> bool {
    sampling.practice == Practice::Quick && sampling.levels.contains(&Level::Tactical)
}

/// "tactical on both sides", or "hard against normal".
pub fn levels(sampling: Sampling) -> String {
    let [first, second] = sampling.levels.map(|level| level.key());
    let practice = if is_first_estimate(sampling) { ", after a short practice" } else { "" };
    if first == second {
        format!("{first} on both sides{practice}")
    } else {
        format!("{first} against {second}{practice}")
    }
}

/// "between 41% and 58%", rounded outwards.
pub fn between([low, high]: [f64; 2]) -> String {
    format!("between {}% and {}%", (100.0 * low).floor(), (100.0 * high).ceil())
}

/// "±1.0", or "between 41% and 58%" where better play may exist.
pub fn accuracy(margin: f64, range: Option<[f64; 2]>) -> String {
    range.map_or_else(|| chance::margin(margin), between)
}

/// How the odds were found, and how far they can be trusted.
pub fn method(first_team: &str, odds: &PartyOdds) -> String {
    let trust = match odds.range {
        None if is_first_estimate(odds.sampling) => format!(
            "This first estimate can be much further from the verdict than its sampling margin, {} points.",
            chance::margin(odds.series.margin())
        ),
        None => format!("The 95% margin, {} points, covers sampling only.", chance::margin(odds.series.margin())),
        Some(range) => format!(
            "Better play is possible: it would put {first_team}'s chance {}, a draw counting as half.",
            between(range)
        ),
    };
    let battles = count(odds.series.battles as usize, "battle", "battles");
    format!("Simulated: {battles} with seed {}, {}. {trust}", odds.sampling.seed, levels(odds.sampling))
}

/// How a league was played, and then each pair that is in doubt or cannot finish.
pub fn league_method<T: Entrant>(fixtures: &Fixtures<T>, league: &League) -> String {
    const MOST_LISTED: usize = 12;
    let method = format!(
        "Simulated: {} battles a pair with seed {}, {}. Each cell's 95% margin is at most {} points, and a draw counts as half a win.",
        grouped(league.fewest_battles()),
        fixtures.sampling.seed,
        levels(fixtures.sampling)
            + if fixtures.teams.iter().any(|it| it.follows_script(&fixtures.settings)) {
                " unless a team has a script"
            } else {
                ""
            },
        chance::margin(league.margin())
    );
    let pair =
        |[row, column]: [usize; 2]| format!("{} against {}", fixtures.teams[row].name(), fixtures.teams[column].name());
    let doubts =
        league.ranges().map(|(teams, range)| format!("{}: better play would put it {}.", pair(teams), between(range)));
    let stalls = league.stalls().map(|(teams, reason)| format!("{}: {}", pair(teams), stall(reason)));
    let mut remarks = doubts.chain(stalls);
    let listed: Vec<_> = [method].into_iter().chain(remarks.by_ref().take(MOST_LISTED)).collect();
    let more = Some(remarks.count()).filter(|&more| more > 0).map(|more| format!("\nAnd {more} more such pairs."));
    listed.join("\n") + &more.unwrap_or_default()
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
fn name_in(team: &impl Entrant, index: usize) -> String {
    let names = team.members();
    let name = names[index].as_str();
    let namesakes =
        |others: &[&Name]| others.iter().filter(|it| it.as_str().to_lowercase() == name.to_lowercase()).count();
    match namesakes(&names) {
        1 => name.to_owned(),
        _ => format!("{name} ({})", char::from(b'a' + namesakes(&names[..index]) as u8)),
    }
}

/// A remedy in a few words, with a warning if it leaves many battles unwon.
pub fn remedy(remedy: &Remedy, before: &Team) -> String {
    with_warning(adjustments(&remedy.adjustments, before, &remedy.team), &remedy.odds)
}

fn with_warning(change: String, odds: &PartyOdds) -> String {
    let series = odds.series;
    match series.unwon() {
        ..0.02 => change,
        _ => format!(
            "{change} (nobody wins {})",
            percent(Chance::counted(series.draw + series.undecided, series.battles))
        ),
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
    outcomes_of(&team_names(teams), odds)
}

/// [`outcomes_table`] under any rules, given the teams' names.
pub fn outcomes_of(teams: &[String; 2], odds: &PartyOdds) -> Table {
    let wins = Side::BOTH.map(|side| vec![format!("{} wins", teams[side]), percent(odds.win(side))]);
    let others = other_outcomes(odds).into_iter().map(|(name, chance)| vec![name.to_owned(), percent(chance)]);
    Table::new(method(&teams[Side::First], odds), &["Outcome", "Chance"], wins.into_iter().chain(others))
}

/// What a match-up's battles showed, under any rules. Each list is by side, then by character.
pub struct Findings<'a> {
    pub details: &'a Details,
    pub teams: [String; 2],
    pub own_names: [Vec<String>; 2],
    pub plans: [Plan; 2],
    /// What `hits` counts.
    pub kind_of_hits: &'static str,
    /// To knock out each enemy.
    pub hits: [Vec<Vec<Option<u32>>>; 2],
    pub uses: [Vec<Uses>; 2],
}

/// Each thing that a character can do, with the share of its turns that went on it.
type Uses = Vec<(String, Option<f64>)>;

impl<'a> Findings<'a> {
    pub fn new(teams: &[Team; 2], matchup: &Matchup, details: &'a Details) -> Self {
        let start = matchup.start();
        let hits =
            |actor: Slot| start.living(actor.side.other()).map(|it| hits_to_knock_out(matchup, actor, it)).collect();
        let uses = |slot: Slot| {
            let deeds = deeds(&teams[slot.side].characters[slot.index]).into_iter();
            deeds.map(|(deed, name)| (name.to_owned(), details.usage(slot, deed))).collect()
        };
        Self {
            details,
            teams: team_names(teams),
            own_names: teams.each_ref().map(|team| team.characters.iter().map(|it| it.name.to_string()).collect()),
            plans: Side::BOTH.map(|side| details.plan(matchup, side)),
            kind_of_hits: "Plain hits",
            hits: Side::BOTH.map(|side| start.living(side).map(hits).collect()),
            uses: Side::BOTH.map(|side| start.living(side).map(uses).collect()),
        }
    }

    pub fn slots(&self, side: Side) -> impl Iterator<Item = Slot> + use<> {
        (0..self.own_names[side].len()).map(move |index| Slot { side, index })
    }

    /// With namesakes told apart.
    pub fn names(&self) -> [Vec<String>; 2] {
        told_apart(&self.own_names.each_ref().map(|names| names.iter().map(String::as_str).collect()))
    }

    pub fn plan(&self, side: Side) -> String {
        plan(&self.plans[side], side, &self.names())
    }

    /// The plans, hits to knock out, usage and falls.
    pub fn tables(&self) -> Vec<Table> {
        let (names, details, everyone) =
            (self.names(), self.details, || Side::BOTH.into_iter().flat_map(|side| self.slots(side)));
        let plan_of = |side: Side| vec![format!("{}: {}", self.teams[side], self.plan(side))];
        let hits_by = |side: Side| {
            let row = |actor: Slot| {
                [names[actor].clone()].into_iter().chain(self.hits[actor].iter().copied().map(hits)).collect()
            };
            let headings: Vec<_> =
                ["Attacker"].into_iter().chain(names[side.other()].iter().map(String::as_str)).collect();
            let title = format!("{} that {} needs to knock out", self.kind_of_hits, self.teams[side]);
            Table::new(title, &headings, self.slots(side).map(row))
        };
        let uses = |slot: Slot| {
            let row = |(name, share): &(String, _)| vec![format!("{}: {name}", names[slot]), usage(*share)];
            self.uses[slot].iter().map(row).collect::<Vec<_>>()
        };
        let fate =
            |slot: Slot| vec![names[slot].clone(), percent(details.falls(slot)), format!("{:.1}", details.dealt(slot))];
        vec![
            Table::new(format!("Plans ({})", usual_length(details)), &[], Side::BOTH.map(plan_of)),
            hits_by(Side::First),
            hits_by(Side::Second),
            Table::new("What gets used", &["Action", "Share of turns"], everyone().flat_map(uses)),
            Table::new("Who falls", &["Character", "Falls", "Damage a battle"], everyone().map(fate)),
        ]
    }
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
    let offers = remedies.iter().map(|it| (adjustments(&it.adjustments, &teams[Side::First], &it.team), it.odds));
    offers_table(&team_names(teams), Side::First, target, offers)
}

/// [`remedies_table`] under any rules, for changes to either side. Each change is in words.
pub fn offers_table(
    teams: &[String; 2],
    side: Side,
    target: f64,
    offers: impl Iterator<Item = (String, PartyOdds)>,
) -> Table {
    let row = |(change, odds): (String, PartyOdds)| {
        vec![
            with_warning(change, &odds),
            percent(odds.series.score(Side::First)),
            accuracy(odds.series.margin(), odds.range),
        ]
    };
    let ([first, second], target) = (teams, (target * 1e4).round() / 100.0);
    let title = match side {
        Side::First => format!("Changes to {first} for {target}% against {second}, a draw counting as half"),
        Side::Second => format!("Changes to {second} that give {first} {target}%, a draw counting as half"),
    };
    Table::new(title, &["Change", "Chance", "Margin"], offers.map(row))
}

/// Each team's mean before and after, and what was changed.
pub fn evened_table(original: &Fixtures, evened: &EvenedLeague) -> Table {
    evened_table_with(evened, |place| {
        adjustments(&evened.adjustments[place], &original.teams[place], &evened.fixtures.teams[place])
    })
}

/// [`evened_table`] under any rules. `change` puts the change to one team in words.
pub fn evened_table_with<T: Scalable>(evened: &EvenedLeague<T>, change: impl Fn(usize) -> String) -> Table {
    let (before, after) = (evened.before.totals(), evened.after.totals());
    let row = |(place, team): (usize, &T)| {
        vec![team.name().to_string(), percent(before[place]), percent(after[place]), change(place)]
    };
    Table::new(
        evenness(evened),
        &["Team", "Before", "After", "Change"],
        evened.fixtures.teams.iter().enumerate().map(row),
    )
}

/// Whether evening out worked, in a sentence.
pub fn evenness<T: Scalable>(evened: &EvenedLeague<T>) -> &'static str {
    match (evened.is_even(), evened.adjustments.iter().all(Vec::is_empty)) {
        (true, true) => "Every team's mean is already between 45% and 55%.",
        (true, false) => "These changes bring every team's mean to between 45% and 55%.",
        _ if T::HAS_DODGE => {
            "Health, damage and dodge could not bring every mean to between 45% and 55%. This came nearest."
        }
        _ => "Health could not bring every mean to between 45% and 55%. This came nearest.",
    }
}

/// Each character's damage and survival over a league.
pub fn careers_table<T: Entrant>(fixtures: &Fixtures<T>, league: &League) -> Table {
    let rows = fixtures.teams.iter().enumerate().flat_map(|(place, team)| {
        (0..team.members().len()).filter_map(move |index| {
            let (damage, survival) = league.career(place, index)?;
            Some(vec![format!("{}: {}", team.name(), name_in(team, index)), format!("{damage:.1}"), percent(survival)])
        })
    });
    Table::new("Characters, against the other teams", &["Character", "Damage a battle", "Survives"], rows)
}
