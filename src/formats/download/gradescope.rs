//! A Gradescope export, whose folders are numbered and whose metadata says whose each is.

use serde::Deserialize;

use super::entries::GRADESCOPE;
use super::sender::{Content, Layout, Numbering, Sender, Sorted, Tops, holds_work};
use crate::formats::roster::Roster;
use crate::model::{Arrival, Message};

pub const LAYOUT: Layout = Layout {
    lms: "Gradescope",
    numbering: Numbering::None,
    recognises: |top| top.contains_key(GRADESCOPE),
    sort,
};

fn sort(mut top: Tops, _: Option<&Roster>) -> Result<Sorted, Message> {
    #[derive(Deserialize)]
    struct Submission {
        #[serde(rename = ":submitters", default)]
        submitters: Vec<Submitter>,
        #[serde(rename = ":created_at")]
        created_at: Option<String>,
    }
    #[derive(Deserialize)]
    struct Submitter {
        #[serde(rename = ":name")]
        name: Option<String>,
        #[serde(rename = ":sid")]
        sid: Option<String>,
        #[serde(rename = ":email")]
        email: Option<String>,
    }
    let metadata = top.remove(GRADESCOPE).unwrap_or_default();
    let Some(Content::Text(bytes)) = metadata.first().map(|item| &item.content) else {
        return Err(message!("metadata-unreadable", file = GRADESCOPE));
    };
    // One submission at a time: with every past result in it, the whole is too much for a parser's limits.
    let text = String::from_utf8_lossy(bytes);
    let mut blocks: Vec<(&str, String)> = Vec::new();
    let mut wanted = false;
    let without_anchor =
        regex_lite::Regex::new(r"^(  :created_at: )&\w+ ").expect("a valid pattern");
    for line in text.lines() {
        if let Some(entry) =
            line.trim_end().strip_suffix(':').filter(|_| !line.starts_with([' ', '-']))
        {
            blocks.push((entry.trim_matches(['"', '\'']), String::new()));
        } else if let Some(block) = blocks.last_mut() {
            let time =
                line.starts_with("  :created_at: ").then(|| without_anchor.replace(line, "$1"));
            let line = time.as_deref().unwrap_or(line);
            if line.starts_with("  :") {
                wanted = line.starts_with("  :submitters:") || line.starts_with("  :created_at: 2");
            }
            block.1.extend(wanted.then(|| format!("{line}\n")));
        }
    }
    let mut senders = Vec::new();
    for (entry, block) in blocks {
        let submission: Submission = serde_saphyr::from_str(&block).map_err(|error| {
            message!("metadata-damaged", entry, file = GRADESCOPE, error = error.to_string())
        })?;
        let items = top.remove(entry).unwrap_or_default();
        for Submitter { name, sid, email } in submission.submitters {
            let id = [&sid, &email, &name].into_iter().flatten().find(|id| !id.is_empty());
            let id = id.cloned().unwrap_or(entry.to_owned());
            senders.push(Sender {
                id,
                name: name.unwrap_or_default(),
                aliases: Vec::from_iter(email),
                items: items.clone(),
                arrival: Arrival {
                    submitted: submission.created_at.clone().unwrap_or_default(),
                    ..Arrival::default()
                },
                entry: Some(entry.to_owned()),
                ..Sender::default()
            });
        }
    }
    let strays = top
        .into_iter()
        .filter(|(_, items)| holds_work(items))
        .map(|(entry, _)| message!("entry-not-in-metadata", entry, file = GRADESCOPE));
    Ok(Sorted { senders, strays: strays.collect() })
}
