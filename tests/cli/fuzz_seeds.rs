//! The fuzzer's seeds, among which is every input on which it has found a fault.

use std::fs;

use crate::scene::ROOT;

#[test]
fn no_seed_makes_a_parser_misbehave() {
    for (name, target) in batch_grader::internals::FUZZ_TARGETS {
        let seeds: Vec<_> =
            fs::read_dir(format!("{ROOT}/tests/fuzz/seeds/{name}")).unwrap().collect();
        assert!(!seeds.is_empty());
        for path in seeds.into_iter().map(|seed| seed.unwrap().path()) {
            let bytes = fs::read(&path).unwrap();
            assert!(std::panic::catch_unwind(|| target(&bytes)).is_ok(), "{path:?}");
        }
    }
}
