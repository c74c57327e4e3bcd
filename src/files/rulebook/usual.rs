//! The usual ways to work out damage, which are offered ready-made.

use std::sync::LazyLock;

use serde::Deserialize;

/// A rulebook's `attack` formula. It may read `power`, `b.def`, `b.ac` and `a.to_hit`.
#[derive(Debug, Deserialize)]
pub struct UsualFormula {
    pub name: String,
    /// Its arithmetic in a line, with `{power}`, `{def}`, `{ac}` and `{to_hit}` for the numbers.
    pub summary: String,
    pub text: String,
}

impl UsualFormula {
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            formulas: Vec<UsualFormula>,
        }
        static FILE: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../assets/usual-formulas.toml")).expect("the usual formulas are valid")
        });
        &FILE.formulas
    }
}
