//! A real terminal of 80 by 24, with a shell in it.

use crate::scene::{Scene, eventually};
use crate::wording::{Said, pattern};

pub struct Terminal<'a>(&'a Scene);

impl<'a> Terminal<'a> {
    pub fn open(scene: &'a Scene) -> Self {
        let terminal = Self(scene);
        terminal.tmux("new -d -x 80 -y 24 'timeout 300 sh -i'");
        terminal
    }

    fn tmux(&self, arguments: &str) -> String {
        self.0
            .shell(&format!("LC_ALL=C.UTF-8 tmux -u -f /dev/null -S tmp/socket {arguments}"))
            .exits(0)
            .stdout
    }

    /// `keys` are as tmux takes them.
    pub fn press(&self, keys: &[&str]) -> &Self {
        self.tmux(&format!("send-keys {}", shell_words::join(keys)));
        self
    }

    #[track_caller]
    pub fn shows(&self, said: impl Into<Said>) -> &Self {
        let pattern = pattern(said);
        eventually(pattern.as_str(), || pattern.is_match(&self.tmux("capture-pane -p")));
        self
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.0.shell("tmux -S tmp/socket kill-server");
    }
}
