//! The decoder against LLVM. Assembling our text again shows that no bit was lost or misread.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use super::{Instruction, decode};
use crate::descriptor::{Descriptor, FloatMode};
use crate::execute::{Context, Step};
use crate::{Feature, Processor};

/// gfx12 has halves of registers as gfx11 does, but LLVM 22 names them only if asked.
fn real_halves(processor: Processor) -> Option<&'static str> {
    processor.has(Feature::True16).then_some("+real-true16")
}

/// Runs `llvm-mc` on `lines`. Gives its text and its words for each line that it accepts.
fn llvm_mc(
    program: &Path,
    processor: Processor,
    action: &str,
    lines: &[String],
) -> Vec<Option<(String, Vec<u32>)>> {
    // A marker after each line keeps the output in step when one is refused.
    let marker = match action {
        "-disassemble" => "[0x34,0x12,0x80,0xbf]",
        _ => "s_nop 0x1234",
    };
    let mut input = tempfile::NamedTempFile::new().unwrap();
    input
        .write_all(
            lines.iter().map(|line| format!("{line}\n{marker}\n")).collect::<String>().as_bytes(),
        )
        .unwrap();
    let mut command = Command::new(program);
    command.args(["-triple=amdgcn-amd-amdhsa", "-show-encoding", action]);
    command.args(real_halves(processor).map(|feature| format!("-mattr={feature}")));
    let output = command.arg(format!("-mcpu={}", processor.name())).arg(input.path()).output();
    let output = String::from_utf8(output.unwrap().stdout).unwrap();
    let answers = output.split("s_nop 0x1234").take(lines.len()).map(|answer| {
        let line = answer.lines().skip_while(|line| line.contains("0x34,0x12,0x80,0xbf"));
        let (text, bytes) = line.into_iter().find_map(|line| line.split_once("; encoding: ["))?;
        let bytes = bytes.split_once(']')?.0.split(',');
        let bytes: Option<Vec<u8>> =
            bytes.map(|byte| u8::from_str_radix(byte.get(2..)?, 16).ok()).collect();
        let words = bytes?.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
        Some((text.trim().to_owned(), words))
    });
    let answers: Vec<_> = answers.collect();
    assert_eq!(answers.len(), lines.len(), "llvm-mc stopped early");
    answers
}

/// Every distinct instruction in the shipped code objects, with LLVM's mnemonic for it.
fn shipped(objdump: &Path, processor: Processor) -> BTreeMap<Vec<u32>, String> {
    let folder = tempfile::tempdir().unwrap();
    let files = test_support::shipped_objects(folder.path(), |name| name == processor.name());
    let output = Command::new(objdump).arg("-d").args(files).output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    let instructions = listing.lines().filter_map(|line| {
        let (text, comment) = line.split_once("// ")?;
        let words = comment.split_once(": ")?.1.split(' ').take_while(|word| word.len() == 8);
        let words = words.map(|word| u32::from_str_radix(word, 16).unwrap());
        Some((words.collect(), text.split_whitespace().next()?.to_owned()))
    });
    instructions.collect()
}

pub(super) fn is_simulated(processor: Processor, instruction: &Instruction) -> bool {
    let descriptor = Descriptor::with_every_register(processor);
    let context =
        Context { descriptor: &descriptor, mode: FloatMode(0xf0), indexing: None, next: 0 };
    Step::try_new(instruction, &context).is_ok()
}

