//! The sandbox levels that this platform has.

use serde::{Deserialize, Serialize};

use crate::model::Containment;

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

pub fn remedy(level: Sandbox) -> &'static str {
    let setting = |path: &str| {
        std::fs::read_to_string(format!("/proc/sys/{path}")).unwrap_or_default().trim().to_owned()
    };
    match level {
        _ if !cfg!(linux_backend) => "fix: run grader on Linux, for instance in a virtual machine",
        Sandbox::Landlock => {
            "fix: use Linux 5.13 or later, with landlock in the kernel's `lsm=` list"
        }
        _ if setting("kernel/apparmor_restrict_unprivileged_userns") == "1" => {
            "fix: give grader an AppArmor profile with `userns,`, or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
        }
        _ if setting("kernel/unprivileged_userns_clone") == "0" => {
            "fix: run `sudo sysctl kernel.unprivileged_userns_clone=1`"
        }
        _ if setting("user/max_user_namespaces") == "0" => {
            "fix: run `sudo sysctl user.max_user_namespaces=10000`"
        }
        _ => {
            "fix: if this is a container, it must allow user namespaces and a new /proc; or run grader outside it"
        }
    }
}
