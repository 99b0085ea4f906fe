//! Cookie Cutter.

use std::iter;

use lastmove_core::Game;

use crate::{
    SetupError,
    grid::{Region, Square, Symmetry},
};

/// Paul Ottaway's Cookie Cutter: lay a rectangular cutter on the grid, without turning it, and take
/// every cookie under it. It must cover a cookie, and may cover holes or overhang the edge.
///
/// A position is the [`Region`] of cookies. The cutter reaches across narrow gaps, so clumps that
/// do not touch need not be independent.
///
/// ```
/// use lastmove_games::CookieCutter;
/// use lastmove_impartial::{Nimber, grundy};
///
/// // Two lone cookies would add up to zero, but one cut can take both.
/// assert_eq!(grundy(&CookieCutter::new(1, 3)?, &".#.".parse()?)?, Nimber::new(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CookieCutter {
    rows: usize,
    columns: usize,
}

impl CookieCutter {
    /// The game with a cutter of this size.
    ///
    /// # Errors
    /// If a side is zero.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SetupError> {
        if rows == 0 || columns == 0 {
            return Err(SetupError::new(format!("a cutter of {rows}x{columns} covers nothing")));
        }
        Ok(Self { rows, columns })
    }

    fn can_cover(&self, a: Square, b: Square) -> bool {
        a.row().abs_diff(b.row()) < self.rows && a.column().abs_diff(b.column()) < self.columns
    }
}

impl Game for CookieCutter {
    type Position = Region;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, cookies: &Region) -> impl Iterator<Item = Region> {
        // A cutter longer than the grid can do no more than one that is just as long.
        let spans = |cutter: usize, grid: usize| {
            (1..grid + cutter.min(grid)).map(move |end| end.saturating_sub(cutter.min(grid))..end)
        };
        spans(self.rows, cookies.rows())
            .flat_map(move |rows| {
                spans(self.columns, cookies.columns()).map(move |columns| {
                    cookies.filter(|cookie| {
                        !(rows.contains(&cookie.row()) && columns.contains(&cookie.column()))
                    })
                })
            })
            .filter(move |left| left != cookies)
    }

    fn parts(&self, cookies: Region) -> impl Iterator<Item = Region> {
        let mut unplaced: Vec<Square> = cookies.squares().collect();
        iter::from_fn(move || {
            let mut part = vec![unplaced.pop()?];
            let mut next = 0;
            while let Some(&cookie) = part.get(next) {
                part.extend(unplaced.extract_if(.., |other| self.can_cover(cookie, *other)));
                next += 1;
            }
            part.sort_unstable();
            Some(cookies.filter(|cookie| part.binary_search(&cookie).is_ok()))
        })
    }

    fn representative(&self, cookies: Region) -> Region {
        cookies.least_image(if self.rows == self.columns {
            Symmetry::MirrorsAndTurns
        } else {
            Symmetry::Mirrors
        })
    }

    fn size(&self, cookies: &Region) -> Option<u32> {
        Some(cookies.area() as u32)
    }

    fn move_name(&self, cookies: &Region, child: &Region) -> Option<String> {
        Some(cookies.name_of_removal(child))
    }
}
