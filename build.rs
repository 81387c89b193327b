//! Tells Cargo about the embedded folders, and chooses the process back end.

fn main() {
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=testdata");
    println!("cargo::rerun-if-changed=template");
    println!("cargo::rerun-if-changed=src/model/languages");
    println!("cargo::rerun-if-changed=src/render/locales");

    // GRADER_POSIX_ONLY=1 builds the portable back end on Linux, so that it can be tested there.
    println!("cargo::rerun-if-env-changed=GRADER_POSIX_ONLY");
    println!("cargo::rustc-check-cfg=cfg(linux_backend)");
    let on_linux = std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if on_linux && std::env::var_os("GRADER_POSIX_ONLY").is_none() {
        println!("cargo::rustc-cfg=linux_backend");
    }
}
