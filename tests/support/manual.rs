//! The README and the manual, so that `cargo test --doc` runs their code.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    architecture "docs/architecture.md"
    attributes "docs/attributes.md"
    embedded "docs/embedded.md"
    errors "docs/errors.md"
    interpreter "docs/interpreter.md"
    jer "docs/jer.md"
    memory "docs/memory.md"
    migrating "docs/migrating.md"
    rules "docs/rules.md"
    schemas "docs/schemas.md"
    senders "docs/senders.md"
    streams "docs/streams.md"
    strategies "docs/strategies.md"
    types "docs/types.md"
    xer "docs/xer.md"
}
