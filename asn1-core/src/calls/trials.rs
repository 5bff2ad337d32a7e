//! What the checks of imported types use to look into kept bytes.

use super::{Asn1Decode, Rules, decode, with_rules};
use crate::allow::Allow;
use crate::codec::{Call, Context, Fail, RuleId, Step};
use crate::error::{Error, Violation};
use crate::kept::Any;
use crate::walk::value::Verdict;

/// Lets a `validate` function decode bytes that its value keeps, within the limits of the call.
///
/// The importer uses it to check an open type that has to stay an [`Any`], such as one that is sent
/// before its key. A trial counts against the memory limit, and the call fails if one passes a limit.
///
/// A trial decodes a whole value and drops it. If the bytes hold a secret, the type that is tried
/// must have a `Secret` for it: nothing else is wiped.
///
/// ```
/// use asn1_core::{Any, Asn1Decode, Der, ErrorKind, Trials, Violation};
///
/// #[derive(Debug, Asn1Decode)]
/// #[asn1(validate = Trials::with(Self::check))]
/// struct Setting {
///     value: Any,
///     id: u8,
/// }
///
/// impl Setting {
///     fn check(&self, trials: &Trials<'_>) -> Result<(), Violation> {
///         let holds = self.id != 1 || trials.fits::<bool>(&self.value).unwrap_or(true);
///         Violation::unless(holds, "value", "the setting 1 is a BOOLEAN")
///     }
/// }
///
/// assert!(Setting::decode::<Der>(b"\x30\x06\x01\x01\xff\x02\x01\x01").is_ok());
/// let error = Setting::decode::<Der>(b"\x30\x05\x05\x00\x02\x01\x01").unwrap_err();
/// assert_eq!((error.kind(), error.path()), (ErrorKind::Constraint, "Setting.value"));
/// ```
pub struct Trials<'c> {
    call: &'c Call,
    at: usize,
    #[cfg(feature = "bumpalo")]
    arena: bumpalo::Bump,
}

impl core::fmt::Debug for Trials<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Trials").finish_non_exhaustive()
    }
}

type Check<T> = fn(&T, &Trials<'_>) -> Result<(), Violation>;

/// A check that waits for its call.
pub struct Pending<'v, T>(&'v T, Check<T>);

impl<T> Verdict for Pending<'_, T> {
    #[inline]
    fn check(self, call: &Call, at: usize) -> Step {
        if call.allows(Allow::CONSTRAINTS) {
            return Ok(());
        }
        let trials = Trials {
            call,
            at,
            #[cfg(feature = "bumpalo")]
            arena: bumpalo::Bump::new(),
        };
        let outcome = self.1(self.0, &trials);
        if call.has_failed() { Err(Fail) } else { outcome.check(call, at) }
    }
}

fn trial<'a, R: Rules, T: Asn1Decode<'a>>(cx: &Context<'a>) -> Result<(), Error> {
    #[cfg(feature = "bumpalo")]
    crate::impls::unwiped::check_in_arena::<R, T>();
    decode::fresh::<R, T>(cx).map(drop)
}

impl Trials<'_> {
    /// Makes a `validate` function of `check`. It is not run if the call has [`Allow::CONSTRAINTS`].
    #[inline]
    pub fn with<'v, T: 'v>(check: Check<T>) -> impl FnOnce(&'v T) -> Pending<'v, T> {
        move |value| Pending(value, check)
    }

    /// Whether `any` decodes as a `T`, in the rules that it is in. That compiles `T` for all rules.
    ///
    /// `None` if the call does not ask: it has [`Allow::BAD_OPEN_TYPES`], or has passed a limit.
    /// Also `None` if `T` cannot hold a number or a time that its ASN.1 type admits.
    pub fn fits<'a, T: Asn1Decode<'a>>(&'a self, any: &'a Any<impl AsRef<[u8]>>) -> Option<bool> {
        self.decodes::<T>(
            if any.is_encoding() { any.rules } else { RuleId::Unencoded },
            any.bytes.as_ref(),
        )
    }

    /// The same for the contents of a string, which are in the rules of the call. It is also `None`
    /// in JER and XER, where a string in hex may be in any rules.
    pub fn fits_contents<'a, T: Asn1Decode<'a>>(&'a self, contents: &'a [u8]) -> Option<bool> {
        self.decodes::<T>(Some(self.call.rules).filter(|rules| !rules.is_text())?, contents)
    }

    fn decodes<'a, T: Asn1Decode<'a>>(&'a self, rules: RuleId, bytes: &'a [u8]) -> Option<bool> {
        if !self.call.checks_kept_bytes() {
            return None;
        }
        let decode = |cx: &mut Context<'a>| {
            #[cfg(feature = "bumpalo")]
            {
                cx.arena = Some(&self.arena);
            }
            with_rules!(rules, R => trial::<R, T>(cx), else Err(super::kept::from_other_rules()))
        };
        self.call.decodes(rules, bytes, self.at, &decode).ok()?
    }

    /// Pays for one level of a check that calls itself, which must stop if this is `false`. So the
    /// limits end one that would take exponential time.
    #[must_use]
    pub fn step(&self) -> bool {
        !self.call.has_failed() && self.call.recur(self.at).is_ok()
    }
}
