//! The sandbox levels, and which of them this platform has.

use serde::{Deserialize, Serialize};

use crate::model::{Containment, Message};

/// How strongly programs are contained, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sandbox {
    None,
    Seatbelt,
    Landlock,
    Namespaces,
}

impl Sandbox {
    pub const ALL: [Self; 4] = [Self::Namespaces, Self::Landlock, Self::Seatbelt, Self::None];

    /// This platform's.
    pub const STRONGEST_FIRST: &[Self] = match (cfg!(linux_backend), cfg!(target_os = "macos")) {
        (true, _) => &[Self::Namespaces, Self::Landlock, Self::None],
        (_, true) => &[Self::Seatbelt, Self::None],
        _ => &[Self::None],
    };

    pub(super) fn check_platform(self) -> Result<(), Message> {
        match self {
            _ if Self::STRONGEST_FIRST.contains(&self) => Ok(()),
            Self::Seatbelt => Err(message!("needs-macos")),
            _ => Err(message!("needs-linux")),
        }
    }

    /// Whether it keeps a program from the system's temporary folder, and gives it no other.
    pub fn closes_tmp(self) -> bool {
        matches!(self, Self::Seatbelt | Self::Landlock)
    }

    pub fn containment(self) -> Containment {
        Containment { strength: self as u8, name: self.name() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Seatbelt => "seatbelt",
            Self::Landlock => "landlock",
            Self::Namespaces => "namespaces",
        }
    }
}

/// What a program can do at the level `none`.
pub fn what_is_open() -> Message {
    if cfg!(windows) { message!("open-on-windows") } else { message!("nothing-contained") }
}

pub fn remedy(level: Sandbox) -> Message {
    let setting = |path: &str| {
        std::fs::read_to_string(format!("/proc/sys/{path}")).unwrap_or_default().trim().to_owned()
    };
    match level {
        Sandbox::Seatbelt => message!("fix-seatbelt"),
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
