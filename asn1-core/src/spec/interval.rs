//! Closed intervals and their unions, for values, sizes and alphabets alike.

use super::Wide;

/// The values from `lo` to `hi`, both included.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Interval {
    pub lo: Wide,
    pub hi: Wide,
}

impl Interval {
    pub const ALL: Self = Self { lo: Wide::MIN, hi: Wide::MAX };
    pub const SIZES: Self = Self { lo: Wide::ZERO, hi: Wide::MAX };

    /// An interval that a user wrote.
    #[track_caller]
    pub const fn stated(lo: Wide, hi: Wide) -> Self {
        assert!(lo.le(hi), "this range is empty: put the lower bound first");
        Self { lo, hi }
    }

    /// The values of a Rust integer type.
    #[inline]
    pub const fn of_integer(bits: u8, signed: bool) -> Self {
        let top = u128::MAX >> (128 - bits as u32);
        if signed {
            Self { lo: Wide::signed(!(top >> 1) as i128), hi: Wide::unsigned(top >> 1) }
        } else {
            Self { lo: Wide::ZERO, hi: Wide::unsigned(top) }
        }
    }

    #[inline]
    pub const fn single(value: usize) -> Self {
        let value = Wide::unsigned(value as u128);
        Self { lo: value, hi: value }
    }

    #[inline]
    pub const fn contains(self, value: Wide) -> bool {
        self.lo.le(value) && value.le(self.hi)
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        !self.lo.le(self.hi)
    }

    #[inline]
    pub const fn intersect(self, other: Self) -> Self {
        Self { lo: self.lo.greatest(other.lo), hi: self.hi.least(other.hi) }
    }

    #[inline]
    pub const fn covers(self, other: Self) -> bool {
        self.lo.le(other.lo) && other.hi.le(self.hi)
    }

    /// Whether one of `intervals` holds `value`, or there are none.
    pub const fn allow(intervals: &[Self], value: Wide) -> bool {
        let mut i = 0;
        while i < intervals.len() {
            if intervals[i].contains(value) {
                return true;
            }
            i += 1;
        }
        intervals.is_empty()
    }

    /// The least interval that holds every value of this one that `union` allows.
    pub const fn hull(self, union: &[Self]) -> Self {
        if union.is_empty() {
            return self;
        }
        let mut hull = Self { lo: Wide::MAX, hi: Wide::MIN };
        let mut i = 0;
        while i < union.len() {
            let part = union[i].intersect(self);
            if !part.is_empty() {
                hull = Self { lo: hull.lo.least(part.lo), hi: hull.hi.greatest(part.hi) };
            }
            i += 1;
        }
        hull
    }

    /// The least size of this interval, from `size` on, that `union` allows.
    #[inline]
    pub const fn least_size_from(&self, union: &[Self], size: usize) -> Option<usize> {
        let size = self.lo.greatest(Wide::unsigned(size as u128));
        let mut least = if union.is_empty() { size } else { Wide::MAX };
        let mut i = 0;
        while i < union.len() {
            if size.le(union[i].hi) {
                least = least.least(size.greatest(union[i].lo));
            }
            i += 1;
        }
        let limit = self.hi.least(Wide::unsigned(usize::MAX as u128));
        if least.le(limit) { Some(least.low() as usize) } else { None }
    }
}

/// Room for a sorted union of disjoint intervals, since a `const fn` cannot allocate.
pub struct Union<const N: usize> {
    intervals: [Interval; N],
    len: usize,
}

impl<const N: usize> Union<N> {
    pub const EMPTY: Self = Self { intervals: [Interval::ALL; N], len: 0 };

    /// The values of `stated` that are also in `inherited`; an empty `inherited` allows all.
    #[track_caller]
    pub const fn new(stated: &[Interval], inherited: &[Interval]) -> Self {
        let inherited = if inherited.is_empty() { &[Interval::ALL] } else { inherited };
        let mut union = Self::EMPTY;
        let mut i = 0;
        while i < stated.len() * inherited.len() {
            let part = stated[i / inherited.len()].intersect(inherited[i % inherited.len()]);
            if !part.is_empty() {
                union.insert(part);
            }
            i += 1;
        }
        assert!(
            union.len > 0,
            "no value meets both this constraint and that of the type: widen one of them"
        );
        union
    }

    /// Those of these values that `other` allows.
    #[track_caller]
    pub const fn and(self, other: &[Interval]) -> Self {
        Self::new(self.as_slice(), other)
    }

    pub const fn as_slice(&self) -> &[Interval] {
        self.intervals.split_at(self.len).0
    }

    #[track_caller]
    const fn insert(&mut self, mut new: Interval) {
        const ONE: Wide = Wide::unsigned(1);
        let (mut kept, mut i) = (0, 0);
        while i < self.len {
            let old = self.intervals[i];
            if old.lo.le(new.hi.plus(ONE)) && new.lo.le(old.hi.plus(ONE)) {
                new = Interval { lo: new.lo.least(old.lo), hi: new.hi.greatest(old.hi) };
            } else {
                self.intervals[kept] = old;
                kept += 1;
            }
            i += 1;
        }
        assert!(kept < N, "too many pieces: state the whole constraint on the underlying type");
        self.len = kept + 1;
        while kept > 0 && new.lo.le(self.intervals[kept - 1].lo) {
            self.intervals[kept] = self.intervals[kept - 1];
            kept -= 1;
        }
        self.intervals[kept] = new;
    }
}
