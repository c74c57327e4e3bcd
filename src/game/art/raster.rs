//! SVG to pixels.

use bevy::math::{IVec2, Rect, UVec2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::svg::parse;
use super::{Art, Prop, rig};
use crate::rules::{Die, Figure, Side, Stat};

/// Pixels, as straight-alpha RGBA.
pub struct Bitmap {
    pub size: UVec2,
    /// Where the top left pixel is, counted from the art's origin.
    pub corner: IVec2,
    pub rgba: Vec<u8>,
}

/// Draws `art` at `scale` pixels to the unit. `None` if there is nothing to see.
pub fn art(art: &Art, scale: f32) -> Option<Bitmap> {
    let tree = parse(&art.svg())?;
    if let Art::Arena(shape) = art {
        return render(&tree, Rect::new(0.0, 0.0, shape.width as f32, shape.height as f32), scale);
    }
    let bounds = tree.root().abs_stroke_bounding_box()?;
    // A clear border keeps the edges smooth when the sprite turns.
    let area = Rect::new(bounds.left(), bounds.top(), bounds.right(), bounds.bottom()).inflate(1.0 / scale);
    render(&tree, area, scale).map(bleed_edges)
}

/// A square picture of a figure's head, about `pixels` wide.
pub fn portrait(figure: Figure, side: Side, pixels: f32) -> Option<Bitmap> {
    let rig = rig::of(figure);
    render(&parse(&rig.svg(side))?, rig.face, pixels / rig.face.width())
}

/// A square picture of a whole figure, about `pixels` wide.
pub fn whole_figure(figure: Figure, pixels: f32) -> Option<Bitmap> {
    let area = Rect::new(-150.0, -290.0, 200.0, 60.0);
    render(&parse(&(Prop::Shadow.svg() + &rig::of(figure).svg(Side::First)))?, area, pixels / area.width())
}

/// What [`standing`] draws, around the feet.
pub const STANDING: Rect = Rect { min: vec2(-160.0, -270.0), max: vec2(220.0, 20.0) };

/// A whole figure in a side's colours, facing right, about `pixels` wide.
pub fn standing(figure: Figure, side: Side, pixels: f32) -> Option<Bitmap> {
    render(&parse(&(Prop::Shadow.svg() + &rig::of(figure).svg(side)))?, STANDING, pixels / STANDING.width())
}

/// A square picture of one of the large props that stand on the origin, about `pixels` wide.
pub fn scene(prop: Prop, pixels: f32) -> Option<Bitmap> {
    let area = Rect::new(-140.0, -250.0, 140.0, 30.0);
    render(&parse(&prop.svg())?, area, pixels / area.width())
}

/// The game's emblem, about `pixels` wide.
pub fn emblem(pixels: f32) -> Option<Bitmap> {
    const SIZE: f32 = 64.0;
    let die = Art::Die { face: Die::new(5).ok(), side: Side::First }.svg();
    let area = Rect::from_center_size(vec2(0.0, 2.0), vec2(SIZE, SIZE));
    render(&parse(&format!(r#"<g transform="rotate(-12) scale(1.12)">{die}</g>"#))?, area, pixels / SIZE)
}

/// A square picture of a small prop, about `pixels` wide.
pub fn icon(prop: Prop, pixels: f32) -> Option<Bitmap> {
    const SIZE: f32 = 44.0;
    render(&parse(&prop.svg())?, Rect::from_center_size(vec2(0.0, 0.0), vec2(SIZE, SIZE)), pixels / SIZE)
}

fn render(tree: &Tree, area: Rect, scale: f32) -> Option<Bitmap> {
    let corner = (area.min * scale).floor();
    let size = ((area.max * scale).ceil() - corner).max(vec2(1.0, 1.0)).as_uvec2();
    let mut pixmap = Pixmap::new(size.x, size.y)?;
    resvg::render(tree, Transform::from_row(scale, 0.0, 0.0, scale, -corner.x, -corner.y), &mut pixmap.as_mut());
    Some(Bitmap { size, corner: corner.as_ivec2(), rgba: pixmap.take_demultiplied() })
}

/// Gives clear pixels their neighbour's colour, so that filtering leaves no dark fringe.
fn bleed_edges(mut bitmap: Bitmap) -> Bitmap {
    let width = bitmap.size.x as usize;
    let (pixels, _) = bitmap.rgba.as_chunks_mut::<4>();
    for at in 0..pixels.len() {
        if pixels[at][3] == 0 {
            let neighbours = [at + 1, at.wrapping_sub(1), at + width, at.wrapping_sub(width)];
            let visible = neighbours.iter().filter_map(|&at| pixels.get(at)).find(|pixel| pixel[3] > 0);
            if let Some(&[red, green, blue, _]) = visible {
                pixels[at] = [red, green, blue, 0];
            }
        }
    }
    bitmap
}
