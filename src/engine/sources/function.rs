//! Writes the program that calls a submission's function, for a problem with `[function]`.

use super::driver;
use super::layout::Sources;
use super::outline::{self, Definition};
use super::tree::SourceTree;
use crate::engine::Language;
use crate::model::function::{Function, Type};

use crate::model::{Message, Source};

const CLASS: &str = "Solution";
const CPP: &str = include_str!("../harness/grader-call.hpp");
const JAVA: &str = include_str!("../harness/GraderCall.java");
const KOTLIN: &str = include_str!("../harness/GraderCall.kt");
const JAVASCRIPT: &str = include_str!("../harness/grader-call.cjs");
/// LeetCode has imported this. It goes on the first line, so that every line keeps its number.
const JVM_PRELUDE: &str = "import java.util.*; ";

/// Whether `source` has something that could be called as the function `name`.
pub fn is_in(source: &Source, name: &str) -> bool {
    let tokens = source.syntax.placed(&source.text);
    let is_a_method = || {
        let is_javascript = source.extension().ends_with("js");
        is_javascript
            && has_class(source)
            && tokens.windows(2).any(|it| it[0].text == name && it[1].text == "(")
    };
    let is_defined =
        outline::definitions(source).iter().any(|it| it.name == name && it.arguments.is_some());
    is_defined
        || !source.syntax.imports.is_empty() && outline::assigns(&tokens, name)
        || is_a_method()
}

fn has_class(source: &Source) -> bool {
    outline::definitions(source).iter().any(|it| it.name == CLASS && it.arguments.is_none())
}

pub fn program(
    mut tree: SourceTree,
    language: &Language,
    function: &Function,
) -> Result<Sources, Message> {
    let wrap = match language.extensions.first().map(String::as_str) {
        Some("cpp") => cpp,
        Some("java") => java,
        Some("kt") => kotlin,
        Some("py") => python,
        Some("js") => javascript,
        _ => {
            let allowed = ["C++", "Java", "Kotlin", "Python", "JavaScript"];
            return Err(message!("language-not-allowed", allowed, language = language.name));
        }
    };
    let holders = Vec::from_iter(
        (0..tree.sources.len()).filter(|&at| is_in(&tree.sources[at], &function.name)),
    );
    let own = driver::only_one(&tree, holders)?;
    let rejection = own.map_or_else(
        || Some(outline::missing(&tree.sources, &function.name)),
        |at| miscounted(&tree.sources[at], function),
    );
    if rejection.is_some() {
        return Ok(Sources::rejected(language, tree, rejection));
    }
    driver::keep_only_helpers(&mut tree, own.unwrap_or(0));
    (tree.is_fixed, tree.is_called) = (true, true);
    wrap(tree, language, function)
}

fn named<'a>(source: &'a Source, function: &Function) -> Vec<Definition<'a>> {
    let mut all = outline::definitions(source);
    all.retain(|it| it.name == function.name && it.arguments.is_some());
    all
}

fn miscounted(source: &Source, function: &Function) -> Option<Message> {
    let given = function.params.as_ref().filter(|_| !source.extension().ends_with("js"))?.len();
    let counts = Vec::from_iter(named(source, function).iter().filter_map(|it| it.arguments));
    let (taken, _) = counts.first()?;
    let fits = counts.iter().any(|(fewest, most)| (fewest..=most).contains(&&given));
    (!fits).then(|| message!("function-miscounted", given, taken, name = function.name))
}

fn cpp(mut tree: SourceTree, language: &Language, function: &Function) -> Result<Sources, Message> {
    let (own, name) = (&mut tree.sources[0], &function.name);
    own.staged = "grader-solution.cpp".into();
    own.edit(outline::renaming(own, "main", "grader_own_main"));
    let overloads = named(own, function);
    let owner = overloads.iter().filter_map(|it| it.owner).find(|&it| it == CLASS);
    let count =
        function.params.as_ref().map_or(overloads[0].arguments.map_or(0, |it| it.0), Vec::len);
    // The compiler can pick the types only where the name and the count leave one function.
    let fitting =
        overloads.iter().filter(|it| it.arguments.is_some_and(|it| (it.0..=it.1).contains(&count)));
    let is_open = fitting.count() > 1 || overloads.iter().any(|it| it.is_generic);
    let argument = |place: usize| match function.params.as_ref().filter(|_| is_open) {
        Some(params) => format!("grader_all.at({place}).as<{}>()", cpp_type(&params[place])),
        None => format!("grader_all.at({place})"),
    };
    let arguments = Vec::from_iter((0..count).map(argument)).join(", ");
    let is_bare = owner.is_some() || !own.code(false).contains("include");
    let has_all = is_bare || own.code(false).contains("bits/stdc++.h");
    let lines = [
        if has_all { "#include <bits/stdc++.h>" } else { "" },
        "#include \"grader-call.hpp\"",
        if is_bare { "using namespace std;" } else { "" },
        "#include \"grader-solution.cpp\"\n#undef int\nint main() {",
        "    auto grader_all = grader_call::arguments();",
        if owner.is_some() { "    static Solution grader_one;" } else { "" },
        &format!(
            "    grader_call::finish([&] {{ return {}{name}({arguments}); }});\n}}\n",
            owner.map_or("", |_| "grader_one.")
        ),
    ];
    tree.add_bytes(
        lines.join("\n").as_bytes(),
        "grader-call.cpp".into(),
        "grader-call.cpp".into(),
    )?;
    tree.extras.push(("grader-call.hpp".into(), CPP.into()));
    tree.entry = Some("grader-call.cpp".into());
    Sources::new(language, tree)
}

