//! The record of a party battle, under Classic or a rulebook.

use bevy::prelude::*;

use crate::analysis::computer::Level;
use crate::analysis::next_orders::{OrdersFor, Position};
use crate::analysis::rulebook::StrikeOdds;
use crate::files::replay::Replay;
use crate::game::battle::OnScreen;
use crate::game::screen::Screen;
use crate::report::{self, Line, Verdict};
use crate::rules::party::{self, ActionKind};
use crate::rules::rulebook::{self, HEALTH, Middling, Order, Orders, PackedSlot, Rolled, State, Timeline, seeded};
use crate::rules::{Outcome, Scenery, Seed, Side};

/// A party battle as its own rules record it.
#[derive(Clone, Debug, PartialEq)]
pub enum PartyBattle {
    Classic(party::Battle),
    Rulebook(rulebook::Battle),
}

impl From<PartyBattle> for Replay {
    fn from(battle: PartyBattle) -> Self {
        match battle {
            PartyBattle::Classic(battle) => Self::Party(battle),
            PartyBattle::Rulebook(battle) => Self::Rulebook(battle),
        }
    }
}

impl PartyBattle {
    /// `None` for a dice fight.
    pub fn of(replay: Replay) -> Option<Self> {
        match replay {
            Replay::Party(battle) => Some(Self::Classic(battle)),
            Replay::Rulebook(battle) => Some(Self::Rulebook(battle)),
            Replay::Melee(_) => None,
        }
    }

    pub fn seed(&self) -> Option<Seed> {
        match self {
            Self::Classic(battle) => battle.seed,
            Self::Rulebook(battle) => battle.seed,
        }
    }

    /// How it has ended, or `None` if another round is due.
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Classic(battle) => battle.state().outcome(),
            Self::Rulebook(battle) => battle.outcome(),
        }
    }
}

/// The rounds played so far. Views read its [`Timeline`], in which each turn is one clip, whatever the rules.
#[derive(Component, Deref)]
#[require(OnScreen(Screen::Party), Scenery)]
pub struct PartyRecord {
    #[deref]
    timeline: Timeline,
    battle: PartyBattle,
    /// The characters' and the teams' names, with namesakes told apart.
    pub names: [Vec<String>; 2],
    pub team_names: [String; 2],
}

impl PartyRecord {
    pub fn new(battle: PartyBattle) -> Self {
        let timeline = match &battle {
            PartyBattle::Classic(battle) => Timeline::new(battle.general_matchup(), Middling),
            PartyBattle::Rulebook(battle) => Timeline::new(battle.matchup.clone(), Rolled(battle.start_rolls.iter())),
        };
        let (names, team_names) =
            (report::rulebook::names(&timeline.matchup), report::rulebook::team_names(&timeline.matchup));
        let mut record = Self { timeline, battle, names, team_names };
        record.extend(|_| {});
        record
    }

    /// Lets `fight` add rounds to the battle, and adds their turns to the timeline.
    pub(super) fn extend(&mut self, fight: impl FnOnce(&mut PartyBattle)) {
        fight(&mut self.battle);
        let known = self.timeline.rounds.len();
        match &self.battle {
            PartyBattle::Classic(battle) => {
                let matchup = battle.matchup();
                for round in &battle.rounds[known..] {
                    self.timeline.push(&matchup.general_orders(&round.orders), round.luck());
                }
            }
            PartyBattle::Rulebook(battle) => {
                for round in &battle.rounds[known..] {
                    self.timeline.push(&round.orders, Rolled(round.rolls.iter()));
                }
            }
        }
    }

    pub fn battle(&self) -> &PartyBattle {
        &self.battle
    }

    /// The battle in Classic's terms, unless it is under a rulebook.
    pub fn classic(&self) -> Option<&party::Battle> {
        if let PartyBattle::Classic(battle) = &self.battle { Some(battle) } else { None }
    }

    /// Classic's own account of the turn that a clip shows.
    pub fn classic_turn(&self, clip: usize) -> Option<&party::Turn> {
        let round = self.turns[clip].round();
        self.classic()?.rounds[round].turns.get(clip - self.rounds[round].turns.start)
    }

    /// The outcome, if the record stops here.
    pub fn outcome(&self) -> Outcome {
        self.state().outcome()
    }

    /// The room for everyone's orders in the next round.
    pub fn blank_orders(&self) -> Orders {
        seeded::blank_orders(&self.matchup, self.state(), self.battle.seed().unwrap_or(Seed(0)))
    }

    /// The question that gives a side's orders for the next round.
    pub fn orders_for(&self, side: Side, levels: [Level; 2]) -> OrdersFor {
        let position = match &self.battle {
            PartyBattle::Classic(battle) => Position::Classic(battle.matchup(), battle.state()),
            PartyBattle::Rulebook(battle) => Position::Rulebook(battle.matchup.selection(), battle.state.clone()),
        };
        OrdersFor { position, side, levels, seed: self.battle.seed().unwrap_or(Seed(0)) }
    }

    /// The one with the most max health on the second side.
    pub fn boss(&self) -> Option<PackedSlot> {
        let health = |slot| self.matchup.ceiling(self.state_after(0), slot, HEALTH);
        self.matchup.everyone.on(Side::Second).max_by(|&one, &other| health(one).total_cmp(&health(other)))
    }

    /// Whether the rulebook has a team of this side's name play by script.
    pub fn is_scripted(&self, side: Side) -> bool {
        let book = &self.matchup.book;
        book.team_names.find(self.matchup.teams[side].name().as_str()).is_some_and(|it| book.teams[it].plays_by_script)
    }

    /// The odds of one strike.
    pub fn forecast(&self, state: &State, actor: PackedSlot, skill: u8, target: PackedSlot) -> StrikeOdds {
        let blow = self.classic().map(party::Battle::matchup).and_then(|matchup| {
            let action = matchup.action(actor.into(), Order { skill, target: Some(target) })?;
            let ActionKind::Attack(attack) = action.action_kind else { return None };
            Some(matchup.blow(actor.into(), attack, target.into()))
        });
        let chosen = &self.matchup.moves(actor)[usize::from(skill)];
        blow.map_or_else(|| StrikeOdds::at(&self.matchup, state, chosen, target), StrikeOdds::of_blow)
    }

    /// The log of the turn that a clip shows.
    pub fn lines(&self, clip: usize) -> Vec<Line> {
        match self.classic().zip(self.classic_turn(clip)) {
            Some((battle, turn)) => report::party::turn(battle, turn, &self.names),
            None => {
                let log = report::rulebook::Log::new(&self.matchup);
                self.turns[clip].happenings.iter().flat_map(|happening| log.lines(happening)).collect()
            }
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.battle {
            PartyBattle::Classic(battle) => report::party::verdict(battle),
            PartyBattle::Rulebook(battle) => report::rulebook::verdict(battle),
        }
    }

    /// One sentence on why it was won, if it was.
    pub fn why_won(&self) -> Option<String> {
        let each_round = if self.classic().is_some() { "Exhaustion" } else { "The loss at the end of each round" };
        report::rulebook::why_won(self, &self.names, self.outcome().winner()?, each_round)
    }
}
