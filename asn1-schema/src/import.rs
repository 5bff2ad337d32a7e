//! The whole way from schema files to a Rust file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use asn1_core::Rules;
use asn1_core::dynamic::Schema;

use crate::emit::{self, Keep, Memory, Style};
use crate::model::Model;
use crate::profile::{Profile, Sample};
use crate::{Diagnostic, Error, Sources, output, stack};

/// What to import, and how.
///
/// ```
/// let generated = asn1_schema::Import::new()
///     .text("m.asn", "M DEFINITIONS ::= BEGIN  Level ::= INTEGER (0..7)  END")
///     .generate()?;
/// assert!(generated.code().contains("pub struct Level(pub u8);"));
/// # Ok::<(), asn1_schema::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Import {
    paths: Vec<PathBuf>,
    texts: Sources,
    roots: Vec<String>,
    kept: Vec<(String, Keep)>,
    style: Style,
    profile: Profile,
    dynamic: bool,
}

impl Import {
    /// Owned types, and no schema yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or every `.asn` and `.asn1` file in a folder and the folders below it.
    pub fn schema(mut self, path: impl AsRef<Path>) -> Self {
        self.paths.push(path.as_ref().to_owned());
        self
    }

    /// Adds modules that are not in a file. Errors call them `name`.
    pub fn text(mut self, name: &str, text: impl AsRef<[u8]>) -> Self {
        self.texts.add_bytes(name, text.as_ref());
        self
    }

    /// Keeps only this type, the other roots, and what they reach. `Name` or `Module.Name`.
    /// A fault in a definition that no root reaches is then no error.
    pub fn root(mut self, name: &str) -> Self {
        self.roots.push(name.to_owned());
        self
    }

    /// Chooses where strings and lists are held.
    pub fn memory(mut self, memory: Memory) -> Self {
        self.style.memory = memory;
        self
    }

    /// With [`Memory::Heapless`], the most elements, octets or characters that any list or string
    /// has room for. The default is 256.
    pub fn capacity(mut self, capacity: u32) -> Self {
        self.style.capacity = capacity;
        self
    }

    /// Adds a derive to every type, such as `Hash` or `serde::Serialize`.
    pub fn derive(mut self, path: &str) -> Self {
        self.style.derives.push(path.to_owned());
        self
    }

    /// Has a member held as `how` says. `place` is `Type.member` or `Module.Type.member`, with more
    /// names for a member inside that one; or it is `open`, for every open type that has a table.
    ///
    /// ```
    /// use asn1_schema::{Import, Keep};
    ///
    /// let schema = "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN
    ///     Signed ::= SEQUENCE { body Body, signature OCTET STRING }
    ///     Body ::= SEQUENCE { serial INTEGER }
    /// END";
    /// let generated = Import::new().text("m.asn", schema).keep("Signed.body", Keep::Raw).generate()?;
    /// assert!(generated.code().contains("pub body: WithRaw<Body>,"));
    /// # Ok::<(), asn1_schema::Error>(())
    /// ```
    pub fn keep(mut self, place: &str, how: Keep) -> Self {
        self.kept.push((place.to_owned(), how));
        self
    }

    /// Marks as `#[asn1(hot)]` the types that gain the most from staying inlined under
    /// [`Compact`](asn1_core::Compact), judged by the [samples](Self::sample). `percent` is their
    /// estimated share of the code that inlining every type would add.
    ///
    /// ```
    /// let schema = "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN
    ///     Pdu ::= CHOICE { ping Ping, setup Setup }
    ///     Ping ::= SEQUENCE { id INTEGER (0..127) }
    ///     Setup ::= SEQUENCE { name IA5String, peers SEQUENCE OF OCTET STRING }
    /// END";
    /// let import = asn1_schema::Import::new().text("m.asn", schema);
    /// let generated = import.hot_budget(50).sample::<asn1_core::Uper>("Pdu", [0x07]).generate()?;
    /// assert!(generated.code().contains("hot)]\n    pub struct Ping"));
    /// assert!(generated.code().contains("tags)]\n    pub struct Setup"));
    /// # Ok::<(), asn1_schema::Error>(())
    /// ```
    pub fn hot_budget(mut self, percent: u8) -> Self {
        self.profile.percent = Some(percent);
        self
    }

    /// Adds a typical message, of the type `name` in the rules `R`, for [`Self::hot_budget`].
    pub fn sample<R: Rules>(mut self, name: &str, message: impl AsRef<[u8]>) -> Self {
        self.profile.samples.push(Sample::new::<R>(name, message.as_ref()));
        self
    }

    /// Whether to write, in place of types, one `static SCHEMA: &[u8]`: the blob from which
    /// [`Schema::from_bytes`] makes what [`Self::load`] gives.
    pub fn dynamic(mut self, dynamic: bool) -> Self {
        self.dynamic = dynamic;
        self
    }