#[test]
fn every_shipped_instruction_is_decoded_as_llvm_encodes_it_and_is_simulated() {
    let Some(objdump) = test_support::tool("llvm-objdump-22") else { return };
    let Some(assembler) = test_support::tool("llvm-mc-22") else { return };
    // gfx1011 runs gfx1010's code.
    for processor in Processor::representatives().filter(|processor| processor.name() != "gfx1011")
    {
        let shipped = shipped(&objdump, processor);
        assert!(shipped.len() > 10_000, "only {} instructions were listed", shipped.len());
        let texts = shipped.iter().map(|(words, mnemonic)| {
            let instruction = decode(processor, words).expect(mnemonic);
            let text = instruction.to_string();
            assert_eq!(text.split(' ').next(), Some(&**mnemonic));
            assert_eq!(instruction.words, words.len(), "{text}");
            // `s_code_end` pads the file, and must never run.
            assert_eq!(is_simulated(processor, &instruction), mnemonic != "s_code_end", "{text}");
            text
        });
        let texts: Vec<_> = texts.collect();
        let assembled = llvm_mc(&assembler, processor, "-assemble", &texts);
        for ((words, text), again) in shipped.keys().zip(&texts).zip(assembled) {
            assert_eq!(again.map(|(_, words)| words).as_ref(), Some(words), "{text}");
        }
    }
}

/// Words that start with the bits of some format, and have few other bits set, as real code has.
fn random_words(random: &mut fastrand::Rng) -> [u32; 3] {
    let prefixes = [
        0x00, 0x20, 0x40, 0x60, 0x7c, 0x80, 0xa0, 0xbc, 0xc0, 0xc8, 0xcc, 0xd0, 0xd4, 0xd8, 0xdc,
        0xe0, 0xf4, 0xc4, 0xec,
    ];
    let prefix: u32 = prefixes[random.usize(..prefixes.len())];
    let free_bits = if prefix < 0x7c || prefix & 0xdf == 0x80 { 29 } else { 26 };
    let mut sparse = || (0..random.u32(1..4)).fold(u32::MAX, |bits, _| bits & random.u32(..));
    let [low, second, third] = [sparse() & 0x1ff, sparse(), sparse()];
    let high =
        sparse() & !0x1ff & ((1 << free_bits) - 1) | random.u32(..1 << free_bits) & 0xfffc_0000;
    let is_extended = prefix <= 0x7c && random.u32(..3) == 0;
    [prefix << 24 | high | if is_extended { random.u32(249..=250) } else { low }, second, third]
}

#[test]
fn random_simulated_instructions_mean_what_llvm_says() {
    let Some(program) = test_support::tool("llvm-mc-22") else { return };
    let mut random = fastrand::Rng::with_seed(803);
    for processor in Processor::representatives() {
        let decoded = std::iter::repeat_with(|| random_words(&mut random)).filter_map(|words| {
            let instruction = decode(processor, &words)
                .ok()
                .filter(|decoded| is_simulated(processor, decoded))?;
            Some((words[..instruction.words].to_vec(), instruction))
        });
        let decoded: Vec<_> = decoded.take(30_000).collect();
        let bytes =
            decoded.iter().map(|(words, _)| format!("{:?}", bytemuck::cast_slice::<_, u8>(words)));
        let theirs = llvm_mc(&program, processor, "-disassemble", &bytes.collect::<Vec<_>>());
        let their_texts = theirs.iter().map(|answer| answer.clone().unwrap_or_default().0);
        let theirs = llvm_mc(&program, processor, "-assemble", &their_texts.collect::<Vec<_>>());
        let our_texts: Vec<_> =
            decoded.iter().map(|(_, instruction)| instruction.to_string()).collect();
        let ours = llvm_mc(&program, processor, "-assemble", &our_texts);

        let (mut compared, mut wrong) = (BTreeSet::new(), BTreeMap::new());
        for (((words, instruction), theirs), ours) in decoded.iter().zip(theirs).zip(ours) {
            // Only words that LLVM itself would emit say anything about the decoder.
            let Some((their_text, _)) = theirs.filter(|(_, again)| again == words) else {
                continue;
            };
            compared.insert(instruction.mnemonic);
            if ours.is_none_or(|(_, again)| again != *words) {
                wrong.insert(instruction.mnemonic, format!("{instruction} is {their_text}"));
            }
        }
        assert!(wrong.is_empty(), "{}: {wrong:#?}", processor.name());
        assert!(compared.len() > 400, "{}: only {} mnemonics", processor.name(), compared.len());
    }
}
