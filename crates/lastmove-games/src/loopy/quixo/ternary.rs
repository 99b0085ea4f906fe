//! Numbers of up to 25 ternary digits, as the set of their ones and the set of their twos.

const CHUNK_BITS: usize = 9;
const CHUNK_DIGITS: usize = 5;
const CHUNK_COUNT: u64 = POWERS[CHUNK_DIGITS];

pub(super) const POWERS: [u64; 26] = {
    let mut powers = [1; 26];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 3 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// Each run of bits, read as ternary.
static AS_TERNARY: [u16; 1 << CHUNK_BITS] = {
    let mut numbers = [0; 1 << CHUNK_BITS];
    let mut bits = 1;
    while bits < numbers.len() {
        numbers[bits] = 3 * numbers[bits / 2] + (bits % 2) as u16;
        bits += 1;
    }
    numbers
};

/// The ones of each small number in the low half, and its twos in the high.
static AS_SETS: [u64; CHUNK_COUNT as usize] = {
    let mut sets = [0; CHUNK_COUNT as usize];
    let mut number = 1;
    while number < sets.len() {
        sets[number] = sets[number / 3] << 1 | [0, 1, 1 << 32][number % 3];
        number += 1;
    }
    sets
};

#[inline]
pub(super) fn number(ones: u32, twos: u32) -> u64 {
    let chunk = |first: usize| {
        let read = |bits: u32| u64::from(AS_TERNARY[(bits >> first) as usize % AS_TERNARY.len()]);
        (read(ones) + 2 * read(twos)) * POWERS[first]
    };
    chunk(0)
        + chunk(CHUNK_BITS)
        + if (ones | twos) >> (2 * CHUNK_BITS) == 0 { 0 } else { chunk(2 * CHUNK_BITS) }
}

#[inline]
pub(super) fn digits(mut number: u64) -> [u32; 2] {
    let mut sets = 0;
    for first in [0, 1, 2, 3, 4].map(|chunk| chunk * CHUNK_DIGITS) {
        sets |= AS_SETS[(number % CHUNK_COUNT) as usize] << first;
        number /= CHUNK_COUNT;
    }
    [sets as u32, (sets >> 32) as u32]
}
