//! What a search remembers about positions that it has finished with.

/// A position's fingerprint. A table compares 120 of its bits, so a false match is not to be
/// expected in any search that could ever be run.
pub type Key = u128;

/// Spreads a number over a key. The keys of a set's members add up to the key of the set.
pub fn key_of(number: u64) -> Key {
    let stir = |value: Key| {
        let value = value.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        value ^ value >> 64
    };
    stir(stir(stir(Key::from(number) + 1)))
}

/// A byte for each key. It starts with no memory and doubles as it fills, up to 64 MiB; a newer
/// entry then replaces an older one, which costs time but never truth.
#[derive(Default)]
pub struct Table {
    /// A key with its low byte replaced by the value; 0 if unused.
    slots: Vec<u128>,
    inserted: usize,
}

impl Table {
    const FIRST_SLOTS: usize = 1 << 8;
    const MOST_SLOTS: usize = 1 << 22;

    pub fn get(&self, key: Key) -> Option<u8> {
        let slot = *self.slots.get(self.index(key))?;
        (slot != 0 && slot >> 8 == key >> 8).then_some(slot as u8)
    }

    pub fn insert(&mut self, key: Key, value: u8) {
        self.inserted += 1;
        if self.inserted > self.slots.len() / 2 && self.slots.len() < Self::MOST_SLOTS {
            let larger = vec![0; (self.slots.len() * 2).max(Self::FIRST_SLOTS)];
            for slot in std::mem::replace(&mut self.slots, larger) {
                if slot != 0 {
                    self.store(slot);
                }
            }
        }
        self.store(key >> 8 << 8 | u128::from(value));
    }

    fn store(&mut self, slot: u128) {
        let index = self.index(slot);
        self.slots[index] = slot;
    }

    fn index(&self, key: Key) -> usize {
        (key >> 64) as usize & self.slots.len().wrapping_sub(1)
    }
}
