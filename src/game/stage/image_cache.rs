//! Art that has been rasterised, kept for as long as it is likely to be wanted.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::game::art::{Art, raster};

/// An image of some art.
#[derive(Clone)]
pub struct Rasterised {
    pub image: Handle<Image>,
    /// In pixels.
    pub size: Vec2,
    /// Where the art's origin is, in pixels from the image's top left.
    pub origin: Vec2,
}

struct Cached {
    /// `None` for art with nothing to see.
    rasterised: Option<Rasterised>,
    last_used: u64,
}

/// Images by their art and the bits of their pixels to a unit. Sprites keep alive those that they are using.
#[derive(Resource, Default)]
pub struct ImageCache {
    images: HashMap<(Art, u32), Cached>,
    lookups: u64,
}

impl ImageCache {
    /// Past this many images, the half unused for longest is dropped.
    const CAPACITY: usize = 600;

    pub fn clear(&mut self) {
        self.images.clear();
    }

    pub fn get(&mut self, art: &Art, pixels_per_unit: f32, assets: &mut Assets<Image>) -> Option<Rasterised> {
        if self.images.len() > Self::CAPACITY {
            let mut ages: Vec<_> = self.images.values().map(|cached| cached.last_used).collect();
            let (_, &mut median, _) = ages.select_nth_unstable(Self::CAPACITY / 2);
            self.images.retain(|_, cached| cached.last_used >= median);
        }
        self.lookups += 1;
        let cached = self
            .images
            .entry((art.clone(), pixels_per_unit.to_bits()))
            .or_insert_with(|| Cached { rasterised: rasterise(art, pixels_per_unit, assets), last_used: 0 });
        cached.last_used = self.lookups;
        cached.rasterised.clone()
    }
}

fn rasterise(art: &Art, pixels_per_unit: f32, assets: &mut Assets<Image>) -> Option<Rasterised> {
    let bitmap = raster::art(art, pixels_per_unit)?;
    let extent = Extent3d { width: bitmap.size.x, height: bitmap.size.y, depth_or_array_layers: 1 };
    let mut image = Image::new(
        extent,
        TextureDimension::D2,
        bitmap.rgba,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    // Art that is never turned or stretched lies on whole pixels, and filtering it would only cost time.
    let is_rigid = matches!(art, Art::Arena(_) | Art::Crowd { .. } | Art::Plate { .. });
    image.sampler = if is_rigid { ImageSampler::nearest() } else { ImageSampler::linear() };
    Some(Rasterised { image: assets.add(image), size: bitmap.size.as_vec2(), origin: -bitmap.corner.as_vec2() })
}
