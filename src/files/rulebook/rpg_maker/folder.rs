//! Finding a project on the disk, and reading its files. Nothing outside its folder is read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::files::{disk, encoding};
use crate::report::some_of;

const MOST_MEGABYTES: u64 = 64;
const PROJECT_FILES: [&str; 2] = ["rpgproject", "rmmzproject"];
/// The extensions that give another version away.
const OTHER_VERSIONS: [(&str, &[&str]); 4] = [
    ("VX Ace", &["rvproj2", "rvdata2", "rgss3a"]),
    ("VX", &["rvproj", "rvdata", "rgss2a"]),
    ("XP", &["rxproj", "rxdata", "rgssad"]),
    ("2000 or 2003", &["ldb", "lmt", "lmu", "r3proj"]),
];

/// Changes whenever the editor saves a project.
pub type Stamps = Vec<Option<disk::Stamp>>;

#[derive(Clone, Debug)]
pub struct Folder {
    /// The one that holds `data` and `js`, without any link in its path.
    pub root: PathBuf,
    data: PathBuf,
    /// The files in `data`, by their names in lower case.
    files: BTreeMap<String, PathBuf>,
}

/// Whether a path is for [`Folder::find`] to open or refuse, and not a file of another kind.
pub fn is_project(path: &Path) -> bool {
    let is_ours = disk::extension(path).is_some_and(|it| PROJECT_FILES.contains(&it.as_str()));
    let is_system =
        path.file_name().is_some_and(|it| it == "System.json") && disk::exists(&path.with_file_name("Actors.json"));
    disk::is_folder(path) || is_ours || is_system || version_of_file(path).is_some()
}

/// Refuses to let `file` be written if that would change the project at any of these paths.
pub fn protect(file: &Path, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), &'static str> {
    let owns_it = |path: &Path| is_project(path) && Folder::find(path).is_ok_and(|it| it.owns(file));
    match paths.into_iter().any(|path| owns_it(path.as_ref())) {
        true => Err("that is part of an RPG Maker project, which Ironroll never writes to"),
        false => Ok(()),
    }
}

/// A folder's entries, by their names in lower case, since projects are made where letter case does not count.
fn entries(folder: &Path) -> BTreeMap<String, PathBuf> {
    let named = |path: PathBuf| (path.file_name().unwrap_or_default().to_string_lossy().to_lowercase(), path);
    disk::list(folder).into_iter().map(named).collect()
}

/// The entry of this name, if it leads to somewhere in `folder`.
fn within(folder: &Path, name: &str) -> Option<PathBuf> {
    disk::canonicalize(entries(folder).remove(name)?).ok().filter(|it| it.starts_with(folder))
}

fn has_database(folder: &Path) -> bool {
    let entries = entries(folder);
    ["system.json", "actors.json", "troops.json"].iter().any(|name| entries.contains_key(*name))
}

/// The `data` folder of the project that is in `folder`.
fn data_in(folder: &Path) -> Option<PathBuf> {
    let data = |folder: &Path| within(folder, "data").filter(|data| has_database(data));
    data(folder).or_else(|| data(&within(folder, "www")?))
}

fn version_of_file(path: &Path) -> Option<&'static str> {
    let extension = disk::extension(path)?;
    OTHER_VERSIONS.iter().find(|(_, known)| known.contains(&extension.as_str())).map(|&(version, _)| version)
}

fn other_version(folder: &Path) -> Option<&'static str> {
    let among = |folder: &Path| entries(folder).values().find_map(|path| version_of_file(path));
    let unite = || within(&within(folder, "assets")?, "rpgmaker").map(|_| "Unite");
    among(folder).or_else(|| among(&within(folder, "data")?)).or_else(unite)
}

impl Folder {
    pub fn find(path: &Path) -> Result<Self, String> {
        /// A download or a repository often has the project one folder down.
        const MOST_LOOKED_INTO: usize = 200;
        let refusal = |version| format!("it is from RPG Maker {version}. Ironroll reads only MV and MZ projects");
        if let Some(version) = version_of_file(path).filter(|_| !disk::is_folder(path)) {
            return Err(refusal(version));
        }
        let path = disk::canonicalize(path).map_err(|error| format!("cannot be read: {error}"))?;
        let folder = if disk::is_folder(&path) { &path } else { path.parent().unwrap_or(&path) };
        if let Some(data) = data_in(folder).or_else(|| has_database(folder).then(|| folder.to_owned())) {
            return Ok(Self::of(data));
        }
        if let Some(version) = other_version(folder) {
            return Err(refusal(version));
        }
        let inner =
            entries(folder).into_values().filter(|it| disk::is_folder(it) && !it.is_symlink()).take(MOST_LOOKED_INTO);
        match &inner.filter_map(|inner| Some((data_in(&inner)?, inner))).collect::<Vec<_>>()[..] {
            [] => {
                Err("it is a folder with no RPG Maker MV or MZ project in it: there is no data/System.json".to_owned())
            }
            [(data, _)] => Ok(Self::of(data.clone())),
            several => {
                let names = several.iter().map(|(_, inner)| inner.file_name().unwrap_or_default().to_string_lossy());
                Err(format!("it holds several RPG Maker projects. Choose one of {}", some_of(names)))
            }
        }
    }

    fn of(data: PathBuf) -> Self {
        let is_usual = data.file_name().is_some_and(|name| name.eq_ignore_ascii_case("data"));
        let root = data.parent().filter(|_| is_usual).unwrap_or(&data).to_owned();
        Self { root, files: entries(&data), data }
    }

    /// The names of the files in `data`, in lower case.
    pub(super) fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Whether a file is there, by its path from the root.
    pub(super) fn has(&self, path: &str) -> bool {
        disk::exists(&self.root.join(path))
    }

    /// The text of a file in `data`, or the rest of a sentence that begins with its name.
    pub(super) fn data(&self, name: &str) -> Result<String, String> {
        self.text(self.files.get(&name.to_lowercase()).ok_or("is missing")?)
    }

    /// The same for a file in `js`.
    pub(super) fn script(&self, name: &str) -> Result<String, String> {
        self.text(&self.root.join("js").join(name))
    }

    fn text(&self, path: &Path) -> Result<String, String> {
        let path = disk::canonicalize(path).map_err(|_| "is missing")?;
        if !path.starts_with(&self.root) {
            return Err("leads outside the project's folder, and was not read".to_owned());
        } else if !disk::is_file(&path) {
            return Err("is not a file".to_owned());
        }
        let bytes = disk::read(&path, MOST_MEGABYTES).map_err(|error| format!("cannot be read: {error}"))?;
        encoding::decode(&bytes).map(|(text, _)| text.into_owned()).map_err(|_| "is not plain text".to_owned())
    }

    pub fn stamps(&self) -> Stamps {
        let files = entries(&self.data).into_values().chain([self.root.join("js/plugins.js")]);
        files.map(|file| disk::Stamp::of(&file)).collect()
    }

    /// Whether writing `file` would change the project.
    fn owns(&self, file: &Path) -> bool {
        let file = disk::behind_links(file).and_then(disk::absolute).unwrap_or_else(|_| file.to_owned());
        let Some(folder) = file.parent().and_then(|it| disk::canonicalize(it).ok()) else { return false };
        let is_replaced = disk::exists(&file) && disk::extension(&file).is_none_or(|it| it != "toml");
        folder.starts_with(&self.data)
            || folder.starts_with(self.root.join("js"))
            || folder.starts_with(&self.root) && is_replaced
    }
}
