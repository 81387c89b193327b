//! Sets a problem up to call a function, and checks that its cases are JSON of the right types.

use crate::engine::Settings;
use crate::engine::judge::data;
use crate::model::function::{RESULT_FILE, Type};
use crate::model::{BuildRules, Case, Data, Error, Mode, NamedFiles, Rules};
use crate::system::files::{decode, names};

pub fn apply(
    rules: &mut Rules,
    build_rules: &mut BuildRules,
    cases: &[Case],
    settings: &Settings,
) -> Result<(), Error> {
    if let Some(name) = &settings.function {
        build_rules.function.get_or_insert_default().name = name.clone();
    }
    let Some(function) = &mut build_rules.function else { return Ok(()) };
    let has_other_ways =
        rules.files != NamedFiles::default() || rules.checking.interactor.is_some();
    if has_other_ways || !build_rules.drivers.is_empty() || !build_rules.included.is_empty() {
        return Err(message!("function-beside-other-ways").into());
    }
    (rules.files.output, rules.comparison.is_json) = (Some(RESULT_FILE.to_owned()), true);
    let are_answers_json = !rules.checking.is_custom() && rules.comparison.mode != Mode::Regex;
    let is_stored = |data: &&Data| data.path().is_none_or(|path| path.exists());
    for case in cases {
        let read = |data: &Data| {
            let text = decode::by_lines(&data::cleaned(data, false)?, settings.encoding).0;
            Ok::<_, Error>((data.path().map_or(case.name.clone(), names::readable), text))
        };
        if let Some((path, input)) = Some(&case.input).filter(is_stored).map(read).transpose()? {
            let found = function.check_arguments(&input).map_err(|fault| fault.at(&path))?;
            for (param, found) in function.params.get_or_insert(found.clone()).iter_mut().zip(found)
            {
                *param = param.joined(&found).unwrap_or(Type::Any);
            }
        }
        if let Some((path, answer)) =
            case.answer.as_ref().filter(|_| are_answers_json).map(read).transpose()?
        {
            let found = Type::of(&answer).map_err(|fault| fault.at(&path))?;
            if let Some(stated) = function.returns.as_ref().filter(|stated| !stated.holds(&found)) {
                let (stated, found) = (stated.name(), found.name());
                return Err(message!("result-of-other-type", stated, found).at(path).into());
            }
        }
    }
    Ok(())
}
