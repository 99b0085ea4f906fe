//! Games as a newcomer writes them: only the moves, in reading order. A board is a bit for each square.

use lastmove::{Game, Partisan, Player, Score, ScoringGame, ScoringMove, Verdict};

/// The bits that are set, one at a time.
fn each(mut squares: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let square = squares & squares.wrapping_neg();
        squares ^= square;
        (square != 0).then_some(square)
    })
}

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    pub(crate) all: u64,
    first_column: u64,
}

impl Grid {
    pub(crate) fn new(rows: u32, columns: u32) -> Self {
        let first_column = (0..rows).map(|row| 1 << (row * columns)).sum();
        Self { rows, columns, all: u64::MAX >> (64 - rows * columns), first_column }
    }

    pub(crate) fn row(self, row: u32) -> u64 {
        ((1 << self.columns) - 1) << (row * self.columns)
    }

    pub(crate) fn chequered(self) -> [u64; 2] {
        let is_dark = |index: &u32| (index / self.columns + index % self.columns).is_multiple_of(2);
        let dark: u64 = (0..self.rows * self.columns).filter(is_dark).map(|index| 1 << index).sum();
        [dark, self.all ^ dark]
    }

    fn up(self, squares: u64) -> u64 {
        squares >> self.columns
    }

    fn down(self, squares: u64) -> u64 {
        squares << self.columns & self.all
    }

    fn left(self, squares: u64) -> u64 {
        (squares & !self.first_column) >> 1
    }

    fn right(self, squares: u64) -> u64 {
        squares << 1 & !self.first_column & self.all
    }

    fn around(self, squares: u64) -> u64 {
        self.up(squares) | self.down(squares) | self.left(squares) | self.right(squares)
    }

