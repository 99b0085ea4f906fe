//! Where a sequence begins to repeat, for every possible period at once.

/// Each item from `preperiod` on equals the one `length` further along.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    pub preperiod: usize,
    pub length: usize,
}

/// The least preperiod for each length from 1 up, in a sequence of `count` items, fewer than 2^32.
/// `are_equal` compares the items at two indices, and is called at most twice for each item.
///
/// This is the Z algorithm, run from the end. It takes four bytes for each length.
pub fn repeats<E>(
    count: usize,
    mut are_equal: impl FnMut(usize, usize) -> Result<bool, E>,
) -> impl Iterator<Item = Result<Repeat, E>> {
    // Read from the end, `matched[length]` items equal those `length` further on. `furthest` is
    // the match that reaches furthest, and inside it an earlier result can be reused.
    let mut matched = vec![0u32];
    let mut furthest = 0..0;
    (1..count).map(move |length| {
        let mut run = 0;
        if length < furthest.end {
            run = (matched[length - furthest.start] as usize).min(furthest.end - length);
        }
        while length + run < count && are_equal(count - 1 - length - run, count - 1 - run)? {
            run += 1;
        }
        if length + run > furthest.end {
            furthest = length..length + run;
        }
        matched.push(run as u32);
        Ok(Repeat { preperiod: count - length - run, length })
    })
}
