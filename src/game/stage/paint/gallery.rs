//! Art that has been rasterised, kept for as long as it is in use.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::game::art::{Art, raster};

pub struct Picture {
    pub image: Handle<Image>,
    pub size: Vec2,
    /// Where its top left pixel is, counted from the art's origin.
    pub corner: Vec2,
}

struct Cached {
    picture: Option<Picture>,
    last_used: u64,
}

/// Art already rasterised for the stage's present size.
#[derive(Default)]
pub struct Gallery {
    pictures: HashMap<(Art, u32), Cached>,
    stage_size: Vec2,
    frame: u64,
}

impl Gallery {
    /// Past this many pictures, the half unused for longest is dropped.
    const CAPACITY: usize = 600;

    pub fn begin_frame(&mut self, stage_size: Vec2) {
        self.frame += 1;
        if self.stage_size != stage_size {
            self.stage_size = stage_size;
            self.pictures.clear();
        }
        if self.pictures.len() > Self::CAPACITY {
            let mut ages: Vec<_> = self.pictures.values().map(|cached| cached.last_used).collect();
            let (_, &mut median, _) = ages.select_nth_unstable(Self::CAPACITY / 2);
            self.pictures.retain(|_, cached| cached.last_used >= median);
        }
    }

    pub fn picture(&mut self, art: &Art, scale: f32, images: &mut Assets<Image>) -> Option<&Picture> {
        let cached = self.pictures.entry((art.clone(), scale.to_bits())).or_insert_with(|| {
            let picture = raster::art(art, scale).map(|bitmap| Picture {
                size: bitmap.size.as_vec2(),
                corner: bitmap.corner.as_vec2(),
                image: images.add(Image {
                    sampler: sampler(art),
                    ..Image::new(
                        Extent3d { width: bitmap.size.x, height: bitmap.size.y, depth_or_array_layers: 1 },
                        TextureDimension::D2,
                        bitmap.rgba,
                        TextureFormat::Rgba8UnormSrgb,
                        RenderAssetUsages::RENDER_WORLD,
                    )
                }),
            });
            Cached { picture, last_used: 0 }
        });
        cached.last_used = self.frame;
        cached.picture.as_ref()
    }
}

/// Art that is never turned or stretched lies on whole pixels, and filtering it would only cost time.
fn sampler(art: &Art) -> ImageSampler {
    let is_rigid = matches!(art, Art::Arena(_) | Art::Crowd { .. } | Art::Plate { .. });
    if is_rigid { ImageSampler::nearest() } else { ImageSampler::linear() }
}
