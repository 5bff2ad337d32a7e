//! The constraints that encodings depend on: what each set of rules sees of them, and what is valid.

use super::Number;

/// A set of integers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ranges(Vec<(Number, Number)>);

impl Ranges {
    pub(crate) fn new<N: Into<Number>>(intervals: impl IntoIterator<Item = (N, N)>) -> Self {
        let intervals = intervals.into_iter().map(|(low, high)| (low.into(), high.into()));
        let mut sorted: Vec<_> = intervals.filter(|(low, high)| low <= high).collect();
        sorted.sort_unstable();
        let mut merged: Vec<(Number, Number)> = Vec::new();
        for (low, high) in sorted {
            match merged.last_mut() {
                Some(last) if last.1.successor().is_none_or(|next| low <= next) => {
                    last.1 = last.1.max(high)
                }
                _ => merged.push((low, high)),
            }
        }
        Self(merged)
    }

    pub(crate) fn all() -> Self {
        Self(vec![(Number::Min, Number::Max)])
    }

    pub(crate) fn sizes() -> Self {
        Self(vec![(Number::Natural(0), Number::Max)])
    }

    pub(crate) fn is_all(&self) -> bool {
        self.0 == [(Number::Min, Number::Max)]
    }

    /// The least interval that holds all the members.
    pub(crate) fn hull(&self) -> Self {
        Self::new(self.0.first().zip(self.0.last()).map(|(first, last)| (first.0, last.1)))
    }

    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.intersection(other) == *other
    }

    /// Inclusive intervals in rising order, with gaps between them. In a model there is at least one.
    pub fn intervals(&self) -> &[(Number, Number)] {
        &self.0
    }

    /// The least member, or `None` for MIN.
    pub fn min(&self) -> Option<Number> {
        self.0.first().map(|first| first.0).filter(|&low| low != Number::Min)
    }

    /// The greatest member, or `None` for MAX.
    pub fn max(&self) -> Option<Number> {
        self.0.last().map(|last| last.1).filter(|&high| high != Number::Max)
    }

    /// Whether `number` is a member.
    pub fn contains(&self, number: impl Into<Number>) -> bool {
        let number = number.into();
        let reaching = self.0.partition_point(|&(_, high)| high < number);
        self.0.get(reaching).is_some_and(|&(low, _)| low <= number)
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        match (&self.0[..], &other.0[..]) {
            ([a], [b]) => Self::new([(a.0.max(b.0), a.1.min(b.1))]),
            _ => self.complement().union(&other.complement()).complement(),
        }
    }

    pub(crate) fn complement(&self) -> Self {
        let mut gaps = Vec::new();
        let mut next = Some(Number::Min);
        for &(low, high) in &self.0 {
            gaps.extend(next.zip(low.predecessor()));
            next = high.successor();
        }
        gaps.extend(next.zip(Some(Number::Max)));
        Self::new(gaps)
    }
}

/// One constraint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Constraint {
    /// Its extension root as PER sees it (X.691 10.3), which is without any EXCEPT.
    pub root: Ranges,
    /// Whether it has a marker. Then more than the root is [admitted](Self::admits).
    pub extensible: bool,
    sets: Box<Sets>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Sets {
    /// The extension root of X.680, to which an EXCEPT does matter.
    true_root: Ranges,
    admitted: Ranges,
    unmarked: Ranges,
    /// The bounds beyond `i64` of the additions that are written after a marker.
    wide_additions: Vec<Number>,
}

impl Constraint {
    /// One without a marker that admits `set`.
    pub(crate) fn of(set: Ranges) -> Self {
        let sets = Sets {
            true_root: set.clone(),
            admitted: set.clone(),
            unmarked: set.clone(),
            wide_additions: Vec::new(),
        };
        Self { root: set, extensible: false, sets: Box::new(sets) }
    }

    /// All that is valid in this version of the schema or a later one.
    pub fn admitted(&self) -> &Ranges {
        &self.sets.admitted
    }