fn cpp_type(kind: &Type) -> String {
    let name = match kind {
        Type::List(item) => return format!("std::vector<{}>", cpp_type(item)),
        Type::Any | Type::Int => "int",
        Type::Long => "long long",
        Type::Real => "double",
        Type::Bool => "bool",
        Type::Text => "std::string",
    };
    name.to_owned()
}

fn java(
    mut tree: SourceTree,
    language: &Language,
    function: &Function,
) -> Result<Sources, Message> {
    driver::set_package(&mut tree.sources, "");
    let own = &mut tree.sources[0];
    let owners = Vec::from_iter(named(own, function).iter().map(|it| it.owner.map(str::to_owned)));
    let owner = owners.iter().flatten().find(|it| *it == CLASS).or(owners[0].as_ref());
    if owner.is_none() {
        let tokens = own.syntax.placed(&own.text);
        let last_import = tokens.iter().rposition(|it| it.text == "import");
        let end = last_import.and_then(|at| tokens[at..].iter().find(|it| it.text == ";"));
        own.text.insert_str(end.map_or(0, |it| it.end()), " class Solution { ");
        own.text += "\n}\n";
    }
    own.text.insert_str(
        0,
        &format!("{JVM_PRELUDE}import java.util.function.*; import java.util.stream.*; "),
    );
    let call = JAVA
        .replace("@OWNER@", owner.map_or(CLASS, String::as_str))
        .replace("@NAME@", &function.name);
    let mut sources = Sources { class: "GraderCall".into(), ..Sources::new(language, tree)? };
    sources.add_compiled("GraderCall.java", &call);
    Ok(sources)
}

fn kotlin(
    mut tree: SourceTree,
    language: &Language,
    function: &Function,
) -> Result<Sources, Message> {
    driver::set_package(&mut tree.sources, "");
    let own = &mut tree.sources[0];
    own.staged = "Solution.kt".into();
    own.edit(outline::renaming(own, "main", "graderOwnMain"));
    own.text.insert_str(0, if own.text.contains("@file") { "" } else { JVM_PRELUDE });
    tree.entry = Some(own.staged.clone());
    let mut sources = Sources::new(language, tree)?;
    sources.add_compiled("GraderCall.kt", &KOTLIN.replace("@NAME@", &function.name));
    Ok(sources)
}

fn python(
    mut tree: SourceTree,
    language: &Language,
    function: &Function,
) -> Result<Sources, Message> {
    let own = &tree.sources[0];
    let is_free = own.code(false).lines().any(|line| {
        let rest = line.strip_prefix("def ").unwrap_or(line).strip_prefix(&function.name);
        rest.is_some_and(|rest| rest.trim_start().starts_with(['(', '=']))
    });
    let is_method = if has_class(own) && !is_free { "True" } else { "False" };
    let params = function.params.iter().flatten().enumerate();
    let reals =
        Vec::from_iter(params.filter(|it| it.1.name().starts_with("double")).map(|it| it.0));
    let [file, name] = [&own.staged, &function.name].map(|it| serde_json::json!(it));
    tree.entry = Some(own.staged.clone());
    let sources = Sources::new(language, tree)?;
    Ok(driver::through_harness(sources, &format!("call, {file}, {name}, {is_method}, {reals:?}")))
}

fn javascript(
    mut tree: SourceTree,
    language: &Language,
    function: &Function,
) -> Result<Sources, Message> {
    let (own, name) = (&mut tree.sources[0], &function.name);
    let is_module = own.extension() == "mjs"
        || own
            .code(false)
            .lines()
            .any(|line| line.starts_with("import ") || line.starts_with("export "));
    let harness = "../".repeat(own.staged.matches('/').count()) + "grader-call.cjs";
    let load = match is_module {
        true => format!("import graderCall from './{harness}'; graderCall"),
        false => format!("require('./{harness}')"),
    };
    let otherwise = if has_class(own) {
        format!("(...all) => new Solution().{name}(...all)")
    } else if is_module {
        name.clone()
    } else {
        format!("module.exports.{name}")
    };
    let comment = if own.text.starts_with("#!") { "//" } else { "" };
    own.text.insert_str(
        0,
        &format!("{load}(() => typeof {name} === 'function' ? {name} : {otherwise}); {comment}"),
    );
    if is_module && own.extension() != "mjs" {
        own.staged = format!("{}.mjs", own.staged);
    }
    tree.entry = Some(own.staged.clone());
    tree.extras.push(("grader-call.cjs".into(), JAVASCRIPT.into()));
    Sources::new(language, tree)
}
