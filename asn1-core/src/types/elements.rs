//! Lists of elements that an object set describes, such as 3GPP's information elements.

/// A struct of a key and an open type. The importer implements this for those that are in lists.
pub trait InformationElement {
    /// An object of the set: its key, and in a tuple with that any other fields that it fixes in
    /// the element, such as a criticality.
    type Object;

    /// The object at `index` of the set, and whether it is mandatory.
    fn object(index: usize) -> Option<(Self::Object, bool)>;

    /// Whether the element has the key of `object`.
    fn is(&self, object: &Self::Object) -> bool;
}

/// Compares a list of elements with their object set. No decoder does, since a protocol says itself
/// how a receiver answers.
///
/// ```
/// use asn1_core::{InformationElement, InformationElements};
///
/// struct Field(u8);
///
/// impl InformationElement for Field {
///     type Object = u8;
///
///     fn object(index: usize) -> Option<(u8, bool)> {
///         [(10, true), (20, true), (30, false)].get(index).copied()
///     }
///
///     fn is(&self, object: &u8) -> bool {
///         self.0 == *object
///     }
/// }
///
/// let fields = [Field(20), Field(20)];
/// assert!(fields.missing().eq([10]) && fields.repeated().eq([20]));
/// ```
pub trait InformationElements<E: InformationElement> {
    /// The mandatory objects that have no element, in the order of the set.
    fn missing(&self) -> impl Iterator<Item = E::Object>;

    /// The objects that have more than one.
    fn repeated(&self) -> impl Iterator<Item = E::Object>;
}

impl<E: InformationElement> InformationElements<E> for [E] {
    fn missing(&self) -> impl Iterator<Item = E::Object> {
        let mandatory = (0..).map_while(E::object).filter(|(_, is_mandatory)| *is_mandatory);
        mandatory.map(|(object, _)| object).filter(|object| !self.iter().any(|it| it.is(object)))
    }

    fn repeated(&self) -> impl Iterator<Item = E::Object> {
        let objects = (0..).map_while(E::object).map(|(object, _)| object);
        objects.filter(|object| self.iter().filter(|it| it.is(object)).nth(1).is_some())
    }
}
