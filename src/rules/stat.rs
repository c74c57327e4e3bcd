//! Whole-number stats that cannot be built out of range.

use super::{InputError, grouped};

/// A whole-number stat with a fixed range.
pub trait Stat: Copy {
    /// What people call the stat.
    const LABEL: &'static str;
    /// The lowest value that can be entered.
    const MIN: u32;
    /// The highest value that can be entered.
    const MAX: u32;

    /// Checks `value` against the range.
    fn new(value: u32) -> Result<Self, InputError>;

    /// The number itself.
    fn get(self) -> u32;
}

/// The stat that is nearest to `value`.
pub(super) fn clamped<S: Stat>(value: i64) -> S {
    S::new(value.clamp(S::MIN.into(), S::MAX.into()) as u32).expect("it is within the range")
}

pub(super) fn out_of_range<S: Stat>(value: &str) -> InputError {
    let allowed = format!("a whole number from {} to {}", grouped(S::MIN), grouped(S::MAX));
    InputError::new(S::LABEL, allowed, value)
}

/// Reads plain digits, or digits grouped the way our own messages print them.
pub(super) fn parse<S: Stat>(text: &str) -> Result<S, InputError> {
    let text = text.trim();
    match text.replace(',', "").parse::<u32>() {
        Ok(value) if !text.contains(',') || grouped(value) == text => S::new(value),
        _ => Err(out_of_range::<S>(text)),
    }
}

/// Declares a [`Stat`] that parses, prints, serialises and, in the window, is a Bevy component.
macro_rules! stat {
    ($(#[$doc:meta])* $name:ident, $label:literal, $min:literal..=$max:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "u32")]
        #[cfg_attr(feature = "gui", derive(bevy::prelude::Component))]
        pub struct $name(pub(crate) u32);

        impl $crate::rules::Stat for $name {
            const LABEL: &'static str = $label;
            const MIN: u32 = $min;
            const MAX: u32 = $max;

            fn new(value: u32) -> Result<Self, $crate::rules::InputError> {
                if (Self::MIN..=Self::MAX).contains(&value) {
                    Ok(Self(value))
                } else {
                    Err($crate::rules::stat::out_of_range::<Self>(&value.to_string()))
                }
            }

            fn get(self) -> u32 {
                self.0
            }
        }

        impl TryFrom<u32> for $name {
            type Error = $crate::rules::InputError;

            fn try_from(value: u32) -> Result<Self, Self::Error> {
                $crate::rules::Stat::new(value)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::rules::InputError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::rules::stat::parse(text)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
pub(super) use stat;
