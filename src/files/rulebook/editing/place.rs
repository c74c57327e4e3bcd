//! Where a value is in a rulebook.

use std::fmt;

/// Whether two names are the same, whatever their letter case.
pub fn is_same(one: &str, other: &str) -> bool {
    one.trim().chars().flat_map(char::to_lowercase).eq(other.trim().chars().flat_map(char::to_lowercase))
}

#[derive(Clone, Debug)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Key(one), Self::Key(other)) => is_same(one, other),
            (Self::Index(one), Self::Index(other)) => one == other,
            _ => false,
        }
    }
}

/// The way from the top of the file to a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place(pub(super) Vec<Step>);

impl Place {
    pub fn top(key: &str) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: &str) -> Self {
        Self([&self.0[..], &[Step::Key(key.to_owned())]].concat())
    }

    pub fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }
}

/// "skills › Fire › cost › mp".
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, step) in self.0.iter().enumerate() {
            match step {
                Step::Key(key) => write!(f, "{}{key:.40}", if depth > 0 { " › " } else { "" })?,
                Step::Index(index) => write!(f, " {}", index + 1)?,
            }
        }
        Ok(())
    }
}
