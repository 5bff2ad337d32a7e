//! The arguments of `asn1 import` that mark hot types.

use std::fs;
use std::path::{Path, PathBuf};

use asn1_schema::Import;
use clap::Args;
use clap::builder::TypedValueParser;

use crate::input::{Form, Input};
use crate::rules::Rule;
use crate::{Failure, wording};

#[derive(Args)]
#[command(next_help_heading = "Hot types")]
pub struct Samples {
    /// Mark the types that gain most from staying inlined under `Compact`, up to this share of the
    /// code that marking all would add
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    #[arg(requires_all = ["samples", "name", "from"], conflicts_with = "dynamic")]
    hot_budget: Option<u8>,
    /// Files with typical messages, or folders of them
    #[arg(long, num_args = 1.., value_name = "FILE", requires = "hot_budget")]
    samples: Vec<PathBuf>,
    /// The type of the samples: Name or Module.Name
    #[arg(long = "type", value_name = "TYPE", requires = "hot_budget")]
    name: Option<String>,
    /// The rules of the samples
    #[arg(long, value_name = "RULES", ignore_case = true, requires = "hot_budget")]
    #[arg(value_parser = Rule::parser(None).try_map(|rule| rule.ok_or("unknown rules")))]
    from: Option<Rule>,
    /// The form of the samples; without this, their contents decide
    #[arg(long = "input", value_enum, value_name = "FORM", ignore_case = true)]
    #[arg(requires = "hot_budget")]
    form: Option<Form>,
}

fn percent(text: &str) -> Result<u8, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|number| *number <= 100).ok_or("expected a whole number from 0 to 100")
}

/// The file at `path`, or those of the folder there that are not hidden.
fn files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let unread = |cause| Failure::Input(format!("cannot read {path:?}: {cause}"));
    let mut files = Vec::new();
    for entry in fs::read_dir(path).map_err(unread)? {
        let entry = entry.map_err(unread)?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.path().is_file() {
            files.push(entry.path());
        }
    }
    if files.is_empty() {
        return Err(Failure::Input(format!("the folder {path:?} has no samples")));
    }
    files.sort();
    Ok(files)
}

impl Samples {
    pub fn add_to(self, mut import: Import) -> Result<Import, Failure> {
        let (Some(percent), Some(name), Some(rule)) = (self.hot_budget, self.name, self.from)
        else {
            return Ok(import);
        };
        // The import itself shows the warnings.
        let (schema, _) = import.clone().root(&name).load_with_warnings()?;
        let ty = schema.get(&name).expect("a root is kept under the name that found it");
        for path in &self.samples {
            for file in files(path)? {
                let refuse = |cause: String| Failure::Input(format!("{file:?}: {cause}"));
                let undecoded = |error| wording::undecoded(rule, &error);
                let input = Input { form: self.form, file: Some(file.clone()) };
                if let Some(syntax) = rule.syntax {
                    let text = input.document(syntax)?.text;
                    (rule.decode)(&ty, text.trim_ascii_end()).map_err(undecoded).map_err(refuse)?;
                    import = (rule.sample)(import, &name, text.trim_ascii_end());
                    continue;
                }
                let messages = input.messages(&|bytes| (rule.decode)(&ty, bytes).is_ok());
                let messages = messages.map_err(|failure| match failure {
                    Failure::Input(cause) if file.is_file() => refuse(cause),
                    other => other,
                })?;
                for message in messages {
                    let decoded = (rule.decode)(&ty, &message.bytes);
                    if let Some(cause) = message.fault.clone().or(decoded.err().map(undecoded)) {
                        return Err(refuse(message.blame(&cause)));
                    }
                    import = (rule.sample)(import, &name, &message.bytes);
                }
            }
        }
        Ok(import.hot_budget(percent))
    }
}
