//! The sandbox levels that this platform has.

use serde::{Deserialize, Serialize};

use crate::model::{Containment, Message};

/// How strongly programs are contained, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sandbox {
    None,
    Landlock,
    Namespaces,
}

impl Sandbox {
    pub const STRONGEST_FIRST: [Self; 3] = [Self::Namespaces, Self::Landlock, Self::None];

    pub fn containment(self) -> Containment {
        Containment { strength: self as u8, name: self.name() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Landlock => "landlock",
            Self::Namespaces => "namespaces",
        }
    }
}

pub fn remedy(level: Sandbox) -> Message {
    let setting = |path: &str| {
        std::fs::read_to_string(format!("/proc/sys/{path}")).unwrap_or_default().trim().to_owned()
    };
    match level {
        _ if !cfg!(linux_backend) => message!("fix-use-linux"),
        Sandbox::Landlock => {
            message!("fix-landlock")
        }
        _ if setting("kernel/apparmor_restrict_unprivileged_userns") == "1" => {
            message!("fix-apparmor")
        }
        _ if setting("kernel/unprivileged_userns_clone") == "0" => {
            message!("fix-allow-namespaces")
        }
        _ if setting("user/max_user_namespaces") == "0" => {
            message!("fix-more-namespaces")
        }
        _ => {
            message!("fix-container")
        }
    }
}
