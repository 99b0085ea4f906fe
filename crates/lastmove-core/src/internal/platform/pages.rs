//! Memory for a large hash table, whose reads are random.
//!
//! With ordinary pages, most of such a read goes to a TLB miss. So on Linux a large table asks
//! for huge pages.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// In bytes. A slice that fills whole ones is the quickest to read.
pub const HUGE_PAGE: usize = 2 << 20;

/// A slice of plain numbers.
#[derive(Debug)]
pub struct Pages<T>(Kind<T>);

#[derive(Debug)]
enum Kind<T> {
    Ordinary(Vec<T>),
    /// The mapping, and how many of its bytes are in use.
    #[cfg(target_os = "linux")]
    Huge(memmap2::MmapMut, usize),
}

impl<T: Pod> Pages<T> {
    /// `length` zeros, or `None` if the system has no room.
    pub fn new(length: usize) -> Option<Self> {
        #[cfg(target_os = "linux")]
        {
            let bytes = length.checked_mul(size_of::<T>())?;
            if bytes >= HUGE_PAGE {
                // Linux aligns a mapping of whole huge pages. The last is left ordinary if it is only partly used.
                let map =
                    memmap2::MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
                // It is only advice, which a kernel may not know.
                let _ = map.advise_range(memmap2::Advice::HugePage, 0, bytes - bytes % HUGE_PAGE);
                return Some(Self(Kind::Huge(map, bytes)));
            }
        }
        let mut items = Vec::new();
        items.try_reserve_exact(length).ok()?;
        items.resize(length, T::zeroed());
        Some(items.into())
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Pages<T> {
    fn from(items: Vec<T>) -> Self {
        Self(Kind::Ordinary(items))
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Kind::Ordinary(items) => items,
            #[cfg(target_os = "linux")]
            Kind::Huge(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Kind::Ordinary(items) => items,
            #[cfg(target_os = "linux")]
            Kind::Huge(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}
