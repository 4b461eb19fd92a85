//! The variables that hide and reorder GPUs: ROCr's first, then HIP's.

use std::ffi::OsStr;

use super::Exam;
use crate::Severity::{Error, Note, Warning};
use crate::codes;
use crate::text::quoted;
use crate::variables::filters::{self, Flaw, Selection};
use crate::variables::stray_character;

const ROCR: &str = "ROCR_VISIBLE_DEVICES";
const HIP: &str = "HIP_VISIBLE_DEVICES";
const CUDA: &str = "CUDA_VISIBLE_DEVICES";

pub(super) fn apply_rocr(exam: &mut Exam) {
    if let Some(value) = exam.variables.get(ROCR) {
        apply(exam, ROCR, value, filters::rocr);
    }
}

pub(super) fn apply_hip(exam: &mut Exam) {
    let empty_is_unset = exam.release.is_before(5, 6);
    let takes_uuids = !exam.release.is_before(6, 2);
    let mut winner = None;
    for name in [HIP, CUDA] {
        let Some(value) = exam.variables.get(name) else { continue };
        if winner.is_some() {
            let summary = format!("{CUDA} has no effect on HIP, because {HIP} is set");
            exam.report(
                codes::VARIABLE_IGNORED,
                Note,
                summary,
                "nothing; the two lists are never combined",
            );
        } else if empty_is_unset && filters::unquoted(&value.to_string_lossy()).is_empty() {
            let summary = format!(
                "{name} is set but empty, which {} ignores; from HIP 5.6 on it hides every GPU",
                exam.release.name()
            );
            exam.report(codes::VARIABLE_IGNORED, Warning, summary, format!("run `unset {name}`"));
        } else {
            winner = Some((name, value));
        }
    }
    if let Some((name, value)) = winner {
        apply(exam, name, value, |value, ids| filters::hip(value, ids, takes_uuids));
    }
}

fn apply(exam: &mut Exam, name: &str, value: &OsStr, parse: impl Fn(&str, &[u64]) -> Selection) {
    let before = exam.listed.clone();
    let ids = Vec::from_iter(before.iter().map(|listed| listed.unique_id));
    let Selection { chosen, stop } = parse(&value.to_string_lossy(), &ids);
    // On WSL the number of GPUs and their UUIDs are unknown.
    let may_be_right = stop.as_ref().is_some_and(|(entry, flaw)| {
        matches!(flaw, Flaw::OutOfRange | Flaw::UnknownUuid) && !entry.starts_with('-')
    });
    if before.is_empty() || exam.gpus[before[0].gpu].node.is_none() && may_be_right {
        return;
    }
    let reason = stop.map(|(entry, flaw)| explain(exam, name, &entry, flaw, &ids));
    let hidden = (0..before.len()).filter(|position| !chosen.contains(position));
    let hidden = Vec::from_iter(hidden.map(|position| before[position].gpu));
    exam.exclude(&hidden, &format!("{name} hides it"));
    exam.listed = chosen.iter().map(|&position| before[position]).collect();

    let setting = match value.is_empty() {
        true => format!("{name} is set but empty"),
        false => format!("{name} is {}", quoted(value)),
    };
    let all = Vec::from_iter((0..before.len()).map(|index| index.to_string())).join(",");
    let fix = match name {
        CUDA => format!(
            "HIP obeys it too; if it is meant for an NVIDIA card, run `export {HIP}={all}`, which \
             wins over it"
        ),
        _ => format!("run `unset {name}`, or choose from `export {name}={all}`"),
    };
    let names = exam.names(&hidden);
    if chosen.is_empty() {
        let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        exam.report(
            codes::VISIBLE_DEVICES_NONE,
            Error,
            format!("{setting}, which hides every GPU{reason}"),
            fix,
        );
    } else if let Some(reason) = reason {
        let loss = if hidden.is_empty() { String::new() } else { format!(" and hides {names}") };
        let summary = format!("{setting}, but the list ends early{loss}: {reason}");
        exam.report(codes::VISIBLE_DEVICES_CUT, Warning, summary, fix);
    } else if !hidden.is_empty() {
        let hides_a_card = hidden.iter().any(|&gpu| !exam.gpus[gpu].is_integrated);
        let (severity, rest) =
            match hides_a_card && exam.listed_where(|gpu| !gpu.is_integrated).is_empty() {
                true => (Warning, " and leaves only an integrated GPU"),
                false => (Note, ""),
            };
        let summary = format!("{setting}, which hides {names}{rest}");
        exam.report(
            codes::GPU_HIDDEN,
            severity,
            summary,
            format!("nothing, if that is meant; else {fix}"),
        );
    }
}

fn explain(exam: &Exam, name: &str, entry: &str, flaw: Flaw, ids: &[u64]) -> String {
    let is_negative = entry.trim_start().starts_with('-');
    let (text, entry) = (entry, quoted(entry));
    match flaw {
        Flaw::NotAnIndex => format!("{entry} {}", why_no_index(text)),
        Flaw::OutOfRange if is_negative => format!("{entry} is negative"),
        Flaw::OutOfRange => {
            let counted = match name != ROCR && exam.variables.get(ROCR).is_some() {
                true => format!("that {ROCR} leaves"),
                false => "that this process can access".to_owned(),
            };
            match ids.len() {
                1 => format!("{entry} is out of range, since the only GPU {counted} has index 0"),
                count => format!(
                    "{entry} is out of range, since indices count only the {count} GPUs \
                     {counted}, from 0"
                ),
            }
        }
        Flaw::Repeated => format!("{entry} is repeated"),
        Flaw::UnknownUuid if ids.iter().all(|&id| id == 0) => {
            format!("{entry} is taken for a UUID, and no GPU here has one")
        }
        Flaw::UnknownUuid if name == ROCR => format!("no GPU's UUID starts with {entry}"),
        Flaw::UnknownUuid => format!("no AMD GPU's UUID, in small letters, matches {entry}"),
        Flaw::AmbiguousUuid => format!("more than one GPU's UUID starts with {entry}"),
        Flaw::UuidUnsupported => {
            format!("{} takes no UUID here; 6.2 is the first that does", exam.release.name())
        }
        Flaw::Fatal => "an empty entry makes the runtime fail to start".to_owned(),
    }
}

fn why_no_index(entry: &str) -> &'static str {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let joins_numbers =
        |signs: &[char]| entry.trim().contains(signs) && entry.trim().split(signs).all(is_number);
    match stray_character(entry) {
        _ if entry.is_empty() => "is an empty entry",
        _ if joins_numbers(&[' ', ';', ':']) => "has indices that no comma separates",
        _ if joins_numbers(&['-']) => "is a range, and each index must be written out",
        Some(stray) => stray,
        None if entry.strip_prefix('0').is_some_and(is_number) => "has a leading zero",
        None if entry.strip_prefix(['+', '-']).is_some_and(is_number) => "has a sign",
        None if is_number(entry) => "is too large for an index",
        None if entry.eq_ignore_ascii_case("all") => "is not understood; unset means all",
        None => "is neither a decimal index nor a UUID",
    }
}
