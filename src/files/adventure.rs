//! A run of the Adventure as it is saved: its edition, its seed and every decision, which play it again.

use serde::{Deserialize, Serialize};

use super::built_in;
use crate::rules::gauntlet::Difficulty;
use crate::rules::gauntlet::adventure::{HEROES, Run, Setup, Step};
use crate::rules::party::Slot;
use crate::rules::rulebook::{Order, PackedSlot};
use crate::rules::{Seed, Side};

#[derive(Serialize, Deserialize)]
pub struct SavedAdventure {
    edition: u32,
    seed: Seed,
    difficulty: Difficulty,
    heroes: [String; HEROES],
    steps: Vec<SavedStep>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    Go(usize),
    Take(usize),
    Leave,
    Round(Vec<SavedOrder>),
    GiveUp,
}

#[derive(Serialize, Deserialize)]
struct SavedOrder {
    hero: usize,
    /// A place among the hero's skills, which the potions follow.
    skill: u8,
    target: Option<Slot>,
}

impl From<&Run> for SavedAdventure {
    fn from(run: &Run) -> Self {
        let order = |&(actor, Order { skill, target }): &(PackedSlot, Order)| SavedOrder {
            hero: actor.index(),
            skill,
            target: target.map(Slot::from),
        };
        let step = |step: &Step| match step {
            &Step::Go(lane) => SavedStep::Go(lane),
            &Step::Take(place) => SavedStep::Take(place),
            Step::Leave => SavedStep::Leave,
            Step::Round(orders) => SavedStep::Round(orders.iter().map(order).collect()),
            Step::GiveUp => SavedStep::GiveUp,
        };
        let Setup { seed, difficulty, heroes } = run.setup;
        let heroes = heroes.map(|hero| run.content.heroes[hero].name.clone());
        Self { edition: run.content.edition, seed, difficulty, heroes, steps: run.steps().iter().map(step).collect() }
    }
}

impl SavedStep {
    /// `None` if it names a place that no line-up has.
    fn checked(self) -> Option<Step> {
        let packed = |side, index| (index < PackedSlot::PER_SIDE).then(|| PackedSlot::new(side, index));
        let order = |SavedOrder { hero, skill, target }| {
            let target = target.map_or(Some(None), |it: Slot| packed(it.side, it.index).map(Some))?;
            Some((packed(Side::First, hero)?, Order { skill, target }))
        };
        Some(match self {
            Self::Go(lane) => Step::Go(lane),
            Self::Take(place) => Step::Take(place),
            Self::Leave => Step::Leave,
            Self::Round(orders) => Step::Round(orders.into_iter().map(order).collect::<Option<_>>()?),
            Self::GiveUp => Step::GiveUp,
        })
    }
}

impl TryFrom<SavedAdventure> for Run {
    type Error = String;

    fn try_from(SavedAdventure { edition, seed, difficulty, heroes, steps }: SavedAdventure) -> Result<Self, String> {
        let content = built_in::adventure_of(edition).ok_or_else(|| {
            format!(
                "its run is of edition {edition}, and this Ironroll has the Adventure up to edition {}",
                built_in::adventure().edition
            )
        })?;
        let mut places = [0; HEROES];
        for (index, name) in heroes.iter().enumerate() {
            let place =
                content.heroes.iter().position(|hero| hero.name == *name).filter(|_| !heroes[..index].contains(name));
            places[index] = place.ok_or_else(|| format!("{name:?} is not a hero, or is in the company twice"))?;
        }
        let mut run = Self::new(content, Setup { seed, difficulty, heroes: places });
        for (step, number) in steps.into_iter().zip(1..) {
            if !step.checked().is_some_and(|step| run.step(step)) {
                return Err(format!("step {number} of its run cannot be taken"));
            }
        }
        Ok(run)
    }
}
