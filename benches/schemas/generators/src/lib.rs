//! Runs the peers' compilers on a schema of the corpus, for their build scripts.

use std::path::PathBuf;
use std::{env, fs};

pub use asn1_compiler::generator::Codec;
use asn1_compiler::generator::Visibility;
use quote::ToTokens;
use rasn_compiler::prelude::RasnBackend;
use syn::visit_mut::{self, VisitMut};

fn files(set: &str) -> Vec<PathBuf> {
    println!("cargo::rerun-if-env-changed=ASN1_CORPUS");
    let corpus = env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS must name the corpus");
    let folder = PathBuf::from(corpus).join("schemas").join(set);
    println!("cargo::rerun-if-changed={}", folder.display());
    let entries = fs::read_dir(&folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn output() -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("schema.rs")
}

/// Writes types for asn1-codecs.
pub fn asn1_codecs(set: &str, codec: Codec) {
    let output = output();
    let path = output.to_str().expect("asn1-compiler needs a UTF-8 path");
    let mut compiler =
        asn1_compiler::Asn1Compiler::new(path, &Visibility::Public, vec![codec], vec![]);
    compiler.set_rustfmt_generated_code(false);
    compiler.compile_files(&files(set)).unwrap();

    // `include!` takes no inner attributes.
    let mut file = syn::parse_file(&fs::read_to_string(&output).unwrap()).unwrap();
    file.attrs.clear();
    fs::write(output, file.into_token_stream().to_string()).unwrap();
}

/// Writes types for rasn.
pub fn rasn(set: &str) {
    let compiler = rasn_compiler::Compiler::<RasnBackend, _>::new();
    let result = compiler.add_asn_sources_by_path(files(set).into_iter()).compile_to_string();
    let mut file = syn::parse_file(&result.unwrap().generated).unwrap();
    OptionalAdditions.visit_file_mut(&mut file);
    fs::write(output(), file.into_token_stream().to_string()).unwrap();
}

/// rasn-compiler's types demand each mandatory addition, and so refuse an older sender's message.
struct OptionalAdditions;

impl VisitMut for OptionalAdditions {
    fn visit_item_struct_mut(&mut self, item: &mut syn::ItemStruct) {
        for field in &mut item.fields {
            let words: String =
                field.attrs.iter().map(|a| a.to_token_stream().to_string()).collect();
            let ty = &field.ty;
            let optional = ty.to_token_stream().to_string().starts_with("Option <");
            if words.contains("extension_addition") && !words.contains("default =") && !optional {
                field.ty = syn::parse_quote!(Option<#ty>);
            }
        }
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        // The constructors would no longer match the fields, and nothing here calls them.
        if let Some((_, items)) = &mut module.content {
            items.retain(|item| !matches!(item, syn::Item::Impl(block) if block.trait_.is_none()));
        }
        visit_mut::visit_item_mod_mut(self, module);
    }
}
