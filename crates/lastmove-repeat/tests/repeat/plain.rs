//! The reference: a search that remembers whole histories and takes no shortcut.

use std::collections::HashMap;

use lastmove_repeat::{Game, Limit, RepeatRule, Score, Scored, Verdict};

#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub(crate) children: Vec<Vec<usize>>,
    pub(crate) scores: Vec<Score>,
}

impl Listed {
    pub(crate) fn normal(children: Vec<Vec<usize>>) -> Self {
        Self { scores: vec![Score::LOSS; children.len()], children }
    }
}

impl Game for Listed {
    type Position = usize;

    fn children(&self, &position: &usize) -> impl Iterator<Item = usize> {
        self.children[position].iter().copied()
    }

    fn ending(&self, position: &usize) -> Verdict {
        self.score(position).verdict()
    }
}

impl Scored for Listed {
    fn score(&self, &position: &usize) -> Score {
        self.scores[position]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PlainRule {
    pub(crate) draws: bool,
    pub(crate) limit: u32,
    pub(crate) keys: Option<Vec<usize>>,
    pub(crate) window: Option<usize>,
    pub(crate) exempt_moves: Vec<(usize, usize)>,
    pub(crate) exempt_positions: Vec<usize>,
}

impl PlainRule {
    pub(crate) fn refusal(limit: u32) -> Self {
        Self { limit, ..Self::default() }
    }

    pub(crate) fn to_rule(&self) -> RepeatRule<usize> {
        let limit = Limit::new(self.limit).unwrap();
        let keys = self.clone();
        let moves = self.exempt_moves.clone();
        let positions = self.exempt_positions.clone();
        let rule = if self.draws { RepeatRule::draw(limit) } else { RepeatRule::refusal(limit) }
            .with_key(move |&position| keys.key(position))
            .with_exempt_moves(move |&from, &to| moves.contains(&(from, to)))
            .with_exempt_positions(move |position| positions.contains(position));
        self.window.into_iter().fold(rule, RepeatRule::with_window)
    }

    fn key(&self, position: usize) -> usize {
        self.keys.as_ref().map_or(position, |keys| keys[position])
    }

    fn counted(&self, position: usize) -> Option<usize> {
        (!self.exempt_positions.contains(&position)).then(|| self.key(position))
    }

    fn remembered<'a>(&self, line: &'a [usize]) -> &'a [usize] {
        &line[self.window.map_or(0, |turns| line.len().saturating_sub(turns + 1))..]
    }

    /// Whether the rule acts on a move to `child` at the end of `line`.
    pub(crate) fn acts(&self, line: &[usize], child: usize) -> bool {
        let key = self.counted(child);
        let arrivals =
            self.remembered(line).iter().filter(|&&position| self.counted(position) == key).count();
        key.is_some()
            && arrivals as u32 + 1 >= self.limit
            && !self.exempt_moves.contains(&(line[line.len() - 1], child))
    }

    /// The shortest line that the rule cannot tell from this one.
    fn shortened(&self, line: &[usize]) -> Vec<usize> {
        if self.window.is_some() {
            return self.remembered(line).to_vec();
        }
        let (&last, before) = line.split_last().unwrap();
        let mut kept: Vec<usize> = Vec::new();
        for &position in before {
            if kept.iter().filter(|&&other| other == position).count() < self.limit as usize - 1 {
                kept.push(position);
            }
        }
        kept.sort();
        kept.push(last);
        kept
    }

    /// The mover's score at the end of `line`, where endless play scores zero.
    ///
    /// It lists every history, then repeats one ply of minimax over all of them until nothing
    /// changes. Round `n` gives the scores of the game cut off as a tie after `n` plies.
    pub(crate) fn score(&self, game: &Listed, line: &[usize]) -> Score {
        let mut lines = vec![self.shortened(line)];
        let mut numbers = HashMap::from([(lines[0].clone(), 0)]);
        let mut moves: Vec<(Score, Vec<usize>)> = Vec::new();
        while let Some(line) = lines.get(moves.len()).cloned() {
            let position = line[line.len() - 1];
            let mut at_least = if game.children[position].is_empty() {
                game.scores[position]
            } else {
                Score::LOSS
            };
            let mut next = Vec::new();
            for &child in &game.children[position] {
                if !self.acts(&line, child) {
                    let longer = self.shortened(&[&line[..], &[child]].concat());
                    next.push(*numbers.entry(longer.clone()).or_insert_with(|| {
                        lines.push(longer);
                        lines.len() - 1
                    }));
                } else if self.draws {
                    at_least = Score::ZERO;
                }
            }
            moves.push((at_least, next));
        }
        let mut scores = vec![Score::ZERO; moves.len()];
        loop {
            let deeper: Vec<_> = moves
                .iter()
                .map(|(at_least, next)| {
                    next.iter().map(|&n| -scores[n]).fold(*at_least, Score::max)
                })
                .collect();
            if deeper == scores {
                return scores[0];
            }
            scores = deeper;
        }
    }
}
