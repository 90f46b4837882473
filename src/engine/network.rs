//! The arithmetic of both games' neural networks, which `train` learns from self-play.
//!
//! A network is a list of rows of one width. Its file in `assets` holds them in order, as 16-bit
//! little-endian integers, so that every machine works out the same scores and plays the same games.
//!
//! The loops are plain ones, of which the compiler makes vector code. They wrap where they cannot
//! overflow, since it would not do so for a checked sum.

use pulp::Arch;

/// The integer that stands for 1.
pub const ONE: i16 = 256;

/// Aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row<const WIDTH: usize, T = i16>(pub [T; WIDTH]);

pub fn read_rows<const WIDTH: usize>(file: &[u8]) -> Vec<Row<WIDTH>> {
    let rows = file.as_chunks().0.as_chunks::<WIDTH>().0;
    rows.iter().map(|row| Row::from_fn(|at| i16::from_le_bytes(row[at]))).collect()
}

/// Does `work` with the vector instructions of `arch`, which is chosen at run time. The work is
/// compiled once for each choice, so it and all that it calls must be `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(arch: Arch, work: impl FnOnce(Arch) -> T) -> T {
    match arch {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Arch::V3(avx2) => avx2.vectorize(
            #[inline(always)]
            || work(Arch::V3(avx2)),
        ),
        // Other processors' vector instructions are there on every model, and so are always used.
        _ => work(Arch::Scalar),
    }
}

/// The sum of the products of two equally long lists of rows.
#[inline(always)]
pub fn dot<const WIDTH: usize>(arch: Arch, left: &[Row<WIDTH>], right: &[Row<WIDTH>]) -> i32 {
    debug_assert_eq!(left.len(), right.len());
    match arch {
        // The compiler does not find this instruction reliably.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Arch::V3(avx2) => {
            const { assert!(WIDTH.is_multiple_of(16)) };
            let mut sums = avx2.splat_i32x8(0);
            for (Row(left), Row(right)) in left.iter().zip(right) {
                for (&a, &b) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
                    let products =
                        avx2.multiply_wrapping_add_adjacent_i16x16(pulp::cast(a), pulp::cast(b));
                    sums = avx2.wrapping_add_i32x8(sums, products);
                }
            }
            pulp::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
        }
        _ => {
            let pairs =
                left.iter().zip(right).flat_map(|(left, right)| left.0.iter().zip(&right.0));
            pairs.fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
        }
    }
}

impl<const WIDTH: usize> Row<WIDTH> {
    pub const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> i16) -> Self {
        let mut row = Self::ZERO;
        for at in 0..WIDTH {
            row.0[at] = value(at);
        }
        row
    }

    #[inline(always)]
    pub fn add_times(&mut self, factor: i16, other: &Self) {
        for at in 0..WIDTH {
            self.0[at] = self.0[at].wrapping_add(factor.wrapping_mul(other.0[at]));
        }
    }
}
