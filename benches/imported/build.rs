//! Compiles the schema that the features choose into `schema.rs`, and lists its roots in `roots.rs`.

use std::path::PathBuf;
use std::{env, fs};

use harness::protocol;
use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let (here, out) = (env::var("CARGO_MANIFEST_DIR")?, PathBuf::from(env::var("OUT_DIR")?));
    println!("cargo::rustc-link-arg-bin=whole=-Wl,-T,{here}/no-unwinding.ld");
    println!("cargo::rerun-if-changed=no-unwinding.ld");
    let chosen = |name: &str| env::var_os(format!("CARGO_FEATURE_{}", name.to_shouty_snake_case()));
    let Some(protocol) = protocol::ALL.iter().find(|each| chosen(each.name).is_some()) else {
        return Ok(());
    };
    if protocol.set.is_some() {
        println!("cargo::rerun-if-env-changed=ASN1_CORPUS");
    }
    for file in protocol.files()? {
        println!("cargo::rerun-if-changed={}", file.display());
    }

    let rules = if cfg!(any(feature = "rasn", feature = "asn1-codecs")) {
        protocol.rules.to_lowercase()
    } else if cfg!(feature = "compact") {
        format!("Compact<{}>", protocol.rules)
    } else {
        protocol.rules.into()
    };
    let (module, mut calls) = (protocol.module.to_snake_case(), String::new());
    for (index, root) in protocol.roots().enumerate() {
        let path = if cfg!(feature = "asn1-codecs") {
            root.replace('-', "_")
        } else if cfg!(feature = "rasn") {
            format!("{module}::{}", root.replace('-', ""))
        } else {
            format!("{module}::{}", root.to_upper_camel_case())
        };
        let name = format!("{}.{root}", protocol.module);
        calls += &format!("$each!({index}, root{index}, {name:?}, schema::{path}, {rules});");
    }
    let roots = format!("macro_rules! roots {{ ($each:ident) => {{ {calls} }} }}");
    fs::write(out.join("roots.rs"), roots)?;
    println!("cargo::rustc-env=PROTOCOL={}", protocol.name);

    #[cfg(any(feature = "typed", feature = "interpreted"))]
    with_asn1_core(protocol, &out)?;
    #[cfg(feature = "asn1-codecs")]
    with_asn1_codecs(protocol, &out)?;
    #[cfg(feature = "rasn")]
    with_rasn(protocol, &out)?;
    Ok(())
}

/// With a `BUDGET`, types are marked hot by the first, third and so on of the corpus's messages.
#[cfg(any(feature = "typed", feature = "interpreted"))]
fn with_asn1_core(protocol: &protocol::Protocol, out: &std::path::Path) -> Outcome {
    use asn1_schema::{Import, Memory};

    let roots: Vec<_> =
        protocol.roots().map(|root| format!("{}.{root}", protocol.module)).collect();
    let mut import = protocol.files()?.iter().fold(Import::new(), Import::schema);
    if cfg!(feature = "whole") {
        import = roots.iter().fold(import, |import, root| import.root(root));
    }
    if cfg!(feature = "arena") {
        import = import.memory(Memory::Arena);
    }
    #[cfg(feature = "lazy")]
    {
        import = import.keep("ProtocolIE-Field.value", asn1_schema::Keep::Lazy);
    }
    println!("cargo::rerun-if-env-changed=BUDGET");
    if let Ok(percent) = env::var("BUDGET") {
        import = import.hot_budget(percent.parse()?);
        for sample in protocol.messages()?.iter().step_by(2) {
            let root = &roots[usize::from(sample.root)];
            import = import.sample::<asn1_core::Aper>(root, &sample.bytes);
        }
    }
    if cfg!(feature = "interpreted") {
        import = import.dynamic(true);
        fs::write(out.join("blob"), import.load()?.to_bytes())?;
    }
    Ok(import.generate()?.write(out.join("schema.rs"))?)
}

#[cfg(feature = "asn1-codecs")]
fn with_asn1_codecs(protocol: &protocol::Protocol, out: &std::path::Path) -> Outcome {
    use asn1_compiler::generator::{Codec, Visibility};
    use quote::ToTokens;

    let output = out.join("schema.rs");
    let path = output.to_str().ok_or("asn1-compiler needs a UTF-8 path")?;
    let codec = if protocol.rules == "Aper" { Codec::Aper } else { Codec::Uper };
    let mut compiler =
        asn1_compiler::Asn1Compiler::new(path, &Visibility::Public, vec![codec], vec![]);
    compiler.set_rustfmt_generated_code(false);
    compiler.compile_files(&protocol.files()?)?;

    // `include!` takes no inner attributes.
    let mut file = syn::parse_file(&fs::read_to_string(&output)?)?;
    file.attrs.clear();
    Ok(fs::write(output, file.into_token_stream().to_string())?)
}

#[cfg(feature = "rasn")]
fn with_rasn(protocol: &protocol::Protocol, out: &std::path::Path) -> Outcome {
    use quote::ToTokens;
    use rasn_compiler::prelude::RasnBackend;
    use syn::visit_mut::{self, VisitMut};

    /// rasn-compiler's types demand each mandatory addition, and so refuse an older sender's message.
    struct OptionalAdditions;

    impl VisitMut for OptionalAdditions {
        fn visit_item_struct_mut(&mut self, item: &mut syn::ItemStruct) {
            for field in &mut item.fields {
                let words: String =
                    field.attrs.iter().map(|a| a.to_token_stream().to_string()).collect();
                let ty = &field.ty;
                let optional = ty.to_token_stream().to_string().starts_with("Option <");
                let addition = words.contains("extension_addition");
                if addition && !words.contains("default =") && !optional {
                    field.ty = syn::parse_quote!(Option<#ty>);
                }
            }
        }

        fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
            // The constructors would not match the changed fields, and nothing here calls them.
            if let Some((_, items)) = &mut module.content {
                items.retain(|item| !matches!(item, syn::Item::Impl(it) if it.trait_.is_none()));
            }
            visit_mut::visit_item_mod_mut(self, module);
        }
    }

    let compiler = rasn_compiler::Compiler::<RasnBackend, _>::new();
    let result =
        compiler.add_asn_sources_by_path(protocol.files()?.into_iter()).compile_to_string();
    let mut file = syn::parse_file(&result?.generated)?;
    OptionalAdditions.visit_file_mut(&mut file);
    // rasn-compiler leaves out LTE RRC's PDCP-Parameters. No message decodes it: its one user
    // travels as octets.
    let code = file.into_token_stream().to_string().replace("PDCPParameters", "bool");
    Ok(fs::write(out.join("schema.rs"), code)?)
}
