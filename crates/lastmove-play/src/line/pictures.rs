//! The diagrams of a line of play, and how its moves are clicked.

use std::sync::Arc;

use lastmove_boards::{
    diagram::{Clicks, Diagram, PlayedMove, Viewpoint},
    internal::clicks_of_change,
};
use lastmove_core::Player;

use super::Line;
use crate::state::{Move, State};

/// A move that has been made.
pub(crate) struct Record {
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the page lists the moves"))]
    pub(crate) by: Player,
    pub(crate) chosen: Move,
    pub(crate) played: PlayedMove,
}

impl Line<'_> {
    #[cfg(feature = "web")]
    pub(crate) fn records(&self) -> &[Arc<Record>] {
        &self.records
    }

    pub(crate) fn record(&self, chosen: Move, way: Option<&Clicks>) -> Arc<Record> {
        let by = self.state.mover;
        let name = chosen.own_name.as_ref().unwrap_or(&chosen.name);
        let places = way.into_iter().flat_map(Clicks::places);
        let played = PlayedMove::new(chosen.term().side(by), name, places).with_gain(chosen.gain());
        Arc::new(Record { by, chosen, played })
    }

    /// Of one term, with the moves so far.
    pub(crate) fn diagram(&self, index: usize) -> Option<Diagram> {
        self.diagram_of(&self.state, &self.records, index)
    }

    /// As [`diagram`](Self::diagram), with the last move marked if it was made there.
    #[cfg(feature = "web")]
    pub(crate) fn marked_diagram(&self, index: usize) -> Option<Diagram> {
        let now = self.diagram(index)?;
        let (Some(before), [earlier @ .., last]) = (self.earlier.last(), &self.records[..]) else {
            return Some(now);
        };
        if last.chosen.index != index {
            return Some(now);
        }
        let before = self.diagram_of(before, earlier, index)?;
        Some(lastmove_boards::internal::with_last_move(&before, last.played.places(), now))
    }

    fn diagram_of(&self, state: &State, records: &[Arc<Record>], index: usize) -> Option<Diagram> {
        let start = self.setup.diagram_at_start(index)?.clone();
        let in_term = records.iter().filter(|record| record.chosen.index == index);
        let term = &state.terms[index];
        let viewpoint = Viewpoint::new(state.mover, term.position().numbering().clone());
        term.diagram(&viewpoint.with_history(start, in_term.map(|record| record.played.clone())))
    }

    /// The ways to make a move on `board`, which is the diagram of its term.
    pub(crate) fn ways(&self, chosen: &Move, board: Option<&Diagram>) -> Vec<Clicks> {
        let Some(board) = board else { return Vec::new() };
        let term = &self.state.terms[chosen.index];
        let mut ways =
            chosen.own_name.as_ref().map_or_else(Vec::new, |name| term.clicks(name, board));
        if ways.is_empty() {
            let after = self.diagram_of(&chosen.next, &self.records, chosen.index);
            ways.extend(after.map(|after| clicks_of_change(board, &after)));
        }
        ways.retain(|way| !way.stages().is_empty());
        ways
    }

    /// The diagram of a term as text, or else the term's own.
    pub(crate) fn plain_picture(&self, index: usize) -> String {
        self.diagram(index).map_or_else(|| self.state.terms[index].text(), |it| it.to_string())
    }
}
