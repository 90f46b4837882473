//! The *transposition table*: what a search remembers about positions that it has finished with,
//! since the same position is reached by many orders of moves.

/// A position's fingerprint. A table compares 120 of its bits, so a false match is not to be
/// expected in any search that could ever be run.
pub type Key = u128;

/// Spreads a number over a key. In *Zobrist hashing* each mark on each square has such a key, and
/// a position's key combines those of its marks, so that a move updates it in one step.
pub const fn key_of(number: u64) -> Key {
    const fn stir(value: Key) -> Key {
        let value = value.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        value ^ value >> 64
    }
    stir(stir(stir(number as Key + 1)))
}

/// How much an engine may remember of its proofs.
#[derive(Clone, Copy)]
pub enum Memory {
    /// Little enough that the whole program stays under 64 MB.
    Play,
    /// A long proof fills two or three large tables, and is much slower with less.
    Solve,
}

impl Memory {
    /// One of an engine's `tables`.
    pub fn table<V: Copy + Default>(self, tables: usize) -> Table<V> {
        Table::with_limit(match self {
            Self::Play => (24 << 20) / tables,
            Self::Solve => 64 << 20,
        })
    }
}

/// A value for each key. It starts with no memory and doubles as it fills, up to its limit or until
/// memory runs short; a newer entry then replaces an older one, which costs time but never truth.
pub struct Table<V = u8> {
    slots: Vec<Slot<V>>,
    inserted: usize,
    most_bytes: usize,
    is_full_grown: bool,
}

#[derive(Clone, Copy, Default)]
struct Slot<V> {
    /// All zeros if the slot is unused.
    tag: Tag,
    value: V,
}

/// A key less one byte, which leaves room for a byte of value in a slot of 16.
type Tag = [u8; 15];

fn tag_of(key: Key) -> Tag {
    let [_, tag @ ..] = key.to_le_bytes();
    tag
}

impl<V: Copy + Default> Table<V> {
    const FIRST_SLOTS: usize = 1 << 8;
    /// Left for the rest of the program, which cannot go on without the memory that it asks for.
    const SPARE_BYTES: usize = 8 << 20;

    pub fn with_limit(most_bytes: usize) -> Self {
        Self { slots: Vec::new(), inserted: 0, most_bytes, is_full_grown: false }
    }

    pub fn get(&self, key: Key) -> Option<V> {
        let tag = tag_of(key);
        let slot = self.slots.get(self.index(tag))?;
        (slot.tag == tag && tag != Tag::default()).then_some(slot.value)
    }

    pub fn insert(&mut self, key: Key, value: V) {
        self.inserted = self.inserted.saturating_add(1);
        if self.inserted > self.slots.len() / 2 && !self.is_full_grown {
            self.grow();
        }
        let tag = tag_of(key);
        let index = self.index(tag);
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = Slot { tag, value };
        }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot<V>>()
    }

    /// Doubles in place. One more bit of each key then counts, so an entry stays or moves up.
    fn grow(&mut self) {
        let old = self.slots.len();
        let new = (old * 2).max(Self::FIRST_SLOTS);
        let bytes = new * size_of::<Slot<V>>();
        let spare = (4 * bytes).min(Self::SPARE_BYTES) / size_of::<Slot<V>>();
        if bytes > self.most_bytes || self.slots.try_reserve_exact(new - old + spare).is_err() {
            self.is_full_grown = true;
            return;
        }
        self.slots.resize(new, Slot::default());
        self.slots.shrink_to_fit();
        for index in 0..old {
            let home = self.index(self.slots[index].tag);
            if home >= old {
                self.slots.swap(index, home);
            }
        }
    }

    fn index(&self, tag: Tag) -> usize {
        let [.., a, b, c, d, _, _, _, _] = tag;
        u32::from_le_bytes([a, b, c, d]) as usize & self.slots.len().wrapping_sub(1)
    }
}

/// Gives a large table's memory back to the system. Once glibc has seen a large block freed whole,
/// it keeps later ones for itself, and a long match would hold twice what any search needs.
impl<V> Drop for Table<V> {
    fn drop(&mut self) {
        self.slots.clear();
        self.slots.shrink_to(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_growing_table_keeps_most_entries_and_invents_none() {
        let mut table = Table::with_limit(1 << 20);
        (0..10_000).for_each(|number| table.insert(key_of(number), number));
        let kept = (0..20_000).filter_map(|number| Some((number, table.get(key_of(number))?)));
        assert!(kept.inspect(|(number, value)| assert_eq!(number, value)).count() > 7_000);
        assert_eq!(table.get(0), None);
    }

    #[test]
    fn a_table_that_was_refused_memory_goes_on_without() {
        let mut table = Table::with_limit(0);
        table.insert(key_of(1), 1);
        assert_eq!(table.get(key_of(1)), None);
    }
}
