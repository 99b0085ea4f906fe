//! Canonical forms of stoppers.
//!
//! As for short games, delete dominated options and bypass reversible ones, at every vertex, until
//! none is left. Only then *fuse* vertices of equal value. The result is unique (Siegel,
//! *Games of No Chance 3*).
//!
//! Neither step changes a vertex's value, so every comparison stays good while the draft changes.

use lastmove_core::{Player, internal::Table, solver::BudgetResult};
use lastmove_partisan::Value;

use super::{
    Draft, Engine, Id, Options, Stop,
    draft::List,
    store::{Entry, Profile, Stops},
};

impl Engine<'_> {
    /// The canonical form of one vertex, whose options are canonical and sorted. One player may pass.
    pub(crate) fn stopper(&mut self, options: Options) -> BudgetResult<Id> {
        self.meter.step()?;
        if let Some(&id) = self.store.by_options.get(&options) {
            return Ok(id);
        }
        let id = match self.short_game(&options)? {
            Some(id) => id,
            None => {
                let draft = Draft::of([options.clone()], &mut self.meter)?;
                self.canonical_forms(draft)?[0]
            }
        };
        self.reserve(&options)?;
        self.store.by_options.insert(options, id);
        Ok(id)
    }

    /// The game with these options, if they are all short.
    fn short_game(&mut self, options: &Options) -> BudgetResult<Option<Id>> {
        if options.all().any(|option| self.as_short(option).is_none()) {
            return Ok(None);
        }
        let values =
            |player| options[player].iter().filter_map(|&option| self.as_short(option).cloned());
        let value = Value::new_within(values(Player::Left), values(Player::Right), &self.lent)?;
        self.short(value).map(Some)
    }

    /// The canonical form of each vertex of a stopper, whose stored options are canonical.
    pub(super) fn canonical_forms(&mut self, draft: Draft) -> BudgetResult<Vec<Id>> {
        // A vertex's new options may be new ways to reverse the moves that lead to it.
        let has_inner_arcs =
            draft.vertices.iter().flat_map(Options::all).any(|id| id.as_local().is_some());
        self.load(draft);
        if let ([only], false) = (&self.draft.vertices[..], has_inner_arcs) {
            // If these cross, the game is a number between them.
            let [left, right] = Player::BOTH.map(|player| self.stop(only, player, &[]));
            self.search.draft_stops = (left >= right).then_some([left, right]);
        }
        loop {
            let mut has_changed = false;
            for vertex in 0..self.draft.len() {
                for player in Player::BOTH {
                    let simplified = self.simplified(Id::local(vertex), player)?;
                    has_changed |= simplified != self.draft.vertices[vertex][player];
                    self.draft.vertices[vertex][player] = simplified;
                }
            }
            if !(has_changed && has_inner_arcs) {
                let draft = std::mem::take(&mut self.draft);
                return self.fuse(&draft);
            }
        }
    }

    /// The options of `player`, with none dominated and none reversible.
    fn simplified(&mut self, game: Id, player: Player) -> BudgetResult<List> {
        let mut unchecked = List::new();
        let mut checked = List::new();
        let mut arriving = self.options(game, player)?;
        loop {
            for option in arriving.drain(..) {
                if !self.is_dominated(player, option, &checked)?
                    && !self.is_dominated(player, option, &unchecked)?
                {
                    self.delete_dominated(player, option, &mut checked)?;
                    self.delete_dominated(player, option, &mut unchecked)?;
                    unchecked.push(option);
                }
            }
            let Some(option) = unchecked.pop() else {
                checked.sort_unstable();
                return Ok(checked);
            };
            match self.reversing_reply(game, player, option)? {
                Some(reply) => arriving = self.options(reply, player)?,
                None => checked.push(option),
            }
        }
    }

    fn is_dominated(&mut self, player: Player, option: Id, others: &[Id]) -> BudgetResult<bool> {
        for &other in others {
            if self.is_as_good(player, other, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn delete_dominated(
        &mut self,
        player: Player,
        option: Id,
        others: &mut List,
    ) -> BudgetResult<()> {
        for index in (0..others.len()).rev() {
            if self.is_as_good(player, option, others[index])? {
                others.swap_remove(index);
            }
        }
        Ok(())
    }

    /// The best of these canonical options for `player`, in their order.
    pub(super) fn undominated(&mut self, player: Player, options: &[Id]) -> BudgetResult<List> {
        let mut kept = List::new();
        for &option in options {
            if !self.is_dominated(player, option, &kept)? {
                self.delete_dominated(player, option, &mut kept)?;
                kept.push(option);
            }
        }
        kept.sort_unstable();
        Ok(kept)
    }

    fn reversing_reply(
        &mut self,
        game: Id,
        player: Player,
        option: Id,
    ) -> BudgetResult<Option<Id>> {
        for reply in self.options(option, player.opponent())? {
            if self.is_as_good(player, game, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Stores a stopper that has no dominated or reversible option, and returns each vertex's id.
    pub(super) fn fuse(&mut self, draft: &Draft) -> BudgetResult<Vec<Id>> {
        let mut ids = vec![Id::local(0); draft.len()];
        for members in draft.components(&mut self.meter)?.iter() {
            let mut part = draft.part(members, &mut ids, &mut self.meter)?;
            if part.vertices[0].all().all(|option| option.as_local().is_none()) {
                ids[members[0] as usize] = self.fuse_vertex(part.vertices.swap_remove(0))?;
            } else {
                for (&member, id) in members.iter().zip(self.fuse_cycles(&part)?) {
                    ids[member as usize] = id;
                }
            }
        }
        Ok(ids)
    }

    fn fuse_vertex(&mut self, options: Options) -> BudgetResult<Id> {
        if let Some(&id) = self.store.by_options.get(&options) {
            return Ok(id);
        }
        self.reserve(&options)?;
        let id = match self.short_game(&options)? {
            Some(id) => id,
            None => {
                let stops = Some(Player::BOTH.map(|player| self.stop(&options, player, &[])));
                self.add_entry(Entry { short: None, options: Some(options.clone()), stops })
            }
        };
        self.store.by_options.insert(options, id);
        Ok(id)
    }

    fn stops_among<'s>(&'s self, id: Id, locals: &'s [Stops]) -> &'s Stops {
        self.stops(id).unwrap_or_else(|| &locals[id.index()])
    }

    /// The stop of a stopper that equals no number, when `player` starts.
    fn stop(&self, options: &Options, player: Player, locals: &[Stops]) -> Stop {
        let next = player.opponent() as usize;
        Stop::best(
            player,
            options[player].iter().map(|&option| &self.stops_among(option, locals)[next]),
        )
    }

    /// Stores one strongly connected component.
    ///
    /// Simplified vertices are equal exactly when their options are. So begin with all in one class, and
    /// split the classes by their options until that splits none.
    fn fuse_cycles(&mut self, part: &Draft) -> BudgetResult<Vec<Id>> {
        let mut classes = vec![Id::local(0); part.len()];
        let mut count = 1;
        loop {
            let mut quotient = Draft::default();
            let mut numbers = Table::<Options, Id>::default();
            let mut refined = Vec::new();
            for options in &part.vertices {
                self.meter.step()?;
                let options = options.map(|option| option.resolved(&classes));
                if !numbers.contains_key(&options) {
                    numbers
                        .insert(options.clone(), quotient.push(options.clone(), &mut self.meter)?);
                }
                refined.push(numbers[&options]);
            }
            if quotient.len() == count {
                let ids = self.store_cycles(quotient)?;
                return Ok(classes.into_iter().map(|class| class.resolved(&ids)).collect());
            }
            count = quotient.len();
            classes = refined;
        }
    }

    /// Finds or stores a component that has been fused. If any vertex is in the store already, all are.
    fn store_cycles(&mut self, part: Draft) -> BudgetResult<Vec<Id>> {
        let mut stops = vec![[Stop::Off, Stop::On]; part.len()];
        for &turn in part.alternating_components(&mut self.meter)?.iter().flatten() {
            let vertex = turn as usize / 2;
            let mover = Player::BOTH[turn as usize % 2];
            stops[vertex][mover as usize] = self.stop(&part.vertices[vertex], mover, &stops);
        }
        let profiles: Vec<_> =
            part.vertices.iter().map(|options| self.profile(options, &stops)).collect();
        self.load(part);
        let mut found = Vec::new();
        for (vertex, profile) in profiles.iter().enumerate() {
            let candidates = self.store.by_profile.get(profile).cloned().unwrap_or_default();
            let Some(equal) = self.first_equal(Id::local(vertex), &candidates)? else { break };
            found.push(equal);
        }
        let part = std::mem::take(&mut self.draft);
        if found.len() == part.len() {
            return Ok(found);
        }
        let ids = self.reserve_ids(&part)?;
        for ((options, stops), profile) in part.vertices.iter().zip(stops).zip(profiles) {
            let options = options.map(|option| option.resolved(&ids));
            let id = self.add_entry(Entry {
                short: None,
                options: Some(options.clone()),
                stops: Some(stops),
            });
            self.store.by_options.insert(options, id);
            self.store.by_profile.entry(profile).or_default().push(id);
        }
        Ok(ids)
    }

    fn profile(&self, options: &Options, locals: &[Stops]) -> Profile {
        Player::BOTH.map(|player| {
            let mut stops: Vec<_> = options[player]
                .iter()
                .map(|&option| self.stops_among(option, locals).clone())
                .collect();
            stops.sort_unstable();
            stops
        })
    }

    fn first_equal(&mut self, game: Id, candidates: &[Id]) -> BudgetResult<Option<Id>> {
        for &other in candidates {
            if self.is_as_good(Player::Left, game, other)?
                && self.is_as_good(Player::Right, game, other)?
            {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }
}
