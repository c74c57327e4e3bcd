//! The one search along a whole number: stride out until a test is passed, then bisect.

use std::ops::RangeInclusive;

use super::Cancelled;

/// A number, and what trying it gave.
pub type Tried<T> = (i32, T);

/// Where a search ended.
pub enum Found<T> {
    /// Neighbouring numbers, of which only the second passes. They are one and the same if the start passed.
    Crossing([Tried<T>; 2]),
    /// Nothing passed. These are the last two that were tried.
    Limit([Tried<T>; 2]),
}

/// Goes from `start` by each of `strides` in turn, within `range`, and bisects the first stride that passes.
pub fn stride_and_bisect<T: Clone>(
    start: Tried<T>,
    strides: impl IntoIterator<Item = i32>,
    range: RangeInclusive<i32>,
    mut attempt: impl FnMut(i32) -> Result<T, Cancelled>,
    passes: impl Fn(&T) -> bool,
) -> Result<Found<T>, Cancelled> {
    let (mut near, mut far) = (start.clone(), start);
    for stride in strides {
        let next = far.0.saturating_add(stride).min(*range.end()).max(*range.start());
        if passes(&far.1) || next == far.0 {
            break;
        }
        near = std::mem::replace(&mut far, (next, attempt(next)?));
    }
    if passes(&far.1) {
        bisect([near, far], attempt, passes).map(Found::Crossing)
    } else {
        Ok(Found::Limit([near, far]))
    }
}

/// Given that `near` fails and `far` passes, finds neighbours between them that do the same.
pub fn bisect<T>(
    [mut near, mut far]: [Tried<T>; 2],
    mut attempt: impl FnMut(i32) -> Result<T, Cancelled>,
    passes: impl Fn(&T) -> bool,
) -> Result<[Tried<T>; 2], Cancelled> {
    while near.0.abs_diff(far.0) > 1 {
        let middle = near.0.midpoint(far.0);
        let result = attempt(middle)?;
        let replaced = if passes(&result) { &mut far } else { &mut near };
        *replaced = (middle, result);
    }
    Ok([near, far])
}

/// Strides that begin with `first`, each `factor` times the last.
pub fn growing(first: i32, factor: i32) -> impl Iterator<Item = i32> {
    std::iter::successors(Some(first), move |stride| Some(stride.saturating_mul(factor)))
}
