//! Reading SVG elements.

use resvg::usvg::{Options, Resolvers, Tree};

use super::fonts::StageFonts;

pub fn parse(elements: &str) -> Option<Tree> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" stroke-linecap="round" stroke-linejoin="round">{elements}</svg>"#
    );
    Tree::from_str(&svg, &Options::default(), &Resolvers { font: &StageFonts, ..Resolvers::default() }).ok()
}

/// The left and right edges of what is drawn.
pub fn span(elements: &str) -> [f32; 2] {
    let bounds = parse(elements).and_then(|tree| tree.root().abs_stroke_bounding_box());
    bounds.map_or([0.0; 2], |bounds| [bounds.left(), bounds.right()])
}
