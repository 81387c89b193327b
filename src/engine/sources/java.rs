//! Reads enough of a Java file to name it and to find its entry point.

use crate::model::Source;
use crate::model::tokens::is_in_word;

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// The name that the file must have.
    pub public_type: Option<String>,
    /// The binary name of each class with a `main` method, such as `w3.Outer$Inner`.
    pub mains: Vec<String>,
}

pub fn outline(source: &Source) -> Outline {
    let tokens = source.syntax.code(&source.text);
    let mut outline = Outline::default();
    let mut package = String::new();
    // For each open brace, the type that it is the body of.
    let mut nesting: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut public) = (None, false);
    for (index, &token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map_or("", |index| tokens[index]);
        let after = |steps: usize| tokens.get(index + steps).copied().unwrap_or_default();
        match token {
            "package" if nesting.is_empty() => {
                package = tokens[index + 1..]
                    .iter()
                    .copied()
                    .take_while(|&t| t != ";")
                    .chain(["."])
                    .collect();
            }
            "public" => public = nesting.is_empty(),
            "class" | "interface" | "enum" | "record"
                if before != "." && after(1).starts_with(is_in_word) =>
            {
                declared = Some(after(1));
                if std::mem::take(&mut public) {
                    outline.public_type.get_or_insert(after(1).to_owned());
                }
            }
            "main"
                if before == "void"
                    && after(1) == "("
                    && (after(2) == ")"
                        || tokens[index..]
                            .iter()
                            .take_while(|&&t| t != ")")
                            .any(|&t| t == "String")) =>
            {
                if let Some(types) = nesting.iter().copied().collect::<Option<Vec<_>>>() {
                    // With no class around it, newer Java names the class for the file.
                    let class = if types.is_empty() { "Main".to_owned() } else { types.join("$") };
                    outline.mains.push(format!("{package}{class}"));
                }
            }
            "{" => nesting.push(declared.take()),
            "}" => drop(nesting.pop()),
            ";" => declared = None,
            _ => {}
        }
    }
    outline.mains.dedup();
    outline
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Syntax;

    #[test]
    fn only_real_declarations_count() {
        let text = r#"package a . b; // public class Old
            class Helper { Object o = Helper.class; char c = '{'; String s = "class X { void main("; }
            public final class 합<T> { int record; static class In { public static void main(String... a) {
                new Object() { void main() {} }; } } }"#;
        let outline = outline(&Source {
            staged: "x.java".into(),
            shown: String::new(),
            text: text.into(),
            syntax: Syntax::of(&Default::default()).into(),
        });
        assert_eq!(
            outline,
            Outline { public_type: Some("합".into()), mains: vec!["a.b.합$In".into()] }
        );
    }
}
