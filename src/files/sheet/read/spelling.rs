//! What game tables write in place of a plain number.

/// The `24` of `24 (7d6)`.
pub fn before_brackets(text: &str) -> Option<&str> {
    let (before, inside) = text.strip_suffix(')')?.split_once('(')?;
    Some(before.trim_end()).filter(|before| !before.is_empty() && !inside.contains(['(', ')']))
}

/// The mean of `2d6+3`, `d8` or `1d4 + 1d6 - 1`, rounded halves up.
pub fn mean_of_dice(text: &str) -> Option<i64> {
    let text = text.to_lowercase().replace(['−', '–'], "-").replace('-', "+-");
    let number = |digits: &str| {
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse::<u16>().ok().filter(|_| is_plain).map(i64::from)
    };
    let twice_the_mean = |term: &str| {
        let (sign, term) = term.trim().strip_prefix('-').map_or((1, term.trim()), |size| (-1, size.trim()));
        let twice = match term.split_once('d') {
            Some((count, sides)) => {
                let count = if count.is_empty() { 1 } else { number(count)? };
                count * (number(sides).filter(|&sides| sides > 0)? + 1)
            }
            None => 2 * number(term)?,
        };
        Some(sign * twice)
    };
    let twice: i64 = text.strip_prefix('+').unwrap_or(&text).split('+').map(twice_the_mean).sum::<Option<_>>()?;
    text.contains('d').then_some((twice + 1).div_euclid(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_give_their_mean_with_halves_rounded_up() {
        let means = ["2d6+3", "1d6", "D8", "1d4 + 1d6 - 1", "3d6−2", "9+2d6", "-1 + 2d6"].map(mean_of_dice);
        assert_eq!(means, [10, 4, 5, 5, 9, 16, 6].map(Some));
        for other in ["5", "3-5", "2d", "d", "1d0", "2d6 fire", "2d6+", "1 2d6"] {
            assert_eq!(mean_of_dice(other), None, "{other}");
        }
    }

    #[test]
    fn only_one_last_pair_of_brackets_is_an_aside() {
        let cells = ["24 (7d6)", "7 (2d6) + 3 (1d6)", "(5)", "5 (a) b"];
        assert_eq!(cells.map(before_brackets), [Some("24"), None, None, None]);
    }
}
