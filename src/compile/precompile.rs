//! A precompiled `<bits/stdc++.h>`, made once per compiler and set of flags.
//!
//! It is found by `-I` and never forced in, so it is used only where GCC itself can tell that it
//! changes nothing. A plain header beside it passes every other include on to the real one.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::sync::{Arc, PoisonError};

use super::cache::Entry;
use super::sources::Sources;
use super::step::Step;
use super::toolchain::Toolchain;
use super::{Builder, Fault};

impl Builder {
    /// `None` if the sources do not use the header or it cannot be precompiled, which only makes
    /// the build slower.
    pub(super) fn precompiled(
        &self,
        sources: &Sources,
        toolchain: &Toolchain,
        flags: &[OsString],
    ) -> Option<Arc<Entry>> {
        let header = sources.language.precompile.as_ref()?;
        let by_gcc =
            !toolchain.version.contains("clang") && toolchain.tools.first()?.0.contains("g++");
        if !by_gcc || !sources.files.iter().any(|file| file.text.contains(header)) {
            return None;
        }
        let mut key = self.key("header", toolchain);
        flags.iter().fold(key.add(header), |key, flag| key.add(flag.as_bytes()));
        let key = key.hex();
        // Held throughout, so that the other workers wait for this one and do not repeat it.
        let mut headers = self.headers.lock().unwrap_or_else(PoisonError::into_inner);
        let make = || {
            self.cache
                .get(&key)
                .or_else(|| self.precompile(&key, header, sources, toolchain, flags).ok())
        };
        headers.entry(key.clone()).or_insert_with(|| make().map(Arc::new)).clone()
    }

    fn precompile(
        &self,
        key: &str,
        header: &str,
        sources: &Sources,
        toolchain: &Toolchain,
        flags: &[OsString],
    ) -> Result<Entry, Fault> {
        let draft = self.cache.draft()?;
        draft.write("all.h", format!("#include <{header}>\n"))?;
        draft.make_plain()?;
        let mut argv = vec![toolchain.tools[0].0.clone().into()];
        argv.extend_from_slice(flags);
        argv.extend(["-x", "c++-header", "all.h", "-o", "all.gch"].map(OsString::from));
        let (folder, time) = (Some(draft.files.as_path()), sources.language.compile_time);
        let finished =
            self.run_step(Step { toolchain, argv, env: Vec::new(), folder, reads: None, time })?;
        if let Some(failure) = finished.failure {
            return Err(Fault::broken(failure));
        }
        draft.write(header, format!("#pragma GCC system_header\n#include_next <{header}>\n"))?;
        std::fs::rename(draft.files.join("all.gch"), draft.files.join(format!("{header}.gch")))?;
        std::fs::remove_file(draft.files.join("all.h"))?;
        Ok(self.cache.publish(draft, key, "")?)
    }
}
