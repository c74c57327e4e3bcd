//! The measures that every arena shares.

use crate::rules::Scenery;

/// An arena's size, and the level at which its wall meets the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArenaShape {
    pub scenery: Scenery,
    pub width: u32,
    pub height: u32,
    pub horizon: u32,
}

impl ArenaShape {
    const WALL_HEIGHT: f32 = 128.0;

    /// The level of the top of the colosseum's wall, where the crowd stands.
    pub fn parapet(self) -> f32 {
        self.horizon as f32 - Self::WALL_HEIGHT
    }

    /// From one pillar to the next.
    pub(super) fn bay(self) -> f32 {
        if self.scenery == Scenery::Colosseum { 104.0 } else { 232.0 }
    }

    /// The centres of the pillars, each of which carries a torch.
    pub fn pillars(self) -> impl Iterator<Item = f32> {
        // Wide bays leave the middle free of a pillar, for what is written there.
        let shift = if self.scenery == Scenery::Colosseum { 0.0 } else { 0.5 };
        let (middle, bay) = (self.width as f32 / 2.0, self.bay());
        let each_way = (middle / bay + shift).ceil() as i32;
        (-each_way..=each_way).map(move |index| middle + (index as f32 + shift) * bay)
    }

    /// The level of the torches' tips.
    pub fn torch_level(self) -> f32 {
        self.parapet() + 58.0
    }
}
