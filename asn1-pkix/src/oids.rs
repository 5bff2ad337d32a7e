//! Object identifiers. Each is a pattern in a `match` on an `Oid<&[u8]>`.

use asn1_core::{Oid, oid};

macro_rules! oids {
    ($($group:literal { $($name:ident $arcs:literal)* })*) => {$($(
        #[doc = concat!($group, ": `", $arcs, "`.")]
        pub const $name: Oid<&[u8]> = oid!($arcs);
    )*)*};
}

oids! {
    "Attributes of names (RFC 5280, A.1; RFC 4519)" {
        COMMON_NAME "2.5.4.3"
        SURNAME "2.5.4.4"
        SERIAL_NUMBER "2.5.4.5"
        COUNTRY "2.5.4.6"
        LOCALITY "2.5.4.7"
        STATE_OR_PROVINCE "2.5.4.8"
        STREET "2.5.4.9"
        ORGANIZATION "2.5.4.10"
        ORGANIZATIONAL_UNIT "2.5.4.11"
        TITLE "2.5.4.12"
        DESCRIPTION "2.5.4.13"
        BUSINESS_CATEGORY "2.5.4.15"
        POSTAL_CODE "2.5.4.17"
        GIVEN_NAME "2.5.4.42"
        INITIALS "2.5.4.43"
        GENERATION_QUALIFIER "2.5.4.44"
        DN_QUALIFIER "2.5.4.46"
        PSEUDONYM "2.5.4.65"
        ORGANIZATION_IDENTIFIER "2.5.4.97"
        USER_ID "0.9.2342.19200300.100.1.1"
        DOMAIN_COMPONENT "0.9.2342.19200300.100.1.25"
        EMAIL_ADDRESS "1.2.840.113549.1.9.1"
    }
    "Extensions of certificates and CRLs (RFC 5280, A.2)" {
        SUBJECT_DIRECTORY_ATTRIBUTES "2.5.29.9"
        SUBJECT_KEY_IDENTIFIER "2.5.29.14"
        KEY_USAGE "2.5.29.15"
        PRIVATE_KEY_USAGE_PERIOD "2.5.29.16"
        SUBJECT_ALT_NAME "2.5.29.17"
        ISSUER_ALT_NAME "2.5.29.18"
        BASIC_CONSTRAINTS "2.5.29.19"
        CRL_NUMBER "2.5.29.20"
        CRL_REASON "2.5.29.21"
        HOLD_INSTRUCTION_CODE "2.5.29.23"
        INVALIDITY_DATE "2.5.29.24"
        DELTA_CRL_INDICATOR "2.5.29.27"
        ISSUING_DISTRIBUTION_POINT "2.5.29.28"
        CERTIFICATE_ISSUER "2.5.29.29"
        NAME_CONSTRAINTS "2.5.29.30"
        CRL_DISTRIBUTION_POINTS "2.5.29.31"
        CERTIFICATE_POLICIES "2.5.29.32"
        POLICY_MAPPINGS "2.5.29.33"
        AUTHORITY_KEY_IDENTIFIER "2.5.29.35"
        POLICY_CONSTRAINTS "2.5.29.36"
        EXTENDED_KEY_USAGE "2.5.29.37"
        FRESHEST_CRL "2.5.29.46"
        INHIBIT_ANY_POLICY "2.5.29.54"
        AUTHORITY_INFO_ACCESS "1.3.6.1.5.5.7.1.1"
        SUBJECT_INFO_ACCESS "1.3.6.1.5.5.7.1.11"
    }
    "Policies and their qualifiers (RFC 5280, 4.2.1.4)" {
        ANY_POLICY "2.5.29.32.0"
        CPS "1.3.6.1.5.5.7.2.1"
        USER_NOTICE "1.3.6.1.5.5.7.2.2"
    }
    "Purposes of keys (RFC 5280, 4.2.1.12)" {
        ANY_EXTENDED_KEY_USAGE "2.5.29.37.0"
        SERVER_AUTH "1.3.6.1.5.5.7.3.1"
        CLIENT_AUTH "1.3.6.1.5.5.7.3.2"
        CODE_SIGNING "1.3.6.1.5.5.7.3.3"
        EMAIL_PROTECTION "1.3.6.1.5.5.7.3.4"
        TIME_STAMPING "1.3.6.1.5.5.7.3.8"
        OCSP_SIGNING "1.3.6.1.5.5.7.3.9"
    }
    "Methods of access (RFC 5280, 4.2.2)" {
        ACCESS_OCSP "1.3.6.1.5.5.7.48.1"
        ACCESS_CA_ISSUERS "1.3.6.1.5.5.7.48.2"
        ACCESS_TIME_STAMPING "1.3.6.1.5.5.7.48.3"
        ACCESS_CA_REPOSITORY "1.3.6.1.5.5.7.48.5"
    }
    "OCSP (RFC 6960)" {
        OCSP_BASIC "1.3.6.1.5.5.7.48.1.1"
        OCSP_NONCE "1.3.6.1.5.5.7.48.1.2"
        OCSP_CRL "1.3.6.1.5.5.7.48.1.3"
        OCSP_ACCEPTABLE_RESPONSES "1.3.6.1.5.5.7.48.1.4"
        OCSP_NO_CHECK "1.3.6.1.5.5.7.48.1.5"
        OCSP_ARCHIVE_CUTOFF "1.3.6.1.5.5.7.48.1.6"
        OCSP_SERVICE_LOCATOR "1.3.6.1.5.5.7.48.1.7"
        OCSP_PREFERRED_SIGNATURE_ALGORITHMS "1.3.6.1.5.5.7.48.1.8"
        OCSP_EXTENDED_REVOKE "1.3.6.1.5.5.7.48.1.9"
    }
    "Types of content (RFC 5652, 3161 and 5958)" {
        DATA "1.2.840.113549.1.7.1"
        SIGNED_DATA "1.2.840.113549.1.7.2"
        ENVELOPED_DATA "1.2.840.113549.1.7.3"
        DIGESTED_DATA "1.2.840.113549.1.7.5"
        ENCRYPTED_DATA "1.2.840.113549.1.7.6"
        AUTHENTICATED_DATA "1.2.840.113549.1.9.16.1.2"
        TST_INFO "1.2.840.113549.1.9.16.1.4"
        ASYMMETRIC_KEY_PACKAGE "2.16.840.1.101.2.1.2.78.5"
    }
    "Attributes of messages and requests (RFC 5652, 2985, 5035 and 3161)" {
        CONTENT_TYPE "1.2.840.113549.1.9.3"
        MESSAGE_DIGEST "1.2.840.113549.1.9.4"
        SIGNING_TIME "1.2.840.113549.1.9.5"
        COUNTERSIGNATURE "1.2.840.113549.1.9.6"
        CHALLENGE_PASSWORD "1.2.840.113549.1.9.7"
        EXTENSION_REQUEST "1.2.840.113549.1.9.14"
        SIGNING_CERTIFICATE "1.2.840.113549.1.9.16.2.12"
        TIME_STAMP_TOKEN "1.2.840.113549.1.9.16.2.14"
        SIGNING_CERTIFICATE_V2 "1.2.840.113549.1.9.16.2.47"
    }
    "Digests" {
        SHA1 "1.3.14.3.2.26"
        SHA256 "2.16.840.1.101.3.4.2.1"
        SHA384 "2.16.840.1.101.3.4.2.2"
        SHA512 "2.16.840.1.101.3.4.2.3"
        SHA224 "2.16.840.1.101.3.4.2.4"
    }
    "RSA (RFC 8017)" {
        RSA_ENCRYPTION "1.2.840.113549.1.1.1"
        SHA1_WITH_RSA "1.2.840.113549.1.1.5"
        RSA_OAEP "1.2.840.113549.1.1.7"
        MGF1 "1.2.840.113549.1.1.8"
        P_SPECIFIED "1.2.840.113549.1.1.9"
        RSA_PSS "1.2.840.113549.1.1.10"
        SHA256_WITH_RSA "1.2.840.113549.1.1.11"
        SHA384_WITH_RSA "1.2.840.113549.1.1.12"
        SHA512_WITH_RSA "1.2.840.113549.1.1.13"
        SHA224_WITH_RSA "1.2.840.113549.1.1.14"
    }
    "Elliptic curves (RFC 5480 and 8410)" {
        EC_PUBLIC_KEY "1.2.840.10045.2.1"
        ECDSA_WITH_SHA256 "1.2.840.10045.4.3.2"
        ECDSA_WITH_SHA384 "1.2.840.10045.4.3.3"
        ECDSA_WITH_SHA512 "1.2.840.10045.4.3.4"
        P256 "1.2.840.10045.3.1.7"
        P384 "1.3.132.0.34"
        P521 "1.3.132.0.35"
        X25519 "1.3.101.110"
        X448 "1.3.101.111"
        ED25519 "1.3.101.112"
        ED448 "1.3.101.113"
    }
    "Encryption with a password (RFC 8018)" {
        PBKDF2 "1.2.840.113549.1.5.12"
        PBES2 "1.2.840.113549.1.5.13"
        HMAC_WITH_SHA1 "1.2.840.113549.2.7"
        HMAC_WITH_SHA256 "1.2.840.113549.2.9"
        AES128_CBC "2.16.840.1.101.3.4.1.2"
        AES256_CBC "2.16.840.1.101.3.4.1.42"
    }
}
