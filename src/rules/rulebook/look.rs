//! What a skill looks and sounds like. It has no effect on any battle.

/// How the window shows a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Slash,
    Stab,
    Claw,
    Bite,
    Smash,
    Arrow,
    Boulder,
    Paper,
    Fire,
    Ice,
    Lightning,
    Water,
    Wind,
    Earth,
    Poison,
    Light,
    Dark,
    Magic,
    Heal,
    Boost,
    Hex,
}

impl Look {
    /// Each, with the word for it in a rulebook.
    pub const WORDS: [(&str, Self); 21] = [
        ("slash", Self::Slash),
        ("stab", Self::Stab),
        ("claw", Self::Claw),
        ("bite", Self::Bite),
        ("smash", Self::Smash),
        ("arrow", Self::Arrow),
        ("boulder", Self::Boulder),
        ("paper", Self::Paper),
        ("fire", Self::Fire),
        ("ice", Self::Ice),
        ("lightning", Self::Lightning),
        ("water", Self::Water),
        ("wind", Self::Wind),
        ("earth", Self::Earth),
        ("poison", Self::Poison),
        ("light", Self::Light),
        ("dark", Self::Dark),
        ("magic", Self::Magic),
        ("heal", Self::Heal),
        ("boost", Self::Boost),
        ("hex", Self::Hex),
    ];
}
