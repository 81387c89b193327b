//! What results record of the machine that judged them.

pub fn cpu_model() -> String {
    let model = if cfg!(windows) {
        std::env::var("PROCESSOR_IDENTIFIER").ok()
    } else if cfg!(target_os = "macos") {
        super::programs::reply("/usr/sbin/sysctl", &["-n", "machdep.cpu.brand_string"])
    } else {
        let about = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = about.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        model.map(|(_, model)| model.trim().to_owned())
    };
    model.unwrap_or_else(|| std::env::consts::ARCH.to_owned())
}

pub fn host() -> String {
    std::env::var("SLURMD_NODENAME")
        .unwrap_or_else(|_| gethostname::gethostname().to_string_lossy().into_owned())
}

/// Whether our leak check works with this system's sanitizers.
pub const FINDS_LEAKS: bool = cfg!(target_os = "linux");

/// The user's language, like `ko_KR.UTF-8`. Windows and macOS seldom set the variables.
pub fn language() -> Option<String> {
    let mut variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().flat_map(std::env::var);
    variables.find(|value| !value.is_empty()).or_else(sys_locale::get_locale)
}

/// The keys that end what is typed into a program.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
