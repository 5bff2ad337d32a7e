//! BER elements built the plain way, with nothing of the library.

/// The shortest length octets for `len` (X.690 8.1.3).
pub fn length(len: usize) -> Vec<u8> {
    if len < 128 {
        return vec![len as u8];
    }
    let octets: Vec<u8> = len.to_be_bytes().into_iter().skip_while(|&octet| octet == 0).collect();
    [vec![0x80 | octets.len() as u8], octets].concat()
}

/// An element of definite length.
pub fn tlv(identifier: &[u8], contents: &[u8]) -> Vec<u8> {
    [identifier, &length(contents.len()), contents].concat()
}

/// An element of indefinite length.
pub fn indefinite(identifier: &[u8], contents: &[u8]) -> Vec<u8> {
    [identifier, &[0x80], contents, &[0, 0]].concat()
}

/// The identifier and contents of each element of `bytes`, whose lengths are definite.
pub fn elements(mut bytes: &[u8]) -> Vec<(&[u8], &[u8])> {
    let mut found = Vec::new();
    while let [first, rest @ ..] = bytes {
        let more = match first & 0x1f {
            0x1f => 1 + rest.iter().take_while(|&&octet| octet >= 0x80).count(),
            _ => 0,
        };
        let (identifier, rest) = bytes.split_at(1 + more);
        let (len, rest) = match usize::from(rest[0]) {
            short @ 0..128 => (short, &rest[1..]),
            long => {
                let (octets, rest) = rest[1..].split_at(long - 128);
                (octets.iter().fold(0, |len, &octet| len << 8 | usize::from(octet)), rest)
            }
        };
        found.push((identifier, &rest[..len]));
        bytes = &rest[len..];
    }
    found
}
