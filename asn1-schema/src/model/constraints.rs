//! Effective constraints: the three that encodings depend on.

/// A set of integers. `i128::MIN` and `i128::MAX` as ends stand for MIN and MAX.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranges(Vec<(i128, i128)>);

impl Ranges {
    pub(crate) fn new(intervals: impl IntoIterator<Item = (i128, i128)>) -> Self {
        let mut sorted: Vec<_> = intervals.into_iter().filter(|(low, high)| low <= high).collect();
        sorted.sort_unstable();
        let mut merged: Vec<(i128, i128)> = Vec::new();
        for (low, high) in sorted {
            match merged.last_mut() {
                Some(last) if low <= last.1.saturating_add(1) => last.1 = last.1.max(high),
                _ => merged.push((low, high)),
            }
        }
        Self(merged)
    }

    /// Inclusive intervals in rising order, with gaps between them. In a model there is at least one.
    pub fn intervals(&self) -> &[(i128, i128)] {
        &self.0
    }

    /// The least member, or `None` for MIN.
    pub fn min(&self) -> Option<i128> {
        self.0.first().map(|first| first.0).filter(|&low| low != i128::MIN)
    }

    /// The greatest member, or `None` for MAX.
    pub fn max(&self) -> Option<i128> {
        self.0.last().map(|last| last.1).filter(|&high| high != i128::MAX)
    }

    /// Whether `number` is a member.
    pub fn contains(&self, number: i128) -> bool {
        self.0.iter().any(|&(low, high)| (low..=high).contains(&number))
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.complement().union(&other.complement()).complement()
    }

    pub(crate) fn complement(&self) -> Self {
        let mut gaps = Vec::new();
        let mut next = Some(i128::MIN);
        for &(low, high) in &self.0 {
            gaps.extend(next.zip(low.checked_sub(1)));
            next = high.checked_add(1);
        }
        gaps.extend(next.zip(Some(i128::MAX)));
        Self::new(gaps)
    }
}

/// One constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraint {
    /// What it admits before any extension marker.
    pub root: Ranges,
    /// Whether it has a marker. Then everything outside the root is admitted too.
    pub extensible: bool,
}

impl Constraint {
    /// Whether `number` is admitted.
    pub fn admits(&self, number: i128) -> bool {
        self.extensible || self.root.contains(number)
    }

    /// The only number that is admitted, if there is just one.
    pub fn fixed(&self) -> Option<i128> {
        self.root.min().filter(|&only| !self.extensible && self.root.max() == Some(only))
    }
}

/// The constraints on a type. Whether a rule can see one is for that rule to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraints {
    /// The values of an INTEGER.
    pub value: Option<Constraint>,
    /// SIZE of a string or list. Its least member is never MIN.
    pub size: Option<Constraint>,
    /// FROM, as code points. It lies within the repertoire of the type, which is not a legacy one.
    pub alphabet: Option<Constraint>,
}

impl Constraints {
    pub(crate) fn each(&self) -> [&Option<Constraint>; 3] {
        [&self.value, &self.size, &self.alphabet]
    }

    pub(crate) fn each_mut(&mut self) -> [&mut Option<Constraint>; 3] {
        [&mut self.value, &mut self.size, &mut self.alphabet]
    }

    /// These, and of `inherited` the ones that these lack.
    pub(crate) fn or(mut self, inherited: &Self) -> Self {
        for (own, inherited) in self.each_mut().into_iter().zip(inherited.each()) {
            if own.is_none() {
                own.clone_from(inherited);
            }
        }
        self
    }
}
