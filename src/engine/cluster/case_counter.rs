use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::formats::log;

/// Counts the cases in the logs as they grow.
#[derive(Default)]
pub struct CaseCounter {
    /// By folder: its shard, how far it has been read, and the cases until there.
    logs: HashMap<PathBuf, (u32, u64, usize)>,
}

impl CaseCounter {
    pub fn read(&mut self, index: u32, folder: &Path) {
        let (_, offset, cases) = self.logs.entry(folder.to_owned()).or_insert((index, 0, 0));
        let mut new = Vec::new();
        let _ = std::fs::File::open(folder.join(log::FILE)).and_then(|mut file| {
            file.seek(SeekFrom::Start(*offset)).and_then(|_| file.read_to_end(&mut new))
        });
        for line in new.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"))
        {
            *offset += line.len() as u64;
            *cases += usize::from(line.starts_with(b"{\"case\""));
        }
    }

    /// A later try begins with what the earlier ones judged, so each shard counts by its longest.
    pub fn cases(&self) -> usize {
        let mut longest = HashMap::new();
        for &(index, _, cases) in self.logs.values() {
            longest
                .entry(index)
                .and_modify(|most: &mut usize| *most = cases.max(*most))
                .or_insert(cases);
        }
        longest.values().sum()
    }
}
