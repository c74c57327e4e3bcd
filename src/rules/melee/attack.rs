//! What a fighter rolls and adds, and how that is written: `5`, `4d6+15` or `mr`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::rules::fighter_stats::AttackDice;
use crate::rules::{InputError, Stat};

/// A number that is added to a fighter's dice however wounded it is, from −999 to 9,999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32")]
pub struct FixedAdds(i32);

impl FixedAdds {
    pub(crate) const MIN: i32 = -999;
    pub(crate) const MAX: i32 = 9_999;

    /// Checks `value` against the range.
    pub fn new(value: i32) -> Result<Self, InputError> {
        if (Self::MIN..=Self::MAX).contains(&value) { Ok(Self(value)) } else { Err(Self::refusal(&value.to_string())) }
    }

    /// The number itself.
    pub fn get(self) -> i32 {
        self.0
    }

    fn refusal(value: &str) -> InputError {
        InputError::new("Adds", "a whole number from -999 to 9,999", value)
    }
}

impl TryFrom<i32> for FixedAdds {
    type Error = InputError;

    fn try_from(value: i32) -> Result<Self, InputError> {
        Self::new(value)
    }
}

impl FromStr for FixedAdds {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = text.trim().replace('−', "-").parse().ok();
        number.and_then(|number| Self::new(number).ok()).ok_or_else(|| Self::refusal(text.trim()))
    }
}

/// What is added to a fighter's dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Component))]
#[non_exhaustive]
pub enum Adds {
    /// Half the current CR, rounded down.
    Plain,
    /// The same however wounded.
    Fixed(FixedAdds),
    /// Half the current CR, rounded up.
    Monster,
}

/// A fighter's dice as they are written. Parses from `5`, `5d6`, `4d6+15`, `4d6-2`, `1d6+4+2d6` or `mr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attack {
    /// These dice, and half the current CR.
    Plain(AttackDice),
    /// These dice, and these adds.
    Fixed(AttackDice, FixedAdds),
    /// The CR is a monster rating, which gives both dice and adds.
    Monster,
}

impl FromStr for Attack {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let refuse = |allowed: &str| InputError::new("Attack dice", allowed, text.trim());
        let written = text.trim().to_lowercase().replace(['−', '–'], "-");
        let signs = written.match_indices(['+', '-']).map(|(at, _)| at).filter(|&at| at > 0);
        let bounds: Vec<_> = [0].into_iter().chain(signs).chain([written.len()]).collect();
        let terms: Vec<_> = bounds.windows(2).map(|ends| written[ends[0]..ends[1]].trim()).collect();
        let is_number = |text: &str| text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let malformed = || refuse("a number from 1 to 999, dice and adds as in 4d6+15, or mr for a monster");

        let (mut dice, mut adds, mut follows_adds) = (0_u32, None::<i32>, false);
        for (place, &term) in terms.iter().enumerate() {
            let size = term.strip_prefix(['+', '-']).unwrap_or(term).trim();
            let count = match size.split_once('d').filter(|&(count, sides)| is_number(count) && is_number(sides)) {
                None if term == "mr" && terms.len() == 1 => return Ok(Self::Monster),
                None if size == "mr" => return Err(refuse("mr alone, since a monster's adds come from its rating")),
                Some(_) if term.starts_with('-') => return Err(refuse("dice that are added, as in 2d6+1d6-3")),
                Some(("", "6")) => "1",
                Some((count, sides)) if matches!(sides.trim(), "6" | "") && !count.is_empty() => count,
                Some(_) => return Err(refuse("six-sided, as in 5, 5d6 or 4d6+15")),
                None if place == 0 && term.contains(char::is_alphabetic) => return Err(malformed()),
                // `3-5` is more likely a range than three dice less five.
                None if place == 0 && !written.contains('d') => match terms.get(1) {
                    Some(next) if next.starts_with('-') => return Err(malformed()),
                    _ => term,
                },
                // As `5+20` is five dice and 20, the 5 of `5+20+1d6` could be either.
                None if follows_adds => return Err(refuse("written without two plain numbers running, as in 4d6+15")),
                None => {
                    let more = term.replace(' ', "").parse::<FixedAdds>()?.get();
                    (adds, follows_adds) = (Some(more.saturating_add(adds.unwrap_or(0))), true);
                    continue;
                }
            };
            (dice, follows_adds) = (dice.saturating_add(count.parse::<AttackDice>()?.get()), false);
        }
        let dice = AttackDice::new(dice)?;
        Ok(adds.map(FixedAdds::new).transpose()?.map_or(Self::Plain(dice), |adds| Self::Fixed(dice, adds)))
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(dice) => dice.fmt(f),
            Self::Fixed(dice, adds) => write!(f, "{dice}d6{:+}", adds.get()),
            Self::Monster => f.write_str("mr"),
        }
    }
}
