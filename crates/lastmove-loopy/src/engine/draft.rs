//! Graphs whose values are not yet known.

use std::ops::{Index, IndexMut};

use lastmove_core::{
    Player, Spent,
    internal::Components,
    solver::{BudgetResult, Held, Meter},
};
use smallvec::SmallVec;

/// A stored game, or a *local* vertex of a draft. Stored games sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    const LOCAL: u32 = 1 << 31;
    /// In a draft of one vertex, the move to that vertex.
    pub(crate) const PASS: Self = Self(Self::LOCAL);

    pub(super) fn stored(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn local(index: usize) -> Self {
        Self(index as u32 | Self::LOCAL)
    }

    pub(crate) fn index(self) -> usize {
        (self.0 & !Self::LOCAL) as usize
    }

    pub(crate) fn as_local(self) -> Option<usize> {
        (self.0 >= Self::LOCAL).then(|| self.index())
    }

    /// What this stands for, given what each local vertex does.
    pub(crate) fn resolved(self, locals: &[Self]) -> Self {
        self.as_local().map_or(self, |index| locals[index])
    }

    /// Refuses a list that is too long for ids.
    pub(crate) fn require_room(length: usize, meter: &mut Meter<'_>) -> BudgetResult<()> {
        if length < Self::LOCAL as usize / 2 { Ok(()) } else { Err(meter.fail(Spent::Capacity)) }
    }
}

pub(crate) type List = SmallVec<[Id; 6]>;

/// Left's options and Right's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Options([List; 2]);

impl Options {
    pub(crate) fn new(left: &[Id], right: &[Id]) -> Self {
        Self([List::from_slice(left), List::from_slice(right)])
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Id> {
        self.0.iter().flatten().copied()
    }

    /// Replaces each option, and leaves each list sorted and without repeats.
    pub(crate) fn map(&self, mut replace: impl FnMut(Id) -> Id) -> Self {
        let mut mapped = Self::new(&self.0[0], &self.0[1]);
        for list in &mut mapped.0 {
            list.iter_mut().for_each(|option| *option = replace(*option));
            list.sort_unstable();
            list.dedup();
        }
        mapped
    }

    pub(super) fn bytes(&self) -> usize {
        let spilled = self.0.iter().filter(|list| list.spilled());
        size_of::<Self>() + spilled.map(|list| list.capacity() * size_of::<Id>()).sum::<usize>()
    }
}

impl Index<Player> for Options {
    type Output = List;

    fn index(&self, player: Player) -> &List {
        &self.0[player as usize]
    }
}

impl IndexMut<Player> for Options {
    fn index_mut(&mut self, player: Player) -> &mut List {
        &mut self.0[player as usize]
    }
}

/// A graph whose arcs lead to its own vertices or to stored games.
pub(crate) struct Draft {
    pub(crate) vertices: Vec<Options>,
    held: Held,
}

impl Default for Draft {
    fn default() -> Self {
        Self { vertices: Vec::new(), held: Held::NOTHING }
    }
}

impl Draft {
    pub(crate) fn of(
        vertices: impl IntoIterator<Item = Options>,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Self> {
        let mut draft = Self::default();
        for options in vertices {
            draft.push(options, meter)?;
        }
        Ok(draft)
    }

    pub(crate) fn len(&self) -> usize {
        self.vertices.len()
    }

    pub(crate) fn push(&mut self, options: Options, meter: &mut Meter<'_>) -> BudgetResult<Id> {
        meter.step()?;
        Id::require_room(self.len(), meter)?;
        // The list may have as much room again.
        self.held.absorb(meter.hold(options.bytes() + size_of::<Options>())?);
        self.vertices.push(options);
        Ok(Id::local(self.len() - 1))
    }

    /// Gives its options to a vertex that was pushed with none.
    pub(crate) fn fill(
        &mut self,
        vertex: usize,
        options: Options,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<()> {
        self.held.absorb(meter.hold(options.bytes() - size_of::<Options>())?);
        self.vertices[vertex] = options;
        Ok(())
    }

    pub(crate) fn components(&self, meter: &mut Meter<'_>) -> BudgetResult<Components> {
        Components::of(
            self.len(),
            |vertex| self.vertices[vertex].all().filter_map(Id::as_local),
            meter,
        )
    }

    /// The components under alternating play, whose vertices are numbered by [`turn`].
    pub(super) fn alternating_components(&self, meter: &mut Meter<'_>) -> BudgetResult<Components> {
        let successors = |number: usize| {
            let mover = Player::BOTH[number % 2];
            let options = self.vertices[number / 2][mover].iter();
            options.filter_map(move |option| Some(turn(option.as_local()?, mover.opponent())))
        };
        Components::of(2 * self.len(), successors, meter)
    }

    /// The draft of `members` alone. Every other vertex that they lead to must be in `values`.
    pub(super) fn part(
        &self,
        members: &[u32],
        values: &mut [Id],
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Self> {
        for (index, &member) in members.iter().enumerate() {
            values[member as usize] = Id::local(index);
        }
        let renamed = |&member: &u32| self.vertices[member as usize].map(|id| id.resolved(values));
        Self::of(members.iter().map(renamed), meter)
    }
}

/// The number of a vertex together with the player to move.
pub(super) fn turn(vertex: usize, mover: Player) -> usize {
    2 * vertex + mover as usize
}
