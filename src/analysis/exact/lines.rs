//! A grid that holds each line only as far as it has been written. In a large duel, most cells are never reached.

pub struct Lines<T> {
    cells: Vec<T>,
    spans: Vec<Span>,
    longest: usize,
}

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl<T: Copy + Default> Lines<T> {
    /// A grid whose lines are no longer than this is held whole.
    const SHORT: usize = 128;

    pub fn new(lines: usize, longest: usize) -> Self {
        let len = if longest <= Self::SHORT { longest } else { 0 };
        let span = |line: usize| Span { start: (line * len) as u32, len: len as u32 };
        Self { cells: vec![T::default(); lines * len], spans: (0..lines).map(span).collect(), longest }
    }

    /// Nothing has been written to a line from here on.
    #[inline]
    pub fn len_of(&self, line: usize) -> usize {
        self.spans[line].len as usize
    }

    #[inline]
    pub fn get(&self, line: usize, place: usize) -> T {
        let Span { start, len } = self.spans[line];
        if place < len as usize { self.cells[start as usize + place] } else { T::default() }
    }

    /// The first `needed` cells of a line.
    #[inline]
    pub fn line_mut(&mut self, line: usize, needed: usize) -> &mut [T] {
        if self.len_of(line) < needed {
            self.lengthen(line, needed);
        }
        &mut self.cells[self.spans[line].start as usize..][..needed]
    }

    /// Moves a line to the end, with room to grow. It has only three sizes, so little room is left behind.
    #[cold]
    fn lengthen(&mut self, line: usize, needed: usize) {
        let (Span { start, len }, end) = (self.spans[line], self.cells.len());
        let new_len =
            [self.longest / 10, self.longest / 3].into_iter().find(|&len| len >= needed).unwrap_or(self.longest);
        self.cells.extend_from_within(start as usize..(start + len) as usize);
        self.cells.resize(end + new_len, T::default());
        self.spans[line] = Span { start: end as u32, len: new_len as u32 };
    }
}
