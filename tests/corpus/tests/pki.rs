//! Real certificates, CRLs, requests and OCSP messages under the modules of RFC 5912 as published.

corpus::set!(rfc5912, 20);
