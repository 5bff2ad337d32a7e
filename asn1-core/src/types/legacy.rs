//! The characters of a Teletex, Videotex, Graphic or General string that is held as octets.

const ESCAPE: u8 = 0x1b;

/// T.61's characters from 0xa0 and from 0xe0. NUL stands for a code that has none.
const SIGNS: &str = "\0¡¢£$¥#§¤\0\0«\0\0\0\0°±²³×µ¶·÷\0\0»¼½¾¿";
const LETTERS: &str = "\u{2126}ÆÐªĦ\0ĲĿŁØŒºÞŦŊŉĸæđðħıĳŀłøœßþŧŋ";

/// For each of T.61's accents from 0xc1, the letters that can follow it, each with what the two are.
const ACCENTED: &str = "AÀEÈIÌOÒUÙaàeèiìoòuù|\
    AÁCĆEÉIÍLĹNŃOÓRŔSŚUÚYÝZŹaácćeéiílĺnńoórŕsśuúyýzź|\
    AÂCĈEÊGĜHĤIÎJĴOÔSŜUÛWŴYŶaâcĉeêgĝhĥiîjĵoôsŝuûwŵyŷ|\
    AÃIĨNÑOÕUŨaãiĩnñoõuũ|\
    AĀEĒIĪOŌUŪaāeēiīoōuū|\
    AĂGĞUŬaăgğuŭ|\
    CĊEĖGĠIİZŻcċeėgġzż|\
    AÄEËIÏOÖUÜYŸaäeëiïoöuüyÿ||\
    AÅUŮaåuů|\
    CÇGĢKĶLĻNŅRŖSŞTŢcçgģkķlļnņrŗsştţ||\
    OŐUŰoőuű|\
    AĄEĘIĮUŲaąeęiįuų|\
    CČDĎEĚLĽNŇRŘSŠTŤZŽcčdďeělľnňrřsštťzž";

/// Takes the character of T.61 that starts with `first`, and may go on in `later`.
fn teletex(first: u8, later: &mut &[u8]) -> Option<char> {
    match first {
        ..0xa0 => Some(first.into()),
        0xa0..=0xc0 => SIGNS.chars().nth((first - 0xa0).into()).filter(|c| *c != '\0'),
        0xc1..0xe0 => {
            let letter = char::from(*later.split_off_first().filter(|it| it.is_ascii())?);
            let pairs = ACCENTED.split('|').nth((first - 0xc1).into())?;
            pairs.chars().skip_while(|c| *c != letter).nth(1)
        }
        0xe0.. => LETTERS.chars().nth((first - 0xe0).into()).filter(|c| *c != '\0'),
    }
}

/// Whether the `octets` of a Teletex, Videotex, Graphic or General string have only characters that
/// are `permitted`. The importer checks a FROM beyond ASCII so.
///
/// Senders write these strings in UTF-8, Latin-1 or T.61 and do not say which, so one of those
/// readings must fit. A string with an ISO 2022 escape is in sets that this crate does not
/// interpret, and passes.
///
/// ```
/// let only_e_acute = |octets: &[u8]| asn1_core::spells_only(octets, &|c| c == 'é');
/// assert!(only_e_acute(b"\xc3\xa9") && only_e_acute(b"\xe9") && only_e_acute(b"\xc2e"));
/// assert!(!only_e_acute(b"\xe8") && !only_e_acute(b"e"));
/// ```
pub fn spells_only(octets: &[u8], permitted: &dyn Fn(char) -> bool) -> bool {
    let mut rest = octets;
    let mut in_teletex = core::iter::from_fn(|| Some(teletex(*rest.split_off_first()?, &mut rest)));
    octets.contains(&ESCAPE)
        || str::from_utf8(octets).is_ok_and(|text| text.chars().all(permitted))
        || octets.iter().all(|octet| permitted((*octet).into()))
        || in_teletex.all(|c| c.is_some_and(permitted))
}
