//! The languages that `grader` speaks, a catalogue each, and which of them is spoken now.

use std::cell::Cell;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentResource, FluentValue};
use include_dir::{Dir, include_dir};

use crate::model::text::squeezed;
use crate::model::{Message, units};
use crate::system::machine;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/render/locales");
static ALL: LazyLock<Vec<Locale>> = LazyLock::new(|| {
    let locale = |file: &'static include_dir::File| {
        let name = file.path().to_str()?.strip_suffix(".ftl")?;
        Some(Locale { name, text: file.contents(), catalogue: OnceLock::new() })
    };
    FILES.files().filter_map(locale).collect()
});
static CHOSEN: OnceLock<&Locale> = OnceLock::new();

thread_local! {
    // Clippy overlooks the `const` when it checks for Windows.
    #[allow(clippy::missing_const_for_thread_local)]
    static IS_FOR_PROGRAMS: Cell<bool> = const { Cell::new(false) };
}

pub struct Locale {
    pub name: &'static str,
    text: &'static [u8],
    catalogue: OnceLock<FluentBundle<FluentResource>>,
}

impl Locale {
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn english() -> &'static Self {
        Self::named("en").expect("there is an English catalogue")
    }

    /// Takes `ko`, and also `ko_KR.UTF-8` or `ko-KR`.
    pub fn named(tag: &str) -> Result<&'static Self, Message> {
        let language = tag.trim().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let found = Self::all().iter().find(|locale| locale.name.eq_ignore_ascii_case(language));
        let known = || Vec::from_iter(Self::all().iter().map(|locale| locale.name));
        found.ok_or_else(|| message!("no-such-locale", name = tag, known = known()))
    }

    /// The one that was chosen, or else the system's.
    pub fn current() -> &'static Self {
        let system = || machine::language().and_then(|tag| Self::named(&tag).ok());
        match IS_FOR_PROGRAMS.get() {
            true => Self::english(),
            false => CHOSEN.get_or_init(|| system().unwrap_or_else(Self::english)),
        }
    }

    /// It has no effect once something has been said.
    pub fn choose(&'static self) {
        CHOSEN.get_or_init(|| self);
    }

    pub fn is_english(&self) -> bool {
        self.name == "en"
    }

    pub(super) fn catalogue(&self) -> &FluentBundle<FluentResource> {
        self.catalogue.get_or_init(|| {
            let mut bundle =
                FluentBundle::new_concurrent(vec![self.name.parse().expect("a language")]);
            // Terminals show the marks with which Fluent would isolate an argument.
            bundle.set_use_isolating(false);
            let entries = FluentResource::try_new(String::from_utf8_lossy(self.text).into_owned());
            bundle
                .add_resource(entries.expect("the catalogue is valid"))
                .expect("each code is there once");
            add_functions(&mut bundle);
            bundle
        })
    }
}

/// What `work` says is in English, because programs read it and must find the same on every machine.
pub fn for_programs<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_FOR_PROGRAMS.replace(true);
    let result = work();
    IS_FOR_PROGRAMS.set(before);
    result
}

fn add_functions(bundle: &mut FluentBundle<FluentResource>) {
    let mut add = |name, show: fn(u64) -> String| {
        let function = bundle.add_function(name, move |arguments, _| match arguments {
            [FluentValue::Number(number)] => show(number.value as u64).into(),
            // It has been written out already.
            [text @ FluentValue::String(_)] => text.clone(),
            _ => FluentValue::Error,
        });
        function.expect("no code has this name");
    };
    add("COUNT", units::grouped);
    add("SIZE", units::size);
    add("MEMORY", units::memory);
    add("TIME", |nanos| units::time(Duration::from_nanos(nanos)));
    add("LIMIT", |nanos| units::time_limit(Duration::from_nanos(nanos)));
    let key = bundle.add_function("KEY", |arguments, _| match arguments {
        [FluentValue::String(text)] => squeezed(text).into(),
        _ => FluentValue::Error,
    });
    key.expect("no code has this name");
}