    /// What is left when every EXCEPT and every part with a marker is ignored. That is what OER
    /// sees of values and sizes (X.696 8.2), and PER of an alphabet (X.691 10.3.11).
    pub fn unmarked(&self) -> &Ranges {
        &self.sets.unmarked
    }

    /// Whether `number` is admitted.
    pub fn admits(&self, number: impl Into<Number>) -> bool {
        self.admitted().contains(number)
    }

    /// The only number that is admitted, if there is just one.
    pub fn fixed(&self) -> Option<Number> {
        self.root.min().filter(|&only| !self.extensible && self.root.max() == Some(only))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sets.true_root.intervals().is_empty()
    }

    /// What is admitted, unless the root and the marker say as much about the members of `all`.
    pub(crate) fn within(&self, all: &Ranges) -> Option<&Ranges> {
        Some(self.admitted())
            .filter(|it| !it.covers(if self.extensible { all } else { &self.root }))
    }

    /// The bounds that OER sees, unless the root and the marker say as much.
    pub(crate) fn oer(&self, all: &Ranges) -> Option<Ranges> {
        let usual = if self.extensible { all } else { &self.root };
        Some(self.unmarked().hull().intersection(all)).filter(|bounds| *bounds != usual.hull())
    }

    /// As an alphabet: the characters that PER sees or that have a marker, and those that are valid
    /// if they are fewer.
    pub(crate) fn characters(&self) -> (Option<(&Ranges, bool)>, Option<&Ranges>) {
        let within = Some(self.admitted()).filter(|admitted| *admitted != self.unmarked());
        match self.unmarked().is_all() {
            true => ((self.extensible && within.is_none()).then_some((&self.root, true)), within),
            false => (Some((self.unmarked(), false)), within),
        }
    }

    /// The union or the intersection (X.680 50.3 and 50.4).
    pub(crate) fn combined(&self, other: &Self, by: fn(&Ranges, &Ranges) -> Ranges) -> Self {
        let (a, b) = (&self.sets, &other.sets);
        Self {
            root: by(&self.root, &other.root),
            extensible: self.extensible || other.extensible,
            sets: Box::new(Sets {
                true_root: by(&a.true_root, &b.true_root),
                admitted: by(&a.admitted, &b.admitted),
                unmarked: by(&a.unmarked, &b.unmarked),
                wide_additions: [&a.wide_additions[..], &b.wide_additions].concat(),
            }),
        }
    }

    /// EXCEPT, which no rule sees (X.691 10.3.21, X.696 8.2.6).
    pub(crate) fn remove(&mut self, other: &Self) {
        let (rest, sets) = (other.sets.true_root.complement(), &mut self.sets);
        sets.true_root = sets.true_root.intersection(&rest);
        sets.admitted = sets.admitted.intersection(&rest);
    }

    /// Keeps it to the values of `all`. A set that says nothing stays so.
    pub(crate) fn clip(&mut self, all: &Ranges) {
        let Sets { true_root, admitted, unmarked, .. } = &mut *self.sets;
        let others = [admitted, unmarked].into_iter().filter(|set| !set.is_all());
        others.chain([&mut self.root, true_root]).for_each(|set| *set = set.intersection(all));
    }

    /// The bounds, in any of its sets or among its additions, that no `i64` holds.
    pub(crate) fn wide_bounds(&self) -> impl Iterator<Item = Number> {
        let sets = [&self.root, self.admitted(), self.unmarked()];
        (sets.into_iter().flat_map(|set| [set.min(), set.max()]).flatten())
            .filter(|bound| bound.signed().is_none_or(|it| i64::try_from(it).is_err()))
            .chain(self.wide_additions())
    }

    /// Those among its additions.
    pub(crate) fn wide_additions(&self) -> impl Iterator<Item = Number> {
        self.sets.wide_additions.iter().copied().filter(|number| self.admits(*number))
    }

    /// Notes the `additions` that are written after its marker.
    pub(crate) fn add(&mut self, additions: &Self) {
        self.sets.wide_additions.extend(additions.wide_bounds());
    }

    /// Puts a marker after it.
    pub(crate) fn extend(&mut self) {
        self.extensible = true;
        (self.sets.admitted, self.sets.unmarked) = (Ranges::all(), Ranges::all());
    }

