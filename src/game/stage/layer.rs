//! What is in front of what, as z among the stage's children.

pub const BACKDROP: f32 = 0.0;
pub const CROWD: f32 = 1.0;
pub const PARAPET: f32 = 2.0;
pub const TORCHES: f32 = 3.0;
/// The rings round the feet of an actor and a target.
pub const GROUND_MARKS: f32 = 5.0;
/// Puppets take a whole number each, from here up.
pub const PUPPETS: f32 = 10.0;
pub const DUST: f32 = 60.0;
/// Bars, plates and trays.
pub const HUD: f32 = 70.0;
pub const EFFECTS: f32 = 80.0;
pub const WORDS: f32 = 85.0;
pub const CONFETTI: f32 = 90.0;
pub const BANNER: f32 = 95.0;

/// Puts a child just in front of its parent or a sibling.
pub const ABOVE: f32 = 0.1;
