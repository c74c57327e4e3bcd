//! The apostrophe that keeps an exported name from being taken for a formula or a total.

/// Where this is the list separator, Excel starts a new cell at it even inside quotation marks.
const OTHER_SEPARATOR: &str = ";";

/// Whether a row with this name may be the sum of others.
pub fn is_called_total(name: &str) -> bool {
    let name = name.trim_end_matches(':').to_lowercase();
    ["total", "totals", "sum", "subtotal"].contains(&name.as_str()) || name.ends_with(" total")
}

/// Whether this would be misread, once any apostrophes that guard it are gone.
fn needs_guard(cell: &str) -> bool {
    let bare = cell.trim_start_matches(['\'', '"']);
    bare.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || is_called_total(bare)
}

/// A name with an apostrophe before each part that needs one.
pub fn guarded(name: &str) -> String {
    let guard = |part: &str| if needs_guard(part) { format!("'{part}") } else { part.to_owned() };
    name.split(OTHER_SEPARATOR).map(guard).collect::<Vec<_>>().join(OTHER_SEPARATOR)
}

/// The name that [`guarded`] was given.
pub fn unguarded(text: &str) -> String {
    let parts = text
        .split(OTHER_SEPARATOR)
        .map(|part| part.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(part));
    parts.collect::<Vec<_>>().join(OTHER_SEPARATOR)
}