    /// As the parent of another constraint, it loses its marker (X.680 50.8, X.696 8.2.3).
    pub(crate) fn close(&mut self) {
        if self.extensible {
            self.sets.unmarked = self.root.clone();
            self.keep_root();
        }
    }

    /// As a contained subtype, it brings its root (X.680 51.3.3). What a marker hides from the
    /// rules stays hidden (X.691 10.3.20, X.696 8.2.1 e).
    pub(crate) fn keep_root(&mut self) {
        self.extensible = false;
        self.sets.admitted = self.sets.true_root.clone();
    }

    /// Makes it one that is checked, and that no rule sees.
    pub(crate) fn hide(&mut self) {
        (self.root, self.extensible, self.sets.unmarked) = (Ranges::all(), false, Ranges::all());
    }
}

/// What the constraints on a REAL say about its encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RealForm {
    /// OER sends it as IEEE 754's binary32 (X.696 12.2).
    Binary32,
    /// OER sends it as IEEE 754's binary64 (X.696 12.3).
    Binary64,
    /// Its base is 10.
    Decimal,
}

/// The constraints on a type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Constraints {
    /// The values of an INTEGER.
    pub value: Option<Constraint>,
    /// SIZE of a string or list. Its least member is never MIN.
    pub size: Option<Constraint>,
    /// FROM, as code points. It lies within the repertoire of the type, which is not a legacy one.
    pub alphabet: Option<Constraint>,
    /// The arcs of the one value of a syntax of an embedded value, which PER and OER do not send.
    pub predefined: Option<Box<[u128]>>,
    /// The settings of a TIME.
    pub settings: Option<asn1_core::__private::Settings>,
    /// The mantissa, base and exponent of a REAL.
    pub(crate) real: Box<[Option<Constraint>; 3]>,
}

impl Constraints {
    /// The form of a REAL, if it is not the usual one.
    pub fn real_form(&self) -> Option<RealForm> {
        let [mantissa, base, exponent] = &*self.real;
        let is_within = |part: &Option<Constraint>, low, high| {
            part.as_ref().is_some_and(|part| Ranges::new([(low, high)]).covers(part.unmarked()))
        };
        let fits = |bits: u32, greatest: i128| {
            is_within(mantissa, 1 - (1 << bits), (1 << bits) - 1)
                && is_within(exponent, 1 - greatest, greatest)
        };
        match base.as_ref()? {
            base if !base.root.contains(2) && base.root.contains(10) => Some(RealForm::Decimal),
            base if !base.unmarked().contains(2) || base.unmarked().contains(10) => None,
            _ if fits(24, 127) => Some(RealForm::Binary32),
            _ => fits(53, 1023).then_some(RealForm::Binary64),
        }
    }

    /// Whether a REAL can have base 10.
    pub(crate) fn admits_decimal(&self) -> bool {
        self.real[1].as_ref().is_none_or(|base| base.admits(10))
    }

    pub(crate) fn each(&self) -> [&Option<Constraint>; 6] {
        let [mantissa, base, exponent] = &*self.real;
        [&self.value, &self.size, &self.alphabet, mantissa, base, exponent]
    }

    pub(crate) fn each_mut(&mut self) -> [&mut Option<Constraint>; 6] {
        let [mantissa, base, exponent] = &mut *self.real;
        [&mut self.value, &mut self.size, &mut self.alphabet, mantissa, base, exponent]
    }

    /// Changes each that is there.
    pub(crate) fn change(&mut self, change: impl FnMut(&mut Constraint)) {
        self.each_mut().into_iter().flatten().for_each(change);
    }

    /// These, and of `inherited` the ones that these lack.
    pub(crate) fn or(mut self, inherited: &Self) -> Self {
        for (own, inherited) in self.each_mut().into_iter().zip(inherited.each()) {
            if own.is_none() {
                own.clone_from(inherited);
            }
        }
        self.predefined = self.predefined.or_else(|| inherited.predefined.clone());
        self.settings = self.settings.or(inherited.settings);
        self
    }
}
