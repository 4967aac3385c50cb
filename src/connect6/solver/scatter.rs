//! Set bits that are scattered over several words, walked in one loop. A loop for each word would be
//! mispredicted at each word's end.

const CAPACITY: usize = 32;
const WORD_BITS: u32 = 48;

/// Words of up to 48 bits, each with a tag. Those that do not fit are dropped.
pub struct Scatter {
    entries: [u64; CAPACITY],
    count: usize,
}

impl Scatter {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: [0; CAPACITY], count: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, tag: usize, word: u64) {
        self.entries[self.count % CAPACITY] = (tag as u64) << WORD_BITS | word;
        self.count = (self.count + usize::from(word != 0)).min(CAPACITY - 1);
    }
}

impl Iterator for Scatter {
    /// A word's tag, and the place of one of its bits.
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let entry = &mut self.entries[self.count.checked_sub(1)? % CAPACITY];
        let item = ((*entry >> WORD_BITS) as usize, entry.trailing_zeros() as usize);
        *entry &= *entry - 1;
        self.count -= usize::from(*entry << (u64::BITS - WORD_BITS) == 0);
        Some(item)
    }
}
