//! The identifier of an algorithm, which all the formats share.

use asn1_core::{Any, Asn1Codec, Asn1Decode, Der, Error, Oid};

/// An algorithm and its parameters (RFC 5280, 4.1.1.2).
///
/// ```
/// use asn1_pkix::{AlgorithmIdentifier, Asn1Encode, Der, oids};
///
/// let ed25519 = AlgorithmIdentifier::new(oids::ED25519);
/// assert_eq!(ed25519.encode::<Der>()?, b"\x30\x05\x06\x03\x2b\x65\x70");
/// # Ok::<(), asn1_pkix::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct AlgorithmIdentifier<'a> {
    /// Which algorithm it is.
    pub algorithm: Oid<&'a [u8]>,
    /// What the algorithm defines, such as the curve of a key.
    pub parameters: Option<Any<&'a [u8]>>,
}

impl<'a> AlgorithmIdentifier<'a> {
    /// An algorithm without parameters, such as Ed25519, ECDSA or SHA-256.
    pub const fn new(algorithm: Oid<&'a [u8]>) -> Self {
        Self { algorithm, parameters: None }
    }

    /// An algorithm whose parameters are NULL, as those of RSA keys and PKCS #1 v1.5 are.
    pub fn with_null(algorithm: Oid<&'a [u8]>) -> Self {
        Self::with_der(algorithm, b"\x05\x00")
    }

    /// An algorithm with `parameters`, which [`Any::from_value`] makes.
    pub fn with_parameters(algorithm: Oid<&'a [u8]>, parameters: &'a Any) -> Self {
        Self { algorithm, parameters: Some(parameters.borrowed()) }
    }

    pub(crate) fn with_der(algorithm: Oid<&'a [u8]>, parameters: &'static [u8]) -> Self {
        let parameters = Any::from_encoded::<Der>(parameters).expect("the constant is DER");
        Self { algorithm, parameters: Some(parameters) }
    }

    /// Decodes the parameters, if there are any.
    ///
    /// # Errors
    ///
    /// If they are not the DER of a `T`.
    pub fn parameters_as<T: Asn1Decode<'a>>(&self) -> Result<Option<T>, Error> {
        self.parameters.map(|any| any.decode_as::<Der, T>()).transpose()
    }
}
