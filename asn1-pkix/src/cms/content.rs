//! A message of any type (RFC 5652, section 3).

use alloc::borrow::Cow;

use asn1_core::{Any, Asn1Codec, Oid};

use super::{AuthenticatedData, DigestedData, EncryptedData, EnvelopedData, SignedData};
use crate::oids;

/// A whole message (RFC 5652, section 3). `From` makes one of its content.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct ContentInfo<'a> {
    /// It selects the variant of `content`.
    pub content_type: Oid<&'a [u8]>,
    /// The content.
    #[asn1(explicit = 0, defined_by = content_type)]
    pub content: Content<'a>,
}

impl<'a> ContentInfo<'a> {
    /// The content, if the message is a signed one.
    pub const fn signed_data(&self) -> Option<&SignedData<'a>> {
        if let Content::Signed(data) = &self.content { Some(data) } else { None }
    }
}

macro_rules! contents {
    ($($variant:ident($type:ty) = $id:ident;)*) => {
        /// The content of a message.
        #[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
        #[asn1(open)]
        #[non_exhaustive]
        pub enum Content<'a> {
            $(
                #[doc = concat!("Under [`oids::", stringify!($id), "`].")]
                #[asn1(key = oids::$id)]
                $variant($type),
            )*
            /// Under any other identifier.
            #[asn1(unknown)]
            Other(Any<&'a [u8]>),
        }

        $(impl<'a> From<$type> for ContentInfo<'a> {
            fn from(content: $type) -> Self {
                Self { content_type: oids::$id, content: Content::$variant(content) }
            }
        })*
    };
}

contents! {
    Data(Cow<'a, [u8]>) = DATA;
    Signed(SignedData<'a>) = SIGNED_DATA;
    Enveloped(EnvelopedData<'a>) = ENVELOPED_DATA;
    Digested(DigestedData<'a>) = DIGESTED_DATA;
    Encrypted(EncryptedData<'a>) = ENCRYPTED_DATA;
    Authenticated(AuthenticatedData<'a>) = AUTHENTICATED_DATA;
}
