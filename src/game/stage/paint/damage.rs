//! The parts of the stage that must be painted again.

use bevy::math::{Rect, UVec2, vec2};

const TILE: f32 = 8.0;

/// A set of small tiles over the stage, in physical pixels.
pub struct Damage {
    stage: Rect,
    size: UVec2,
    tiles: Vec<bool>,
}

impl Damage {
    pub fn new(stage: Rect) -> Self {
        let size = (stage.size() / TILE).ceil().as_uvec2();
        Self { stage, size, tiles: vec![false; size.element_product() as usize] }
    }

    /// The tiles under `rect`, a range for each row.
    fn rows(&self, rect: Rect) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let from = ((rect.min - self.stage.min) / TILE).floor().as_uvec2().min(self.size);
        let to = ((rect.max - self.stage.min) / TILE).ceil().as_uvec2().clamp(from, self.size);
        let width = self.size.x;
        (from.y..to.y).map(move |row| (row * width + from.x) as usize..(row * width + to.x) as usize)
    }

    pub fn add(&mut self, rect: Rect) {
        self.rows(rect).for_each(|row| self.tiles[row].fill(true));
    }

    pub fn touches(&self, rect: Rect) -> bool {
        self.rows(rect).any(|row| self.tiles[row].contains(&true))
    }

    /// The damage as rectangles that do not overlap.
    pub fn rects(&self) -> Vec<Rect> {
        let mut rects: Vec<Rect> = Vec::new();
        for (tiles, row) in self.tiles.chunks(self.size.x.max(1) as usize).zip(0_u16..) {
            let mut corner = self.stage.min + vec2(0.0, f32::from(row) * TILE);
            for run in tiles.chunk_by(PartialEq::eq) {
                let rect = Rect { min: corner, max: corner + vec2(run.len() as f32, 1.0) * TILE };
                corner.x = rect.max.x;
                let is_above =
                    |above: &&mut Rect| (above.min.x, above.max.x, above.max.y) == (rect.min.x, rect.max.x, rect.min.y);
                match rects.iter_mut().rfind(is_above) {
                    _ if !run[0] => {}
                    Some(above) => above.max.y = rect.max.y,
                    None => rects.push(rect),
                }
            }
        }
        rects.into_iter().map(|rect| rect.intersect(self.stage)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_damaged_pixel_of_the_stage_is_painted_exactly_once() {
        let stage = Rect::new(10.0, 20.0, 111.0, 95.0);
        let changes =
            [Rect::new(-5.0, 0.0, 30.0, 41.0), Rect::new(25.0, 33.0, 62.0, 60.0), Rect::new(100.0, 90.0, 500.0, 500.0)];
        let mut damage = Damage::new(stage);
        changes.into_iter().for_each(|rect| damage.add(rect));
        let rects = damage.rects();
        for pixel in (0..130_u8).flat_map(|x| (0..110_u8).map(move |y| vec2(f32::from(x), f32::from(y)) + 0.5)) {
            let times = rects.iter().filter(|rect| rect.contains(pixel)).count();
            let least = usize::from(stage.contains(pixel) && changes.iter().any(|rect| rect.contains(pixel)));
            assert!((least..=usize::from(stage.contains(pixel))).contains(&times), "{pixel} is painted {times} times");
        }
        assert!(!damage.touches(Rect::new(80.0, 22.0, 100.0, 50.0)));
    }
}
