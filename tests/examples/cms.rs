use asn1_core_suite::{hex, unhex};

use crate::run_on;

/// A streamed SignedData whose content, `abc`, is in two segments.
fn message(attributes: &str) -> Vec<u8> {
    unhex(&format!(
        "3080 06092a864886f70d010702 a080 3080 020103 3100 \
         3080 06092a864886f70d010701 a080 2480 04026162 040163 0000 0000 0000 \
         3180 3080 020103 800107 300406022a03 {attributes} 300406022a04 0402beef 0000 0000 \
         0000 0000 0000"
    ))
}

fn part(name: &str, attributes: &str) -> String {
    let (status, bytes, errors) = run_on("cms", &[name], &message(attributes));
    assert_eq!(status, 0, "{errors}");
    hex(&bytes)
}

#[test]
fn what_is_signed_is_the_attributes_as_a_set_or_else_the_joined_content() {
    let attributes = "a00a 3008 06022a05 31020500";
    assert_eq!(part("signed", attributes), "310a300806022a0531020500");
    assert_eq!(part("signature", attributes), "beef");
    assert_eq!(part("content", attributes), "616263");
    assert_eq!(part("signed", ""), "616263");
}

#[test]
fn a_message_that_is_cut_or_is_text_gives_an_error_and_no_bytes() {
    for (file, cause) in [(&message("")[..50], "ends early"), (b"MIME-Version", "-outform DER")] {
        let (status, bytes, errors) = run_on("cms", &["signed"], file);
        assert_eq!((status, bytes.len()), (1, 0));
        assert!(errors.contains(cause), "{errors}");
    }
}
