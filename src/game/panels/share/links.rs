//! What each tab has to share.

use crate::files::replay::Replay;
use crate::files::share::Share;
use crate::game::battle::duel::Dice;
use crate::game::battle::party::{PartySetup, Players};
use crate::game::battle::{InView, Playback, Records};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::parse_seed;
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::Rules;
use crate::game::modes::gauntlet::Gauntlet;
use crate::game::modes::tournament::LatestTournament;
use crate::game::panels::lab::Subject;
use crate::game::panels::prelude::*;
use crate::game::screen::Screen;

#[derive(Clone, Copy)]
pub enum Link {
    /// The one on the stage.
    Battle,
    /// Those in the Duel tab's form.
    Fighters,
    /// Those picked in the Party tab.
    Teams,
    Rulebook,
    Bracket,
    Run,
}

type OnStage<'a> = (Entity, &'a Playback, Option<&'a Players>);

#[derive(SystemParam)]
pub struct Shareable<'w, 's> {
    screen: Res<'w, State<Screen>>,
    lab_subject: Res<'w, State<Subject>>,
    battles: Query<'w, 's, OnStage<'static>, With<InView>>,
    records: Records<'w, 's>,
    duel: Res<'w, DuelForm>,
    party: Res<'w, PartyForm>,
    rules: Res<'w, Rules>,
    gauntlet: Res<'w, Gauntlet>,
    tournament: Res<'w, LatestTournament>,
}

impl Shareable<'_, '_> {
    pub fn links(&self) -> Vec<Link> {
        let all: &[_] = match (**self.screen, **self.lab_subject) {
            (Screen::Duel, _) | (Screen::Lab, Subject::Duel) => &[Link::Battle, Link::Fighters],
            (Screen::Party, _) | (Screen::Lab, Subject::Party) => &[Link::Battle, Link::Teams, Link::Rulebook],
            (Screen::Gauntlet, _) => &[Link::Run, Link::Battle],
            (Screen::Tournament, _) => &[Link::Bracket, Link::Battle],
            (Screen::Roster, _) => &[],
        };
        let is_there = |link: &Link| match link {
            Link::Battle => !self.battles.is_empty(),
            Link::Fighters => true,
            Link::Teams => self.battles.is_empty(),
            Link::Rulebook => self.rules.0.is_some(),
            Link::Bracket => self.tournament.is_some(),
            Link::Run => self.gauntlet.run.is_some() || self.gauntlet.adventure.is_some(),
        };
        all.iter().copied().filter(is_there).collect()
    }

    /// Completes "Copy a link to…".
    pub fn name(&self, link: Link) -> &'static str {
        let is_under_way = self.battles.iter().any(|(_, playback, players)| players.is_some() && !playback.has_ended());
        match link {
            Link::Battle if is_under_way => "this battle so far",
            Link::Battle => "this replay",
            Link::Fighters if self.duel.shows_rows() => "this encounter",
            Link::Fighters if self.battles.is_empty() => "this duel",
            Link::Fighters => "the duel in the form",
            Link::Teams => "a battle of these teams",
            Link::Rulebook => "this rulebook",
            Link::Bracket => "this bracket",
            Link::Run => "this run",
        }
    }

    /// What the link holds, or what is wrong with the form.
    pub fn share(&self, link: Link) -> Result<Share, String> {
        const GONE: &str = "it is no longer there";
        Ok(match link {
            Link::Battle => {
                let (battle, playback, players) = self.battles.iter().next().ok_or(GONE)?;
                let players = players.filter(|_| !playback.has_ended()).map(|it| it.sides.map(Into::into));
                match self.records.replay(battle).ok_or(GONE)? {
                    Replay::Melee(melee) => Share::of_melee(&melee),
                    party => Share::Battle(Box::new(party), players),
                }
            }
            Link::Fighters => {
                let setup = self.duel.setup().map_err(|error| error.to_string())?;
                let is_typed = !self.duel.seed.trim().is_empty();
                let seed = if let Dice::Seeded(seed) = setup.dice { is_typed.then_some(seed) } else { None };
                Share::Encounter(setup.encounter, seed)
            }
            Link::Teams => {
                let PartySetup { battle, players, .. } = self.teams()?;
                Share::Battle(Box::new(battle.into()), players.map(|players| players.map(Into::into)))
            }
            Link::Rulebook => {
                let open = self.rules.0.as_ref().ok_or(GONE)?;
                Share::Rulebook(open.text().to_string(), open.sides())
            }
            Link::Bracket => Share::Tournament(Box::new(self.tournament.0.clone().ok_or(GONE)?)),
            Link::Run => Share::of_run(&self.gauntlet),
        })
    }

    fn teams(&self) -> Result<PartySetup, String> {
        let Some(open) = &self.rules.0 else { return self.party.setup().map_err(|error| error.to_string()) };
        let (players, seed) = (
            Side::BOTH.map(|side| open.player(side)),
            parse_seed(&self.party.seed).map_err(|error| error.to_string())?,
        );
        PartySetup::under_rulebook(&open.selection()?, players, seed).map_err(|error| error.to_string())
    }
}
