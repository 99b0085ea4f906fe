//! Recognises the loopy games that have names, by their shape.

use lastmove_core::{Nimber, Player};
use lastmove_partisan::{Dyadic, Value};

use crate::graph::Graph;

/// A named game in favour of a player, plus a number. The comments give Left's.
pub(crate) enum Name {
    /// `on = {pass|}`.
    On(Player),
    /// `over = {0|pass}`.
    Over(Player, Dyadic),
    /// `^[on] = {pass|*}`, and `^[on]* = {0,pass|0}`.
    Upon(Player, Dyadic, Nimber),
    /// `^<on> = {0|v[on]*}`.
    UpPowerOn(Player, Dyadic),
    /// `Tiny(on) = {0||0|off}`.
    TinyOn(Player, Dyadic),
    /// `+-on = {on|off}`.
    Hot,
    /// `dud = {pass|pass}`.
    Dud,
}

impl Name {
    pub(crate) fn of(graph: &Graph, vertex: usize) -> Option<Self> {
        Player::BOTH.into_iter().find_map(|player| {
            Self::with_pass(graph, vertex, player)
                .or_else(|| Self::without_pass(graph, vertex, player))
        })
    }

    fn with_pass(graph: &Graph, vertex: usize, player: Player) -> Option<Self> {
        match (graph.arcs(vertex, player), graph.arcs(vertex, player.opponent())) {
            (&[own], &[]) if own == vertex => Some(Self::On(player)),
            (&[own], &[reply]) if own == vertex && reply == vertex => Some(Self::Dud),
            (&[own], &[reply]) if reply == vertex => Some(Self::Over(player, number(graph, own)?)),
            (&[own], &[reply]) if own == vertex => {
                let reply = graph.short(reply)?;
                let stop = reply.left_stop();
                (*reply == Value::from(stop.clone()) + Value::star()).then_some(Self::Upon(
                    player,
                    stop,
                    Nimber::ZERO,
                ))
            }
            (&[own, pass], &[reply]) if pass == vertex && own == reply => {
                Some(Self::Upon(player, number(graph, own)?, Nimber::STAR))
            }
            _ => None,
        }
    }

    fn without_pass(graph: &Graph, vertex: usize, player: Player) -> Option<Self> {
        let opponent = player.opponent();
        let (&[own], &[reply]) = (graph.arcs(vertex, player), graph.arcs(vertex, opponent)) else {
            return None;
        };
        let is_on =
            |vertex, player| matches!(Self::with_pass(graph, vertex, player), Some(Self::On(_)));
        if player == Player::Left && is_on(own, player) && is_on(reply, opponent) {
            return Some(Self::Hot);
        }
        let base = number(graph, own)?;
        if let Some(Self::Upon(_, other, Nimber::STAR)) = Self::with_pass(graph, reply, opponent) {
            return (other == base).then_some(Self::UpPowerOn(player, base));
        }
        let (&[answer], &[threat]) = (graph.arcs(reply, player), graph.arcs(reply, opponent))
        else {
            return None;
        };
        (answer == own && is_on(threat, opponent)).then_some(Self::TinyOn(player, base))
    }
}

fn number(graph: &Graph, vertex: usize) -> Option<Dyadic> {
    graph.short(vertex)?.as_number()
}
