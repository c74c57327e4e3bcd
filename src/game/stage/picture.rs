//! Sprites whose images are SVG art, rasterised at the window's true pixel size.

use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_egui::egui::Color32;

use super::StageSystems;
use super::image_cache::ImageCache;
use super::root::{StageArea, Stages};
use crate::game::art::Art;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ImageCache>()
        .add_systems(PostUpdate, forget_images.run_if(resource_changed::<StageArea>).in_set(StageSystems::Clear))
        .add_systems(PostUpdate, load_pictures.in_set(StageSystems::LoadPictures))
        .add_systems(
            PostUpdate,
            snap_to_pixels.after(TransformSystems::Propagate).before(VisibilitySystems::CalculateBounds),
        );
}

/// What a [`Sprite`] shows. Its image, size and anchor follow from this; its colour is set directly.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Sprite, ArtOrigin)]
pub struct Picture {
    pub art: Art,
    /// The size at which the art is sharp. `Transform::scale` is for passing changes on top of that.
    pub size: f32,
    /// The span of its width that is shown, from 0 to 1.
    pub crop: [f32; 2],
}

impl Picture {
    pub const WHOLE: [f32; 2] = [0.0, 1.0];

    /// Shows other art, touching nothing if it is the same.
    pub fn set_art(picture: &mut Mut<Self>, art: impl Into<Art>) {
        picture.reborrow().map_unchanged(|picture| &mut picture.art).set_if_neq(art.into());
    }

    pub fn set_crop(picture: &mut Mut<Self>, crop: [f32; 2]) {
        picture.reborrow().map_unchanged(|picture| &mut picture.crop).set_if_neq(crop);
    }
}

/// The anchor that puts the art's origin exactly on its entity.
#[derive(Component, Default)]
struct ArtOrigin(Vec2);

/// A picture at its place, ready to spawn.
#[derive(Bundle)]
pub struct PlacedPicture {
    picture: Picture,
    sprite: Sprite,
    transform: Transform,
}

/// Art with its origin at `position`.
pub fn picture(art: impl Into<Art>, position: Vec2, layer: f32) -> PlacedPicture {
    PlacedPicture {
        picture: Picture { art: art.into(), size: 1.0, crop: Picture::WHOLE },
        sprite: default(),
        transform: Transform::from_translation(position.extend(layer)),
    }
}

/// A rounded rectangle.
pub fn plate(rect: Rect, radius: u32, color: Color32, layer: f32) -> PlacedPicture {
    let size = rect.size().round().as_uvec2();
    let top_left = vec2(rect.min.x, rect.max.y);
    picture(Art::Plate { width: size.x, height: size.y, radius }, top_left, layer).tinted(color)
}

impl PlacedPicture {
    pub fn sized(mut self, size: f32) -> Self {
        self.picture.size = size;
        self
    }

    pub fn tinted(mut self, color: Color32) -> Self {
        self.sprite.color = tint(color).with_alpha(self.sprite.color.alpha());
        self
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.sprite.color.set_alpha(opacity);
        self
    }

    pub fn position(&self) -> Vec2 {
        self.transform.translation.truncate()
    }
}

/// One of the palette's colours, for a sprite.
pub fn tint(color: Color32) -> Color {
    Color::srgb_u8(color.r(), color.g(), color.b())
}

/// The visibility of something that is there only at times.
pub fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}

fn forget_images(mut cache: ResMut<ImageCache>) {
    cache.clear();
}

#[derive(QueryData)]
#[query_data(mutable)]
struct PictureSprite {
    entity: Entity,
    picture: &'static Picture,
    visibility: &'static Visibility,
    sprite: &'static mut Sprite,
    anchor: &'static mut Anchor,
    origin: &'static mut ArtOrigin,
}

/// A hidden picture is not rasterised until it is shown, which spreads a round's work over its frames.
type NewOrShown = Or<(Changed<Picture>, Changed<Visibility>)>;

fn load_pictures(
    mut pictures: Query<PictureSprite, NewOrShown>,
    stages: Stages,
    mut cache: ResMut<ImageCache>,
    mut assets: ResMut<Assets<Image>>,
) {
    for mut item in pictures.iter_mut().filter(|item| item.visibility != Visibility::Hidden) {
        let Some(stage) = stages.stage_of(item.entity) else { continue };
        let Picture { art, size, crop: [left, right] } = item.picture;
        let Some(rasterised) = cache.get(art, stage.pixels_per_unit() * size, &mut assets).filter(|_| left < right)
        else {
            item.sprite.custom_size = Some(Vec2::ZERO);
            continue;
        };
        let shown = Rect::new(left * rasterised.size.x, 0.0, right * rasterised.size.x, rasterised.size.y);
        item.sprite.image = rasterised.image;
        item.sprite.rect = Some(shown);
        item.sprite.custom_size = Some(shown.size() / stage.pixels_per_unit());
        // An anchor runs from -0.5 to 0.5 with y upwards, and an image's rows run downwards.
        item.origin.0 = (rasterised.origin - shown.center()) / shown.size() * vec2(1.0, -1.0);
        item.anchor.0 = item.origin.0;
    }
}

type MovedOrLoaded = Or<(Changed<GlobalTransform>, Changed<ArtOrigin>)>;

/// Text and edges are sharp only on whole pixels. Figures look better gliding between them.
fn snap_to_pixels(
    mut pictures: Query<(&Picture, &GlobalTransform, &Sprite, &ArtOrigin, &mut Anchor), MovedOrLoaded>,
    area: Res<StageArea>,
) {
    for (picture, transform, sprite, origin, mut anchor) in &mut pictures {
        let axes = transform.affine().matrix3;
        let size_in_pixels =
            sprite.custom_size.unwrap_or_default() * vec2(axes.x_axis.x, axes.y_axis.y) * area.scale_factor;
        let is_upright = axes.x_axis.y == 0.0 && size_in_pixels.min_element() >= 1.0;
        let position = transform.translation().truncate() * area.scale_factor;
        let snaps = is_upright && !matches!(picture.art, Art::Part { .. });
        anchor.0 = origin.0 - if snaps { (position.round() - position) / size_in_pixels } else { Vec2::ZERO };
    }
}
