//! Compiling C# with the SDK's own compiler, and keeping the results.
//!
//! It needs neither MSBuild nor NuGet. An assembly is kept under a hash of all that it was made from.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use framelab_document::InputError;
use wait_timeout::ChildExt;
use xxhash_rust::xxh3::Xxh3;

use crate::Sdk;
use crate::sdk::MAJOR_VERSION;

macro_rules! files {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../csharp/Framelab/", $name)))),+]
    };
}

/// The project of the assembly `Framelab`, which mods reference: each file's name and text.
pub const LIBRARY_FILES: [(&str, &str); 13] = files![
    "Framelab.csproj",
    "Api.g.cs",
    "Handlers.cs",
    "Heap.cs",
    "Hooks.g.cs",
    "Host.cs",
    "Loader.cs",
    "Mailbox.cs",
    "Message.cs",
    "ModCore.cs",
    "ModOutput.cs",
    "Mods.cs",
    "Signature.cs"
];

/// The `using`s that a mod's file need not write.
pub const IMPLICIT_USINGS: &str = include_str!("../csharp/Usings.g.cs");

const OPTIONS: &str = "-nologo -noconfig -nostdlib -target:library -optimize -unsafe -deterministic \
                       -debug:embedded -nullable:annotations -warn:0 -utf8output -preferreduilang:en";
/// Some expressions take the compiler exponential time.
const LONGEST_COMPILE: Duration = Duration::from_secs(60);
const MOST_ERRORS_SHOWN: usize = 5;
const MOD_ASSEMBLY: &str = "Mod.dll";

/// A compiled assembly, in framelab's cache.
#[derive(Clone, Debug)]
pub struct Assembly(pub(crate) PathBuf);

impl Assembly {
    /// Our own assembly, with the file that says how to start .NET for it.
    pub fn library(sdk: &Sdk) -> Result<Self, InputError> {
        let sources = &LIBRARY_FILES[1..];
        let library = compile(sdk, "Framelab.dll", sources, None)?.map_err(|errors| {
            InputError::new(
                sdk.compiler.display(),
                format!("it cannot compile our loader: {errors}"),
            )
        })?;
        // With an invariant culture, .NET needs no ICU, and a mod formats numbers alike everywhere.
        let settings = format!(
            r#"{{"runtimeOptions": {{"framework": {{"name": "Microsoft.NETCore.App", "version": "{MAJOR_VERSION}.0.0"}},
                "configProperties": {{"System.Globalization.Invariant": true}}}}}}"#
        );
        keep(&library.runtime_config(), settings.as_bytes())?;
        Ok(library)
    }

    /// Compiles a mod's `text`. Errors name their place in `path`.
    pub fn of_source(sdk: &Sdk, path: &Path, text: &str) -> Result<Self, InputError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace(|it: char| it == '"' || it.is_control(), "_");
        let text = format!("#line 1 \"{name}\"\n{text}");
        let sources = [("Mod.cs", text.as_str()), ("Usings.cs", IMPLICIT_USINGS)];
        let compiled = compile(sdk, MOD_ASSEMBLY, &sources, Some(&Self::library(sdk)?))?;
        compiled.map_err(|output| compile_error(path, &name, &output))
    }

    /// A copy of a mod's DLL, so that a new build cannot change a run that is under way.
    pub fn of_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let path = cache_folder([bytes])?.join(MOD_ASSEMBLY);
        keep(&path, bytes).map(|()| Self(path))
    }

    pub(crate) fn runtime_config(&self) -> PathBuf {
        self.0.with_extension("runtimeconfig.json")
    }
}

/// Gives the assembly, or else what the compiler has printed.
fn compile(
    sdk: &Sdk,
    name: &str,
    sources: &[(&str, &str)],
    library: Option<&Assembly>,
) -> Result<Result<Assembly, String>, InputError> {
    let tools = [&sdk.compiler, &sdk.references].into_iter().chain(library.map(|it| &it.0));
    let texts = sources.iter().map(|(_, text)| *text).chain([OPTIONS]).map(str::as_bytes);
    let inputs = tools.map(|path| path.as_os_str().as_encoded_bytes()).chain(texts);
    let path = cache_folder(inputs)?.join(name);
    if path.is_file() {
        return Ok(Ok(Assembly(path)));
    }
    let compiled = run_compiler(sdk, name, sources, library).map_err(|error| {
        InputError::new(sdk.program.display(), format!("cannot run the C# compiler: {error}"))
    })?;
    match compiled {
        Ok(bytes) => keep(&path, &bytes).map(|()| Ok(Assembly(path))),
        Err(output) => Ok(Err(output)),
    }
}

