//! What game tables write in place of a plain number.

/// The `24` of `24 (7d6)`.
pub fn before_brackets(text: &str) -> Option<&str> {
    let (before, inside) = text.strip_suffix(')')?.split_once('(')?;
    Some(before.trim_end()).filter(|before| !before.is_empty() && !inside.contains(['(', ')']))
}

/// The mean of `2d6+3`, `d8` or `1d4 + 1d6 - 1`, rounded halves up.
pub fn mean_of_dice(text: &str) -> Option<i64> {
    let twice_the_mean = |&(count, sides): &(i64, Option<i64>)| count * sides.map_or(2, |sides| sides + 1);
    Some((terms_of_dice(text)?.iter().map(twice_the_mean).sum::<i64>() + 1).div_euclid(2))
}

/// The count, the sides and the bonus of a sum in which the dice are all of one size, and all added.
pub fn like_dice(text: &str) -> Option<[i64; 3]> {
    let terms = terms_of_dice(text)?;
    let sides = terms.iter().find_map(|&(_, sides)| sides)?;
    let total = |wanted| terms.iter().filter(|it| it.1 == wanted).map(|it| it.0).sum();
    let are_alike = terms.iter().all(|&(count, own)| own.is_none_or(|own| own == sides && count >= 0));
    are_alike.then(|| [total(Some(sides)), sides, total(None)])
}

/// Each term of a sum with dice in it: its signed number, and the sides if that is a count of dice.
fn terms_of_dice(text: &str) -> Option<Vec<(i64, Option<i64>)>> {
    let text = text.to_lowercase().replace(['−', '–'], "-").replace('-', "+-");
    let number = |digits: &str| {
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse::<u16>().ok().filter(|_| is_plain).map(i64::from)
    };
    let term = |term: &str| {
        let (sign, term) = term.trim().strip_prefix('-').map_or((1, term.trim()), |size| (-1, size.trim()));
        let Some((count, sides)) = term.split_once('d') else { return Some((sign * number(term)?, None)) };
        let count = if count.is_empty() { 1 } else { number(count)? };
        Some((sign * count, Some(number(sides).filter(|&sides| sides > 0)?)))
    };
    text.contains('d').then(|| text.strip_prefix('+').unwrap_or(&text).split('+').map(term).collect())?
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
    fn only_dice_of_one_size_can_be_kept_as_three_numbers() {
        let kept = ["2d6+3", "d8", "1d6 - 2 + 2D6", "1d4+1d6", "5-1d4", "7"].map(like_dice);
        assert_eq!(kept, [Some([2, 6, 3]), Some([1, 8, 0]), Some([3, 6, -2]), None, None, None]);
    }

    #[test]
    fn only_one_last_pair_of_brackets_is_an_aside() {
        let cells = ["24 (7d6)", "7 (2d6) + 3 (1d6)", "(5)", "5 (a) b"];
        assert_eq!(cells.map(before_brackets), [Some("24"), None, None, None]);
    }
}
