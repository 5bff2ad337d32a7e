//! Certificates and CRLs (RFC 5280), and requests for certificates (RFC 2986).

mod certificate;
mod crl;
mod crl_extensions;
pub(crate) mod extension;
mod general_name;
mod key_extensions;
mod known;
mod name;
mod name_extensions;
mod name_text;
mod policy_extensions;
mod request;
mod text;
mod time;

pub use certificate::*;
pub use crl::*;
pub use crl_extensions::*;
pub use extension::{Extension, ExtensionValue, Extensions};
pub use general_name::*;
pub use key_extensions::*;
pub use known::*;
pub use name::*;
pub use name_extensions::*;
pub use name_text::ParseNameError;
pub use policy_extensions::*;
pub use request::*;
pub use text::{DirectoryString, DisplayText};
pub use time::*;