    /// The squares of `within` that `step` leads to from `seeds`, however often it is taken.
    fn flood(seeds: u64, within: u64, step: impl Fn(u64) -> u64) -> u64 {
        let mut reached = seeds & within;
        loop {
            let grown = reached | step(reached) & within;
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    /// The places of a bar of `length` squares.
    fn bars(self, free: u64, length: u32, is_vertical: bool) -> impl Iterator<Item = u64> {
        let back = |squares| if is_vertical { self.up(squares) } else { self.left(squares) };
        let firsts = (1..length).fold(free, |firsts, _| free & back(firsts));
        let stride = if is_vertical { self.columns } else { 1 };
        let bar: u64 = (0..length).map(|index| 1 << (index * stride)).sum();
        each(firsts).map(move |first| first * bar)
    }
}

fn with(mut stones: [u64; 2], player: Player, own: u64, others: u64) -> [u64; 2] {
    stones[player as usize] = own;
    stones[player.opponent() as usize] = others;
    stones
}

fn sides(stones: &[u64; 2], player: Player) -> (u64, u64) {
    (stones[player as usize], stones[player.opponent() as usize])
}

/// Left lays vertical bars of this length, and Right horizontal ones. Domineering has bars of 2.
pub(crate) struct Bars(pub(crate) Grid, pub(crate) u32);

impl Partisan for Bars {
    type Position = u64;

    fn options(&self, &free: &u64, player: Player) -> impl Iterator<Item = u64> {
        self.0.bars(free, self.1, player == Player::Left).map(move |bar| free ^ bar)
    }
}

/// Paint a square that is not beside one of the opponent's.
pub(crate) struct Snort(pub(crate) Grid);

impl Partisan for Snort {
    type Position = [u64; 2];

    fn options(&self, stones: &[u64; 2], player: Player) -> impl Iterator<Item = [u64; 2]> {
        let (own, others) = sides(stones, player);
        let allowed = self.0.all & !(own | others | self.0.around(others));
        each(allowed).map(move |square| with(*stones, player, own | square, others))
    }
}

/// Paint a square that is not beside one of your own.
pub(crate) struct Col(pub(crate) Grid);

impl Partisan for Col {
    type Position = [u64; 2];

    fn options(&self, stones: &[u64; 2], player: Player) -> impl Iterator<Item = [u64; 2]> {
        let (own, others) = sides(stones, player);
        let allowed = self.0.all & !(own | others | self.0.around(own));
        each(allowed).map(move |square| with(*stones, player, own | square, others))
    }
}

/// Move a stone onto an enemy beside it.
pub(crate) struct Clobber(pub(crate) Grid);

impl Partisan for Clobber {
    type Position = [u64; 2];

    fn options(&self, stones: &[u64; 2], player: Player) -> impl Iterator<Item = [u64; 2]> {
        let (own, others) = sides(stones, player);
        each(own).flat_map(move |from| {
            each(self.0.around(from) & others)
                .map(move |to| with(*stones, player, own ^ from ^ to, others ^ to))
        })
    }
}

/// Left joins the top to the bottom, and Right the sides.
pub(crate) struct Hex(pub(crate) Grid);

impl Hex {
    fn has_won(&self, stones: u64, player: Player) -> bool {
        let grid = self.0;
        let [start, end] = match player {
            Player::Left => [grid.row(0), grid.row(grid.rows - 1)],
            Player::Right => [grid.first_column, grid.first_column << (grid.columns - 1)],
        };
        let step = |it| grid.around(it) | grid.up(grid.right(it)) | grid.down(grid.left(it));
        Grid::flood(start, stones, step) & end != 0
    }
}

impl Partisan for Hex {
    type Position = [u64; 2];

    fn options(&self, stones: &[u64; 2], player: Player) -> impl Iterator<Item = [u64; 2]> {
        let (own, others) = sides(stones, player);
        let is_over = self.has_won(others, player.opponent());
        each(if is_over { 0 } else { self.0.all ^ own ^ others })
            .map(move |square| with(*stones, player, own | square, others))
    }
}

/// Place a stone, and leave every group a liberty.
pub(crate) struct NoGo(pub(crate) Grid);

impl Partisan for NoGo {
    type Position = [u64; 2];

    fn options(&self, stones: &[u64; 2], player: Player) -> impl Iterator<Item = [u64; 2]> {
        let (grid, (own, others)) = (self.0, sides(stones, player));
        let is_legal = move |&[left, right]: &[u64; 2]| {
            let breathing = grid.around(grid.all ^ left ^ right);
            [left, right].iter().all(|&it| Grid::flood(breathing, it, |it| grid.around(it)) == it)
        };
        each(grid.all ^ own ^ others)
            .map(move |square| with(*stones, player, own | square, others))
            .filter(is_legal)
    }
}

/// Left's pawns go up, and Right's down. They capture diagonally, and the first to the far row wins.
pub(crate) struct Breakthrough(pub(crate) Grid);

impl Breakthrough {
    pub(crate) fn start(&self) -> [u64; 2] {
        [self.0.rows - 2, 0].map(|row| self.0.row(row) | self.0.row(row + 1))
    }
}

impl Partisan for Breakthrough {
    type Position = [u64; 2];

    fn options(&self, pawns: &[u64; 2], player: Player) -> impl Iterator<Item = [u64; 2]> {
        let (grid, (own, others)) = (self.0, sides(pawns, player));
        let is_over = pawns[0] & grid.row(0) | pawns[1] & grid.row(grid.rows - 1) != 0;
        each(if is_over { 0 } else { own }).flat_map(move |from| {
            let ahead = if player == Player::Left { grid.up(from) } else { grid.down(from) };
            each((ahead & !others | grid.left(ahead) | grid.right(ahead)) & !own)
                .map(move |to| with(*pawns, player, own ^ from ^ to, others & !to))
        })
    }
}

/// Jump over an enemy onto an empty square, and capture it.
pub(crate) struct Konane(pub(crate) Grid);

impl Partisan for Konane {
    type Position = [u64; 2];

    fn options(&self, stones: &[u64; 2], player: Player) -> impl Iterator<Item = [u64; 2]> {
        let (grid, (own, others)) = (self.0, sides(stones, player));
        let mut options = Vec::new();
        for from in each(own) {
            for step in [Grid::up, Grid::left, Grid::right, Grid::down] {
                let (over, to) = (step(grid, from), step(grid, step(grid, from)));
                if over & others != 0 && to & !(own | others) != 0 {
                    options.push(with(*stones, player, own ^ from ^ to, others ^ over));
                }
            }
        }
        options.into_iter()
    }
}

/// Toads go right and frogs left, by a step or by a jump over an enemy. A strip is its text.
pub(crate) struct ToadsAndFrogs;

impl Partisan for ToadsAndFrogs {
    type Position = Vec<u8>;

    fn options(&self, strip: &Vec<u8>, player: Player) -> impl Iterator<Item = Vec<u8>> {
        let (own, enemy, way) =
            if player == Player::Left { (b'T', b'F', 1) } else { (b'F', b'T', -1) };
        (0..strip.len()).filter(move |&from| strip[from] == own).filter_map(move |from| {
            let ahead = from.checked_add_signed(way)?;
            let to = ahead.checked_add_signed(if *strip.get(ahead)? == enemy { way } else { 0 })?;
            (*strip.get(to)? == b'.').then(|| {
                let mut option = strip.clone();
                option.swap(from, to);
                option
            })
        })
    }
}

/// Lay a domino either way.
pub(crate) struct Cram(pub(crate) Grid);

impl Game for Cram {
    type Position = u64;

    fn children(&self, &free: &u64) -> impl Iterator<Item = u64> {
        self.0.bars(free, 2, true).chain(self.0.bars(free, 2, false)).map(move |bar| free ^ bar)
    }
}

/// Eat a square and all beyond it, but never the first. A position is the length of each row.
pub(crate) struct Chomp;

impl Game for Chomp {
    type Position = Vec<u8>;

    fn children(&self, rows: &Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
        (0..rows.len()).flat_map(move |row| {
            (u8::from(row == 0)..rows[row]).map(move |column| {
                let mut child = rows.clone();
                child[row..].iter_mut().for_each(|length| *length = column.min(*length));
                child
            })
        })
    }
}

/// Take any number from one heap, or the same from both.
pub(crate) struct Wythoff;

impl Game for Wythoff {
    type Position = (u32, u32);

    fn children(&self, &(a, b): &(u32, u32)) -> impl Iterator<Item = (u32, u32)> {
        let from_both = (1..=a.min(b)).map(move |taken| (a - taken, b - taken));
        (0..a).map(move |a| (a, b)).chain((0..b).map(move |b| (a, b))).chain(from_both)
    }
}

/// Make a line of this length. A position is the mover's stones and then the opponent's, and a full board is drawn.
pub(crate) struct InARow {
    pub(crate) grid: Grid,
    pub(crate) length: u32,
    pub(crate) has_gravity: bool,
}

impl InARow {
    fn has_line(&self, stones: u64) -> bool {
        let grid = self.grid;
        let along =
            |step: &dyn Fn(u64) -> u64| (1..self.length).fold(stones, |it, _| stones & step(it));
        along(&|it| grid.up(it))
            | along(&|it| grid.left(it))
            | along(&|it| grid.up(grid.left(it)))
            | along(&|it| grid.up(grid.right(it)))
            != 0
    }
}

impl Game for InARow {
    type Position = (u64, u64);

    fn children(&self, &(own, others): &(u64, u64)) -> impl Iterator<Item = (u64, u64)> {
        let empty = if self.has_line(others) { 0 } else { self.grid.all ^ own ^ others };
        let unsupported = if self.has_gravity { self.grid.up(empty) } else { 0 };
        each(empty & !unsupported).map(move |square| (others, own | square))
    }

    fn ending(&self, &(_, others): &(u64, u64)) -> Verdict {
        if self.has_line(others) { Verdict::Loss } else { Verdict::Draw }
    }
}

/// A position is the mover's discs and then the opponent's. The margin is the difference at the end.
pub(crate) struct Othello(pub(crate) Grid);

impl Othello {
    fn after_each_disc(&self, own: u64, others: u64) -> impl Iterator<Item = (u64, u64)> {
        let grid = self.0;
        let touching = grid.around(others | grid.left(others) | grid.right(others));
        each(touching & !own & !others).filter_map(move |square| {
            let flipped_by = |step: &dyn Fn(u64) -> u64| {
                let (mut run, mut next) = (0, step(square));
                while next & others != 0 {
                    (run, next) = (run | next, step(next));
                }
                if next & own == 0 { 0 } else { run }
            };
            let flipped = flipped_by(&|it| grid.up(it))
                | flipped_by(&|it| grid.down(it))
                | flipped_by(&|it| grid.left(it))
                | flipped_by(&|it| grid.right(it))
                | flipped_by(&|it| grid.up(grid.left(it)))
                | flipped_by(&|it| grid.up(grid.right(it)))
                | flipped_by(&|it| grid.down(grid.left(it)))
                | flipped_by(&|it| grid.down(grid.right(it)));
            (flipped != 0).then_some((others ^ flipped, own | flipped | square))
        })
    }

    /// The position after so many seeded random plies.
    pub(crate) fn opening(&self, plies: usize, seed: u64) -> (u64, u64) {
        let corner = 1 << ((self.0.rows / 2 - 1) * self.0.columns + self.0.columns / 2 - 1);
        let below = self.0.down(corner);
        let mut random = fastrand::Rng::with_seed(seed);
        (0..plies).fold((corner << 1 | below, corner | below << 1), |position, _| {
            random.choice(Vec::from_iter(self.scoring_moves(&position))).unwrap().into_child()
        })
    }
}

impl ScoringGame for Othello {
    type Position = (u64, u64);

    fn scoring_moves(
        &self,
        &(own, others): &(u64, u64),
    ) -> impl Iterator<Item = ScoringMove<(u64, u64)>> {
        let mut children = self.after_each_disc(own, others).peekable();
        let must_pass =
            children.peek().is_none() && self.after_each_disc(others, own).next().is_some();
        children.chain(must_pass.then_some((others, own))).map(|child| ScoringMove::new(child, 0))
    }

    fn final_margin(&self, &(own, others): &(u64, u64)) -> Score {
        Score::points(own.count_ones() as i32 - others.count_ones() as i32)
    }
}