    /// Reads the schemas for the interpreter, with nothing to compile. The warnings on the types
    /// that are kept go to standard error, a line each; [`Self::load_with_warnings`] returns them.
    pub fn load(&self) -> Result<Schema, Error> {
        self.load_with_warnings().map(|(schema, warnings)| warned(schema, &warnings))
    }

    /// Like [`Self::load`], for reading value notation.
    #[cfg(feature = "_notation")]
    #[doc(hidden)]
    pub fn notation(&self) -> Result<crate::notation::Notation, Error> {
        let (mut model, _) = self.resolve()?;
        let constants = std::mem::take(&mut model.constants);
        let schema = warned(model.to_schema()?, &model.warnings());
        model.constants = constants;
        let unrooted = Self { roots: Vec::new(), ..self.clone() };
        Ok(crate::notation::Notation::new(model, schema, unrooted))
    }

    /// The model with its constants, and its schema, without a word on standard error.
    #[cfg(feature = "_notation")]
    pub(crate) fn load_with_model(&self) -> Result<(Model, Schema), Error> {
        let (model, _) = self.resolve()?;
        let schema = model.to_schema()?;
        Ok((model, schema))
    }

    /// Like [`Self::load`], but prints nothing.
    ///
    /// ```
    /// let schema = "M DEFINITIONS ::= BEGIN  Code ::= IA5String (PATTERN \"[a-z]+\")  END";
    /// let (schema, warnings) = asn1_schema::Import::new().text("m.asn", schema).load_with_warnings()?;
    /// assert!(schema.get("Code").is_some() && warnings[0].message().contains("not enforced"));
    /// # Ok::<(), asn1_schema::Error>(())
    /// ```
    pub fn load_with_warnings(&self) -> Result<(Schema, Vec<Diagnostic>), Error> {
        let (mut model, _) = self.resolve()?;
        // The interpreter has no constants, so their warnings do not concern it.
        model.constants.clear();
        Ok((model.to_schema()?, model.warnings()))
    }

    /// Reads the schemas and writes the Rust source in memory.
    pub fn generate(&self) -> Result<Generated, Error> {
        let (mut model, inputs) = self.resolve()?;
        let floats = emit::float_warning(&model).filter(|_| !self.dynamic);
        let code = if self.dynamic {
            emit::blob(&model.to_schema()?)
        } else {
            stack::with_room(|| emit::rust(&mut model, &self.style, &self.profile))??
        };
        let warnings =
            model.warnings().into_iter().chain(model.extended_xer()).chain(floats).collect();
        Ok(Generated { code, warnings, inputs })
    }

    /// What the roots reach, and the files that it came from.
    fn resolve(&self) -> Result<(Model, Vec<PathBuf>), Error> {
        let mut sources = self.texts.clone();
        let unread: Vec<_> = self
            .paths
            .iter()
            .filter_map(|path| sources.add_path(path).err())
            .flat_map(|error| error.diagnostics)
            .collect();
        if !unread.is_empty() {
            return Err(Error::new(unread));
        }
        let mut model = Model::resolve_for(&sources, &self.roots)?;
        emit::keep(&mut model, &self.kept, self.style.memory)?;
        if !self.roots.is_empty() {
            let roots =
                self.roots.iter().map(|root| model.find(root)).collect::<Result<Vec<_>, _>>()?;
            model.retain(&roots);
        }
        Ok((model, sources.paths))
    }

    /// For a build script: writes `file_name` in `OUT_DIR`, passes the warnings to Cargo, and has
    /// Cargo run the script again when a schema changes.
    pub fn build(&self, file_name: &str) -> Result<(), Error> {
        let Some(folder) = std::env::var_os("OUT_DIR") else {
            return Err(Error::plain(
                "OUT_DIR is not set: outside a build script, call `generate`".to_owned(),
            ));
        };
        for path in &self.paths {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        let generated = self.generate()?;
        for warning in generated.warnings() {
            println!("cargo::warning={}", warning.brief());
        }
        generated.write(Path::new(&folder).join(file_name))
    }
}

fn warned(schema: Schema, warnings: &[Diagnostic]) -> Schema {
    for warning in warnings {
        _ = writeln!(io::stderr(), "warning: {}", warning.brief());
    }
    schema
}

/// The result of an [`Import`].
#[derive(Clone, Debug)]
pub struct Generated {
    code: String,
    warnings: Vec<Diagnostic>,
    inputs: Vec<PathBuf>,
}

impl Generated {
    /// The Rust source: one `pub mod` for each ASN.1 module.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What the schema says and the types do not enforce.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Writes the source to `path`, all of it or nothing. A file that is up to date is not touched,
    /// one that is read-only is an error, and a symbolic link is followed.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let result = if fs::canonicalize(path).is_ok_and(|file| self.inputs.contains(&file)) {
            Err(io::Error::other("it is one of the schemas"))
        } else {
            output::write(path, self.code.as_bytes())
        };
        result.map_err(|cause| Error::plain(format!("cannot write {}: {cause}", path.display())))
    }
}
