//! Which page of the Lab is open.

use bevy::prelude::*;

use crate::files::sheet::Kind;

/// Asks for the Lab's verdict.
#[derive(Message)]
pub enum OpenInLab {
    /// They are in their battle's form.
    MatchUp(Kind),
    Everyone {
        kind: Kind,
        only_last_file: bool,
    },
}

/// The systems that lay out the Lab's pages, under its bar.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pages;

/// The kind of battle being studied.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Subject {
    #[default]
    Duel,
    Party,
}

impl Subject {
    pub fn has(self, page: LabPage) -> bool {
        self == Self::Party || !matches!(page, LabPage::Curve | LabPage::EvenOut)
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LabPage {
    #[default]
    MatchUp,
    Curve,
    Fair,
    Everyone,
    EvenOut,
}
