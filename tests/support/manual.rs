//! The READMEs, the manual and the programs of the first manual, so that `cargo test --doc` runs their code.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    core_readme "asn1-core/README.md"
    pkix_readme "asn1-pkix/README.md"
    schema_readme "asn1-schema/README.md"
    first_release "tests/support/manual-0.1.0.md"
    architecture "docs/architecture.md"
    attributes "docs/attributes.md"
    embedded "docs/embedded.md"
    errors "docs/errors.md"
    interpreter "docs/interpreter.md"
    jer "docs/jer.md"
    memory "docs/memory.md"
    migrating "docs/migrating.md"
    pkix "docs/pkix.md"
    rules "docs/rules.md"
    schemas "docs/schemas.md"
    senders "docs/senders.md"
    streams "docs/streams.md"
    strategies "docs/strategies.md"
    types "docs/types.md"
    xer "docs/xer.md"
}
