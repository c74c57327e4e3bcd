//! The stage: what a battle looks like, as hierarchies of ordinary sprite entities.
//!
//! ```text
//! Stage ─┬─ Arena ─┬─ Backdrop, Crowd, Torch
//!        │         └─ Puppet ── Body ── Torso ── Head, Arm ── Weapon
//!        ├─ HealthBar ── Trail, Fill, Number
//!        ├─ DiceTray ── Die, Die, …
//!        └─ effects, arithmetic and the banner
//! ```
//!
//! Entities are spawned when a line-up, a clip or the finale appears. Systems then set their
//! `Transform`, `Sprite` and `Visibility` from the playback position alone, never from the last frame.
//! That is why pausing, scrubbing and any speed need no code here.
//!
//! Lengths are stage units, with the origin in the middle of the stage's bottom edge and y upwards.

mod arena;
mod banner;
mod duel;
mod effects;
mod empty_arena;
mod health_bar;
mod image_cache;
mod layer;
mod motion;
mod party;
mod picture;
mod pose;
mod puppet;
mod root;
mod text_effects;
mod timed;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

pub use party::Hotspot;
pub use root::StageArea;

/// What the tests look for on the stage.
#[cfg(test)]
pub mod parts {
    pub use super::duel::dice::Die;
    pub use super::health_bar::{BarPart, HealthBar};
    pub use super::picture::Picture;
    pub use super::puppet::Puppet;
    pub use super::root::{FighterOf, Stage};
}

pub(super) fn plugin(app: &mut App) {
    use StageSystems::*;
    // After the panels, which decide how much room there is, and before Bevy gets ready to draw.
    let systems = (Clear, SpawnStage, FollowPlayback, SpawnClip, Direct, Animate, LoadPictures)
        .chain()
        .after(EguiPostUpdateSet::EndPass)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems);
    app.configure_sets(PostUpdate, systems)
        .add_plugins((root::plugin, picture::plugin, arena::plugin, puppet::plugin, health_bar::plugin))
        .add_plugins((effects::plugin, text_effects::plugin, banner::plugin, duel::plugin, party::plugin))
        .add_plugins(empty_arena::plugin);
}

/// The order of the stage's work, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StageSystems {
    /// A stage that no longer fits its room is despawned.
    Clear,
    /// A battle or a line-up that has no stage gets one.
    SpawnStage,
    /// Each stage takes on its battle's playback position.
    FollowPlayback,
    /// When another clip has come on stage, its dice, words and effects replace the last one's.
    SpawnClip,
    /// The duel and the party battle tell puppets, bars and the arena what is happening to them.
    Direct,
    /// Transforms, colours and visibility are set.
    Animate,
    /// Sprites get their images.
    LoadPictures,
}
