//! Joins a submission's functions to the problem's own driver.

use std::collections::HashSet;
use std::path::Path;

use super::layout::Sources;
use super::recode::recode;
use super::tree::SourceTree;
use super::{entry, java, outline, usage};
use crate::engine::Language;
use crate::model::{BuildRules, Driver, Message, Source, some_of};
use crate::system::files::names;

const HARNESS: &str = include_str!("../harness/grader_harness.py");

/// The problem's driver for `language`, if it has one.
pub fn for_language<'a>(rules: &'a BuildRules, language: &Language) -> Option<&'a Driver> {
    let is_for_it = |driver: &&Driver| {
        let extension = if driver.language == "python" { "py" } else { &driver.language };
        language.extensions.iter().any(|it| it == extension)
    };
    rules.drivers.iter().find(is_for_it)
}

/// Its source files. The others go into the work folder.
pub fn sources(driver: &Driver, language: &Language) -> Vec<Source> {
    let code =
        driver.files.iter().filter(|file| language.takes(&names::extension(Path::new(&file.0))));
    let source = |(name, bytes): &(String, Vec<u8>)| {
        let (text, syntax) = (recode(bytes, &language.syntax, None).0, language.syntax.clone());
        Source { staged: name.clone(), shown: name.clone(), text, syntax }
    };
    code.map(source).collect()
}

