//! What a match-up's battles showed, and what each stat is worth.

use super::{capitalised, levels};
use crate::analysis::Chance;
use crate::analysis::party::{
    Breakpoint, Details, Gain, KnockOut, KnockOuts, Plan, TeamStat, Worth, hits_to_knock_out,
};
use crate::report::chance::{self, percent};
use crate::report::html::{Chart, Part};
use crate::report::party::{names, team_names, told_apart};
use crate::report::{Table, count, rounds};
use crate::rules::party::{ActionKind, Character, Matchup, Slot, Team};
use crate::rules::{Side, Stat, grouped};

/// "usually 6 to 10 rounds".
pub fn usual_length(details: &Details) -> String {
    match details.usual_length() {
        [shortest, longest] if shortest == longest => format!("usually {}", rounds(longest as usize)),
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
            format!("; heal on {}% of healers' turns{whom}", chance::bare_percent(Chance::Uncertain(share)))
        }
    };
    format!("{attack}{healing}.")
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

/// Each thing that a character can do, with its name.
pub fn action_kinds(character: &Character) -> Vec<(ActionKind, &str)> {
    let attacks =
        character.attacks.iter().enumerate().map(|(index, attack)| (ActionKind::Attack(index), attack.name.as_str()));
    attacks.chain((character.healing.get() > 0).then_some((ActionKind::Heal, "Heal"))).collect()
}

/// The share of a character's turns in which it did something, or "never" or "always".
pub fn usage(share: Option<f64>) -> String {
    match share {
        None => "never".to_owned(),
        Some(1.0) => "always".to_owned(),
        Some(share) => percent(Chance::Uncertain(share)),
    }
}

/// A number of hits, or "never".
pub fn hits(hits: Option<u32>) -> String {
    hits.map_or("never".to_owned(), |hits| hits.to_string())
}

/// "within 4 hits 12.0%", and so on, for a few numbers of hits from an unlikely knock-out to a likely one.
pub fn knock_out_chances(knock_out: &KnockOut) -> Vec<String> {
    let mut hits: Vec<_> = [0.01, 0.25, 0.5, 0.75, 0.95].into_iter().filter_map(|it| knock_out.hits_for(it)).collect();
    hits.extend(knock_out.hits_for(0.95).is_none().then_some(KnockOut::MOST_HITS));
    hits.dedup();
    let words = |hits| format!("within {}: {}", count(hits, "hit", "hits"), percent(knock_out.within(hits)));
    hits.into_iter().map(words).collect()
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
            let action_kinds = action_kinds(&teams[slot.side].characters[slot.index]).into_iter();
            action_kinds.map(|(action_kind, name)| (name.to_owned(), details.usage(slot, action_kind))).collect()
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
        self.parts().into_iter().map(|part| part.table).collect()
    }

    /// The hits that give each attacker an even chance of a knock-out, and nine in ten.
    pub fn knock_out_table(&self, knock_outs: &KnockOuts) -> Table {
        let names = self.names();
        let everyone = Side::BOTH.into_iter().flat_map(|side| self.slots(side));
        let pairs = everyone.flat_map(|actor| self.slots(actor.side.other()).map(move |target| (actor, target)));
        let row = |(actor, target): (Slot, Slot)| {
            let knock_out = knock_outs[actor.side].get(actor.index)?.get(target.index)?.as_ref()?;
            let hits = [0.1, 0.5, 0.9].map(|chance| {
                knock_out.hits_for(chance).map_or(format!("over {}", KnockOut::MOST_HITS), |hits| hits.to_string())
            });
            Some([format!("{} on {}", names[actor], names[target])].into_iter().chain(hits).collect())
        };
        let title = "Hits for a knock-out, counting misses, crits and spread";
        Table::new(title, &["Best attack", "10% chance", "50%", "90%"], pairs.filter_map(row))
    }

    /// [`Self::tables`], with their charts.
    pub fn parts(&self) -> Vec<Part> {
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
        let shares = everyone().flat_map(|slot| self.uses[slot].iter().map(move |it| (slot.side, it.1.unwrap_or(0.0))));
        vec![
            Table::new(format!("Plans ({})", usual_length(details)), &[], Side::BOTH.map(plan_of)).into(),
            hits_by(Side::First).into(),
            hits_by(Side::Second).into(),
            Part::new(
                Table::new("What gets used", &["Action", "Share of turns"], everyone().flat_map(uses)),
                Chart::Bars(shares.collect()),
            ),
            Part::new(
                Table::new("Who falls", &["Character", "Falls", "Damage a battle"], everyone().map(fate)),
                Chart::Bars(everyone().map(|slot| (slot.side, details.falls(slot).share())).collect()),
            ),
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
