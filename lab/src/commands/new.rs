//! `framelab new`.

use std::path::PathBuf;

use framelab_dotnet::{IMPLICIT_USINGS, LIBRARY_FILES};
use framelab_sim::UnknownName;
use framelab_study::Error;

use super::list::hook_points;
use crate::files::PendingFile;
use crate::output::print;

const SCENARIO: &str = include_str!("../../starter/scenario.ron");

#[derive(Clone, Copy)]
enum Language {
    Lua,
    CSharp,
}

const LANGUAGES: [(&str, Language); 2] = [("lua", Language::Lua), ("csharp", Language::CSharp)];

/// Make a folder with a scenario and a mod to start from
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  framelab new mine && framelab run mine/scenario.ron
  framelab new mine --lang csharp")]
pub(crate) struct Args {
    /// The folder. No file that is in it already is replaced
    dir: PathBuf,

    /// The mod's language: lua, or csharp, which needs the .NET SDK to run
    #[arg(long, default_value = "lua")]
    #[arg(value_parser = |word: &str| UnknownName::choose("language", word, LANGUAGES))]
    lang: Language,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let (files, on_play) = match args.lang {
        Language::Lua => (lua_files()?, "watch it; saving the mod reloads it"),
        Language::CSharp => (csharp_files(), "watch it"),
    };
    let files = Vec::from_iter(files.into_iter().map(|(name, text)| (args.dir.join(name), text)));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::input(path.display(), "it exists already; name another folder"));
    }
    for (path, text) in &files {
        PendingFile::create(path)?.finish_with(text.as_bytes())?;
    }
    let [scenario, own_mod] = [&files[0].0, &files[1].0].map(|path| path.display().to_string());
    let scene = framelab_study::words::shell_word(&scenario);
    print(&format!(
        "Made {scenario} and {own_mod}, with definitions for your editor. Next:\n\n  \
         framelab run {scene}        what the mod costs\n  \
         framelab compare {scene}    which fix is worth making\n  \
         framelab play {scene}       {on_play}\n"
    ))
}

/// Each file's name and text: the scenario, the mod, and then what an editor needs.
type Files = Vec<(String, String)>;

fn lua_files() -> Result<Files, Error> {
    let files = [
        ("scenario.ron", SCENARIO),
        ("my_mod.lua", include_str!("../../starter/lua/my_mod.lua")),
        ("framelab.d.lua", &framelab_script::definitions(&hook_points()?)),
        (".luarc.json", include_str!("../../starter/lua/luarc.json")),
    ];
    Ok(files.map(|(name, text)| (name.to_owned(), text.to_owned())).into())
}

fn csharp_files() -> Files {
    let own_mod =
        "[\"MyMod.cs\"],\n    // Real .NET, which a mod in C# needs.\n    runtime: \"dotnet\",";
    let files = [
        ("scenario.ron", &*SCENARIO.replace("[\"my_mod.lua\"],", own_mod)),
        ("MyMod.cs", include_str!("../../starter/csharp/MyMod.cs")),
        ("MyMod.csproj", include_str!("../../starter/csharp/MyMod.csproj")),
        ("Usings.g.cs", IMPLICIT_USINGS),
    ]
    .map(|(name, text)| (name.to_owned(), text.to_owned()));
    let library = LIBRARY_FILES.map(|(name, text)| (format!("Framelab/{name}"), text.to_owned()));
    files.into_iter().chain(library).collect()
}
