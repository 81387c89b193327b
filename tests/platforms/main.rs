//! Tests that give the same result on Linux, macOS and Windows. `tests/wine/run` runs them under Wine.

mod commands;
mod coursework;
mod languages;
mod running;
#[allow(dead_code)]
#[path = "../cli/scene.rs"]
mod scene;
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../cli/wording.rs"]
mod wording;

use std::io::Write;

use scene::Scene;

/// A scene whose temporary folder and cache have a space and Hangul in their paths, as a Korean
/// user's do.
fn scene() -> Scene {
    let mut scene = Scene::new();
    let (temporary, settings) = (scene.path("홍 길동"), scene.path("config"));
    std::fs::create_dir(&temporary).unwrap();
    let cache = std::path::absolute(concat!(env!("CARGO_TARGET_TMPDIR"), "/캐 시")).unwrap();
    for name in ["TMPDIR", "TMP", "TEMP"] {
        scene.env(name, &temporary);
    }
    scene.env("XDG_CACHE_HOME", &cache).env("LOCALAPPDATA", cache).env("APPDATA", settings);
    scene
}

/// One with `배 우/actor.c`, which does what its input says.
fn with_actor() -> Scene {
    let scene = scene();
    scene.file("배 우/actor.c", include_str!("../programs/portable_actor.c"));
    scene
}

/// Whether to leave out what Wine cannot show.
fn is_wine_without(what: &str) -> bool {
    let is_wine = std::env::var_os("WINEPREFIX").is_some() && cfg!(windows);
    let note = format!("skipped under Wine: {what}\n");
    is_wine && std::io::stderr().write_all(note.as_bytes()).is_ok()
}