/// The name that the student gave the file. One that came alone is staged under a plain name.
fn given_name(source: &Source) -> &str {
    let shown = if source.shown.is_empty() { &source.staged } else { &source.shown };
    shown.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Whether it has the name of one of the driver's files.
pub fn is_a_copy(source: &Source, driver: &Driver) -> bool {
    driver.files.iter().any(|file| file.0.eq_ignore_ascii_case(given_name(source)))
}

/// Those of `files` that may be the one to hand in: the one of that name, or else those that define
/// the most of what the driver uses.
pub fn candidates(files: &[&Source], driver: &Driver, language: &Language) -> Vec<usize> {
    let own = sources(driver, language);
    let mut used = HashSet::<_>::from_iter(own.iter().flat_map(|it| it.syntax.code(&it.text)));
    own.iter().flat_map(outline::definitions).for_each(|it| _ = used.remove(it.name));
    let is_header = |name: &str| language.headers.contains(&names::extension(Path::new(name)));
    let fitness = |file: &Source| match given_name(file) {
        name if name.eq_ignore_ascii_case(&driver.hand_in) => usize::MAX,
        name if is_header(name) && !is_header(&driver.hand_in) => 0,
        _ => outline::definitions(file).iter().filter(|it| used.contains(it.name)).count(),
    };
    let all = Vec::from_iter(files.iter().map(|file| fitness(file)));
    let best = all.iter().copied().max().filter(|&best| best > 0);
    // Beside the file of that name, another version of it may be the real one.
    let defined = |at: usize| {
        HashSet::<_>::from_iter(
            outline::definitions(files[at]).iter().map(|it| it.name).filter(|it| used.contains(it)),
        )
    };
    let named = all.iter().position(|&it| it == usize::MAX).map(defined).unwrap_or_default();
    let is_a_version = |at: usize| {
        all[at] > 0
            && !is_a_copy(files[at], driver)
            && !entry::has_main(files[at])
            && !defined(at).is_disjoint(&named)
    };
    (0..files.len()).filter(|&at| Some(all[at]) == best || is_a_version(at)).collect()
}

/// The one of `candidates` that the submission starts at, or else the only one.
pub fn only_one(tree: &SourceTree, candidates: Vec<usize>) -> Result<Option<usize>, Message> {
    let named =
        candidates.iter().find(|&&at| Some(&tree.sources[at].staged) == tree.entry.as_ref());
    match (named, &candidates[..]) {
        (Some(&only), _) | (None, &[only]) => Ok(Some(only)),
        (None, []) => Ok(None),
        _ => {
            let files = Vec::from_iter(candidates.iter().map(|&at| &tree.sources[at].shown));
            Err(message!("several-hand-ins", files = some_of(&files)))
        }
    }
}

/// Puts the file at `own` first, and leaves out the student's test programs.
pub fn keep_only_helpers(tree: &mut SourceTree, own: usize) {
    let own = tree.sources.remove(own);
    let is_a_test = |it: &mut Source| {
        it.syntax.imports.is_empty() && entry::has_main(it) || entry::is_unit_test(it)
    };
    let left_out = Vec::from_iter(tree.sources.extract_if(.., is_a_test).map(|it| it.shown));
    tree.notes.extend(
        (!left_out.is_empty()).then(|| message!("tests-left-out", files = some_of(&left_out))),
    );
    tree.sources.insert(0, own);
}

/// With the first file as the one that was handed in, and the driver's files after the student's.
pub fn program(
    mut tree: SourceTree,
    language: &Language,
    driver: &Driver,
) -> Result<Sources, Message> {
    let is_header = |it: &Source| language.headers.iter().any(|header| header == it.extension());
    let rivals = candidates(&Vec::from_iter(&tree.sources), driver, language);
    // With none, the compiler is to say what is missing.
    let plainest = (0..tree.sources.len()).min_by_key(|&at| {
        let source = &tree.sources[at];
        (is_a_copy(source, driver), is_header(source), entry::has_main(source))
    });
    let versions = Vec::from_iter(rivals.iter().map(|&at| tree.sources[at].staged.clone()));
    let own = only_one(&tree, rivals)?.or(plainest);
    let own = own.ok_or(message!("no-source-in-language", language = language.name))?;
    tree.sources[..=own].rotate_right(1);
    for copy in tree.sources.extract_if(1.., |it| is_a_copy(it, driver)) {
        tree.notes.push(message!(
            "included-file-wins",
            name = given_name(&copy),
            shown = copy.shown
        ));
    }
    tree.sources.extract_if(1.., |it| versions.contains(&it.staged)).for_each(drop);
    keep_only_helpers(&mut tree, 0);
    let (mut theirs, folder) =
        (sources(driver, language), tree.sources[0].staged.rfind('/').map_or(0, |at| at + 1));
    let folder = tree.sources[0].staged[..folder].to_owned();
    for source in &mut tree.sources[1..] {
        source.staged = source.staged.strip_prefix(&folder).unwrap_or(&source.staged).to_owned();
    }
    tree.sources[0].staged = driver.hand_in.clone();
    let start =
        theirs.iter().find(|it| entry::has_main(it)).or(theirs.iter().find(|it| !is_header(it)));
    let start = start.ok_or(message!("driver-without-source", language = driver.language))?.clone();
    let mut rejection = None;
    match &*driver.language {
        "java" => fit_java(&mut tree, &theirs, &start, driver),
        "python" => rejection = missing_in_python(&tree.sources, &theirs, driver),
        _ => fit_c(&mut tree.sources, &theirs, is_header),
    }
    let is_code = |name: &String| theirs.iter().any(|source| source.staged == *name);
    tree.work_files.extend(driver.files.iter().filter(|file| !is_code(&file.0)).cloned());
    tree.sources.append(&mut theirs);
    (tree.is_fixed, tree.is_called, tree.entry) = (true, true, Some(start.staged.clone()));
    let mut sources = Sources { rejection, ..Sources::new(language, tree)? };
    if driver.language == "python" {
        let [file, start] = [&driver.hand_in, &start.staged].map(|it| serde_json::json!(it));
        sources = through_harness(sources, &format!("drive, {file}, {start}"));
    } else if let Some(class) =
        java::outline(&start).mains.pop().filter(|_| driver.language == "java")
    {
        sources.class = class;
    }
    Ok(sources)
}

/// Has Python start in the harness, which does `task`.
pub fn through_harness(mut sources: Sources, task: &str) -> Sources {
    sources.main = "grader_start.py".into();
    let start = format!("import grader_harness as harness\nharness.run(harness.{task})\n");
    sources.extras.push((sources.main.clone(), start.into()));
    sources.add_compiled("grader_harness.py", HARNESS);
    sources
}

/// Drops the student's `main`, renames a helper or a variable that the driver has too, and points includes at the
/// driver's headers.
fn fit_c(files: &mut [Source], theirs: &[Source], is_header: impl Fn(&Source) -> bool) {
    let headers = theirs.iter().filter(|it| is_header(it));
    let declared = HashSet::<_>::from_iter(headers.flat_map(|it| it.syntax.code(&it.text)));
    let functions = |source| {
        outline::definitions(source)
            .into_iter()
            .filter(|it| it.arguments.is_some() && it.owner.is_none())
    };
    let taken = HashSet::<_>::from_iter(theirs.iter().flat_map(functions).map(|it| it.name));
    let globals =
        HashSet::<_>::from_iter(theirs.iter().filter(|it| !is_header(it)).flat_map(usage::defined));
    for file in files {
        let mut changes = Vec::new();
        for own in outline::definitions(file)
            .iter()
            .filter(|it| it.owner.is_none() && taken.contains(it.name))
        {
            match declared.contains(own.name) || own.name == "main" {
                true => changes.push((own.span.clone(), String::new())),
                false => changes.extend(outline::renaming(
                    file,
                    own.name,
                    &format!("grader_own_{}", own.name),
                )),
            }
        }
        let is_a_variable = |name: &&String| {
            !declared.contains(name.as_str())
                && outline::definitions(file).iter().all(|it| it.name != *name)
        };
        for name in
            usage::defined(file).iter().filter(|name| globals.contains(*name)).filter(is_a_variable)
        {
            changes.extend(outline::renaming(file, name, &format!("grader_own_{name}")));
        }
        let tokens = file.syntax.placed(&file.text);
        for path in tokens.windows(2).filter(|it| it[0].text == "include").map(|it| it[1]) {
            let name = path.text.trim_matches('"').rsplit(['/', '\\']).next().unwrap_or_default();
            let header = theirs.iter().find(|it| it.staged.eq_ignore_ascii_case(name));
            let up = "../".repeat(file.staged.matches('/').count());
            changes
                .extend(header.map(|it| (path.at..path.end(), format!("\"{up}{}\"", it.staged))));
        }
        file.edit(changes);
    }
}

/// The student's class gets the name and the package that the driver knows, and their copies of the
/// driver's classes are dropped.
fn fit_java(tree: &mut SourceTree, theirs: &[Source], start: &Source, driver: &Driver) {
    fn types(source: &Source) -> Vec<outline::Definition<'_>> {
        let all = outline::definitions(source).into_iter();
        all.filter(|it| it.arguments.is_none() && it.owner.is_none()).collect()
    }
    let wanted = driver.hand_in.trim_end_matches(".java");
    let taken = HashSet::<_>::from_iter(theirs.iter().flat_map(types).map(|it| it.name));
    let used = HashSet::<_>::from_iter(theirs.iter().flat_map(|it| it.syntax.code(&it.text)));
    if used.contains(wanted) && tree.sources.iter().flat_map(types).all(|it| it.name != wanted) {
        let own = &tree.sources[0];
        let all = outline::definitions(own);
        let is_called = |it: &&outline::Definition| it.name != "main" && used.contains(it.name);
        let by_method = all
            .iter()
            .filter(is_called)
            .filter_map(|it| it.owner)
            .find(|it| !taken.contains(it) || *it == "Main");
        if let Some(class) = by_method.map(str::to_owned).or(java::outline(own).public_type) {
            tree.notes.push(message!("class-renamed", class, wanted));
            tree.sources.iter_mut().for_each(|it| it.edit(outline::renaming(it, &class, wanted)));
        }
    }
    for file in &mut tree.sources {
        let copies = types(file).into_iter().filter(|it| taken.contains(it.name));
        file.edit(copies.map(|it| (it.span, String::new())).collect());
    }
    let code = start.syntax.code(&start.text);
    let package = code.split(|&it| it == ";").next().and_then(|it| it.strip_prefix(&["package"]));
    set_package(&mut tree.sources, &package.unwrap_or_default().concat());
}

