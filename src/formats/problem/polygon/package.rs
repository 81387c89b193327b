//! A package while it is being read, and the programs that it names.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use crate::formats::problem::folder::{file_name, own_program};
use crate::formats::problem::{Error, text_file};
use crate::model::{Included, Message, Submission};
use crate::system::names;

pub struct Package<'a> {
    pub folder: &'a Path,
    pub manifest: PathBuf,
}

/// The elements at a path like `assets/checker`. Never at any depth: a checker has a `testset` too.
pub fn all<'a, 'x>(from: Node<'a, 'x>, path: &str) -> Vec<Node<'a, 'x>> {
    let step = |nodes: Vec<Node<'a, 'x>>, name| {
        nodes.iter().flat_map(Node::children).filter(|node| node.has_tag_name(name)).collect()
    };
    path.split('/').fold(vec![from], step)
}

pub fn text<'a>(from: Node<'a, '_>, name: &str) -> Option<&'a str> {
    all(from, name).first()?.text().map(str::trim)
}

impl Package<'_> {
    pub fn fault(&self, fault: Message) -> Error {
        Error::new(&self.manifest, fault)
    }

    /// `source` has a type like `cpp.g++17` or `python.pypy3`.
    pub fn program(&self, source: Node) -> Option<Submission> {
        let mut program = own_program(self.folder, &self.folder.join(source.attribute("path")?));
        let kind = source.attribute("type").unwrap_or_default();
        if kind.starts_with("cpp") {
            let year = ["11", "14", "17", "20", "23"]
                .into_iter()
                .find(|year| kind.contains(&format!("++{year}")));
            program.flags.push(format!("-std=gnu++{}", year.unwrap_or("14")));
            program.language = Some("cpp".into());
        } else if kind.starts_with("python") {
            let third = if kind.contains("pypy") { "pypy" } else { "python" };
            let language = if kind.ends_with('2') { "python2" } else { third };
            program.language = Some(language.into());
        }
        Some(program)
    }

    /// Resources that are compiled with a solution.
    pub fn graders(&self, root: Node) -> Result<Vec<Included>, Error> {
        let mut included: Vec<Included> = Vec::new();
        let is_grader = |file: &Node| {
            all(*file, "assets/asset")
                .iter()
                .any(|asset| asset.attribute("name") == Some("solution"))
        };
        for file in all(root, "files/resources/file").into_iter().filter(is_grader) {
            let path = self.folder.join(file.attribute("path").unwrap_or_default());
            let language = match names::extension(&path).as_str() {
                "cpp" | "h" | "hpp" => Some("cpp".to_owned()),
                other => {
                    return Err(Error::unsupported(
                        &self.manifest,
                        message!("feature-grader", other),
                    ));
                }
            };
            let content = (file_name(&path), text_file::read(&path)?);
            match included.first_mut() {
                Some(first) => first.files.push(content),
                None => included.push(Included { language, files: vec![content] }),
            }
        }
        Ok(included)
    }
}
