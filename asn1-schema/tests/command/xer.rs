//! XML into and out of the command.

use crate::notation::convert;

const TYPES: &str = "T ::= SEQUENCE { id INTEGER, name UTF8String, on BOOLEAN DEFAULT TRUE }";
const DER: &str = "3008 800107 8103203c0a";

#[test]
fn xer_is_indented_and_canonical_xer_is_left_as_it_is() {
    let to =
        |rules| convert(TYPES, &format!("--type T --from der --input hex --to {rules}"), DER).1;
    let laid_out = to("xer");
    assert!(laid_out.starts_with("<T>\n  <id>7</id>\n  <name> &lt;"), "{laid_out}");
    assert_eq!(to("cxer"), "<T><id>7</id><name> &lt;\n</name><on><true/></on></T>");
    let back = convert(TYPES, "--type T --from xer --to der --hex", laid_out);
    assert_eq!(back.1.trim(), DER.replace(' ', ""));
}

#[test]
fn many_documents_are_converted_and_a_bad_one_is_placed() {
    let xml = "<?xml version=\"1.0\"?>\n<T>\n <id>1</id><name/>\n</T>\n<T><id>x</id><name/></T>\n<T><id>3</id><name/></T>";
    let (status, output, errors) = convert(TYPES, "--type T --from xer --to der --hex --many", xml);
    assert_eq!((status, &*output), (Some(1), "30058001018100\n30058001038100\n"), "{errors}");
    assert!(errors.contains("T.id") && errors.contains("line 5"), "{errors}");
}

#[test]
fn a_schema_for_extended_xer_says_so_where_xer_is_used() {
    let to = |rules| {
        convert(
            "T ::= [XER: BASE64] OCTET STRING",
            &format!("--type T --from text --to {rules} --hex"),
            "'AB'H",
        )
    };
    let (status, output, warning) = to("cxer");
    assert!(
        (status, &*output) == (Some(0), "<T>AB</T>") && warning.contains("need extended XER"),
        "{warning}"
    );
    assert_eq!(to("der"), (Some(0), "0401ab\n".into(), String::new()));
}
