//! SplitMix64: fast, repeatable random numbers for imagined battles, and for all battles under a rulebook.

/// The `index`-th number of the stream that `key` names.
#[inline]
pub fn nth(key: u64, index: u64) -> u64 {
    let mut bits = key.wrapping_add(index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