/// Moves Java or Kotlin files into `package`, and drops the imports by which they knew each other.
pub fn set_package(files: &mut [Source], package: &str) {
    let statements = |source: &Source, keyword: &str| {
        let code = source.code(false);
        let keywords =
            source.syntax.placed(&source.text).into_iter().filter(|it| it.text == keyword);
        Vec::from_iter(keywords.map(|token| {
            let length =
                code[token.at..].find([';', '\n']).map_or(code.len() - token.at, |end| end + 1);
            let name = code[token.end()..token.at + length].replace("static ", "");
            (token.at..token.at + length, name.trim_matches([' ', '\t', '\n', ';']).to_owned())
        }))
    };
    let old = Vec::from_iter(
        files
            .iter()
            .filter_map(|it| statements(it, "package").into_iter().next())
            .map(|it| it.1 + "."),
    );
    for file in files {
        let imports = statements(file, "import")
            .into_iter()
            .filter(|it| old.iter().any(|old| it.1.starts_with(old)));
        let dropped = statements(file, "package").into_iter().take(1).chain(imports);
        file.edit(dropped.map(|it| (it.0, String::new())).collect());
        if !package.is_empty() {
            file.text.insert_str(0, &format!("package {package}; "));
        }
    }
}

/// Python would only say so when the driver comes to call it.
fn missing_in_python(files: &[Source], theirs: &[Source], driver: &Driver) -> Option<Message> {
    let (module, own) = (driver.hand_in.trim_end_matches(".py"), &files[0]);
    let tokens = own.syntax.placed(&own.text);
    let code = own.code(false);
    let imports = Vec::from_iter(code.lines().filter(|line| line.contains("import ")));
    let definitions = outline::definitions(own);
    let is_there = |name: &str| {
        let is_a_value =
            tokens.windows(2).any(|it| it[0].text == name && ["=", ",", ":"].contains(&it[1].text));
        let is_imported =
            imports.iter().any(|line| line.contains('*') || own.syntax.code(line).contains(&name));
        is_a_value
            || is_imported
            || name.starts_with("__")
            || definitions.iter().any(|it| it.name == name)
    };
    let lacking = theirs.iter().find_map(|source| {
        let words = source.syntax.code(&source.text);
        let alias = words.windows(4).find(|it| it[..3] == ["import", module, "as"]).map(|it| it[3]);
        let is_imported = words.windows(2).any(|it| it == ["import", module]);
        let attributes = words.windows(4).filter(|it| {
            is_imported && it[0] != "." && it[1] == alias.unwrap_or(module) && it[2] == "."
        });
        let statements =
            words.windows(3).enumerate().filter(|it| it.1 == ["from", module, "import"]);
        let listed = statements.flat_map(|(at, _)| {
            let list = &words[at + 3..];
            let mut rest = list.strip_prefix(&["("]).unwrap_or(list);
            std::iter::from_fn(move || {
                let (name, after) = rest.split_first().filter(|it| !["*", ")"].contains(it.0))?;
                let after = if after.first() == Some(&"as") { after.get(2..)? } else { after };
                rest = after.strip_prefix(&[","]).unwrap_or_default();
                Some(*name)
            })
        });
        // A driver that names it in a string asks whether it is there.
        let is_optional = |name: &str| {
            words.iter().any(|word| {
                word.len() == name.len() + 2
                    && word.trim_matches(['"', '\'']) == name
                    && words.contains(&"hasattr")
            })
        };
        attributes.map(|it| it[3]).chain(listed).find(|name| !is_there(name) && !is_optional(name))
    });
    lacking.map(|name| outline::missing(files, name))
}
