//! The messages behind a line's sentences. Every release can read the sentences, and the messages
//! let them be worded again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::Message;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Glossary(BTreeMap<String, Message>);

impl Glossary {
    /// Gives `sentence` back, to be stored.
    pub fn enter(&mut self, message: &Message, sentence: String) -> String {
        self.0.insert(sentence.clone(), message.clone());
        sentence
    }

    /// In a log that has no glossary, the sentence is all that there is.
    pub fn message(&self, sentence: &str) -> Message {
        self.0.get(sentence).cloned().unwrap_or_else(|| Message::text(sentence))
    }

    /// `None` for an empty sentence.
    pub fn optional(&self, sentence: &str) -> Option<Message> {
        (!sentence.is_empty()).then(|| self.message(sentence))
    }

    pub fn messages(&self, sentences: &[String]) -> Vec<Message> {
        sentences.iter().map(|sentence| self.message(sentence)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Two lines that say the same are the same, whichever release wrote them.
impl PartialEq for Glossary {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