fn run_compiler(
    sdk: &Sdk,
    name: &str,
    sources: &[(&str, &str)],
    library: Option<&Assembly>,
) -> io::Result<Result<Vec<u8>, String>> {
    let folder = tempfile::tempdir()?;
    let [assembly, output] = [name, "output"].map(|it| folder.path().join(it));
    sources.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
    let references = sdk.references.read_dir()?.flatten().map(|it| it.path());
    let references = references.filter(|it| it.extension().is_some_and(|it| it == "dll"));
    let references = references.chain(library.map(|it| it.0.clone()));

    let printed = File::create(&output)?;
    let mut compiler = Command::new(&sdk.program)
        .arg(&sdk.compiler)
        .args(OPTIONS.split_whitespace())
        .arg(format!("-out:{name}"))
        .args(references.map(|path| format!("-reference:\"{}\"", path.display())))
        .args(sources.iter().map(|(name, _)| name))
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .stderr(printed.try_clone()?)
        .stdout(printed)
        .spawn()?;
    Ok(match compiler.wait_timeout(LONGEST_COMPILE)? {
        Some(status) if status.success() => Ok(fs::read(assembly)?),
        Some(_) => Err(String::from_utf8_lossy(&fs::read(output)?).trim().to_owned()),
        None => {
            compiler.kill()?;
            compiler.wait()?;
            Err(format!("it did not compile in {} s", LONGEST_COMPILE.as_secs()))
        }
    })
}

/// Turns the compiler's `name(line,column): error CS1002: cause` into `path:line:column: cause`.
fn compile_error(path: &Path, name: &str, output: &str) -> InputError {
    let parse = |line: &str| {
        let (place, cause) = line.split_once(&format!("{name}("))?.1.split_once("): error ")?;
        Some((format!("{}:{}", path.display(), place.replace(',', ":")), cause.to_owned()))
    };
    let errors: Vec<(String, String)> = output.lines().filter_map(parse).collect();
    let Some(((place, cause), others)) = errors.split_first() else {
        let lines: Vec<&str> = output.lines().take(MOST_ERRORS_SHOWN).collect();
        return InputError::new(path.display(), lines.join("\n"));
    };
    let shown = others.iter().take(MOST_ERRORS_SHOWN - 1).map(|(at, it)| format!("\n{at}: {it}"));
    let left_out = errors.len().checked_sub(MOST_ERRORS_SHOWN).filter(|&count| count > 0);
    let more = shown.chain(left_out.map(|count| format!("\nand {count} more")));
    InputError::new(place, cause.clone() + &String::from_iter(more))
}

fn cache_folder<'a>(inputs: impl IntoIterator<Item = &'a [u8]>) -> Result<PathBuf, InputError> {
    let mut hash = Xxh3::new();
    for input in inputs {
        hash.update(&input.len().to_le_bytes());
        hash.update(input);
    }
    let named = std::env::var_os("FRAMELAB_CACHE").and_then(|it| std::path::absolute(it).ok());
    let cache = named.or_else(|| Some(dirs::cache_dir()?.join("framelab")));
    let lack = || InputError::new("FRAMELAB_CACHE", "set it to a folder to keep compiled C# in");
    Ok(cache.ok_or_else(lack)?.join(format!("{:032x}", hash.digest128())))
}

/// Puts a file into the cache all at once, since other processes may be doing the same.
fn keep(path: &Path, bytes: &[u8]) -> Result<(), InputError> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let file = tempfile::NamedTempFile::new_in(folder)?;
        fs::write(&file, bytes)?;
        io::Result::Ok(file.persist(path).map(drop)?)
    };
    if path.is_file() {
        return Ok(());
    }
    write().map_err(|error| {
        let cause = format!("cannot write there: {error}. FRAMELAB_CACHE may name another folder");
        InputError::new(path.display(), cause)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compile_error_gets_the_users_own_path() {
        let output = "/tmp/x/a (1).cs(3,14): error CS1002: ; expected\n\
                      /tmp/x/a (1).cs(9,2): error CS1513: } expected";
        assert_eq!(
            compile_error(Path::new("mods/a (1).cs"), "a (1).cs", output).to_string(),
            "mods/a (1).cs:3:14: CS1002: ; expected\nmods/a (1).cs:9:2: CS1513: } expected"
        );
    }
}
