//! The parent's side: start the child, listen to it, and end it when its time is up.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use hsaco::HipVersion;

use super::{Event, MARK, SUBCOMMAND, Trial, Trouble};

const MESSAGES_KEPT: usize = 5;
const MAX_LINE_LEN: u64 = 16 << 10;
const MAX_MESSAGE_CHARS: usize = 300;
/// A process that is stuck in the GPU's driver cannot be killed, so no wait is without a limit.
const TIME_TO_DIE: Duration = Duration::from_secs(1);

enum Line {
    Output(String),
    Error(String),
}

pub fn run(limit: Duration) -> Trial {
    supervise(limit).unwrap_or_else(|error| Trial {
        trouble: Some(Trouble::NotTried(error.to_string())),
        ..Trial::default()
    })
}

fn supervise(limit: Duration) -> io::Result<Trial> {
    let mut command = own_command()?;
    // HIP compiles its copy kernels at start-up, and would store them in the user's home.
    command.arg(SUBCOMMAND).env("AMD_COMGR_CACHE", "0");
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let deadline = Instant::now() + limit;
    let (sender, lines) = mpsc::sync_channel(64);
    forward(child.stdout.take(), Line::Output, sender.clone());
    forward(child.stderr.take(), Line::Error, sender);

    let mut trial = Trial::default();
    let (mut step, mut is_done) = ("the process was starting".to_owned(), false);
    while let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(line) = lines.recv_timeout(left)
    {
        match line {
            Line::Error(text) => trial.keep_message(&text),
            Line::Output(text) => match event(&text) {
                Some(Event::Step(next)) => step = next,
                Some(Event::Loaded { path }) => trial.library = Some(path),
                Some(Event::Started { major, minor }) => {
                    trial.version = Some(HipVersion::new(major, minor))
                }
                Some(Event::Device(device)) => trial.devices.push(device),
                Some(Event::FirstStream { milliseconds }) => {
                    trial.start_milliseconds = Some(milliseconds)
                }
                Some(Event::Best(index)) => trial.best_device = Some(index),
                Some(Event::Failed(error)) => trial.trouble = Some(Trouble::Failed(error)),
                Some(Event::Done) => (step, is_done) = ("the process was ending".into(), true),
                None => {}
            },
        }
    }

    let ending = match wait_until(&mut child, deadline)? {
        Some(status) if status.success() && is_done => None,
        Some(status) => Some(Trouble::Crashed { step, status: status.to_string() }),
        None => {
            child.kill()?;
            wait_until(&mut child, Instant::now() + TIME_TO_DIE)?;
            Some(Trouble::Hung { step, limit })
        }
    };
    trial.trouble = trial.trouble.or(ending);
    Ok(trial)
}

fn event(line: &str) -> Option<Event> {
    serde_json::from_str(line.strip_prefix(MARK)?).ok()
}

impl Trial {
    fn keep_message(&mut self, line: &str) {
        if !line.trim().is_empty() {
            self.messages.push(line.trim().chars().take(MAX_MESSAGE_CHARS).collect());
            self.messages.drain(..self.messages.len().saturating_sub(MESSAGES_KEPT));
        }
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(String) -> Line,
    to: SyncSender<Line>,
) {
    let Some(mut pipe) = pipe.map(BufReader::new) else { return };
    thread::spawn(move || {
        let mut line = Vec::new();
        while let Ok(1..) = pipe.by_ref().take(MAX_LINE_LEN).read_until(b'\n', &mut line)
            && to.send(wrap(String::from_utf8_lossy(&line).into_owned())).is_ok()
        {
            line.clear();
        }
    });
}

fn wait_until(child: &mut Child, deadline: Instant) -> io::Result<Option<ExitStatus>> {
    loop {
        let status = child.try_wait()?;
        if status.is_some() || Instant::now() >= deadline {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(2));
    }
}

/// This program, with no arguments.
///
/// After `ld.so --library-path ... hip-doctor`, the executable is the loader, and the words that it
/// consumed are in the kernel's copy of the command line alone.
fn own_command() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    let words = kernel_command_line();
    let consumed = words.len().saturating_sub(std::env::args_os().len());
    command.args(words.iter().skip(1).take(consumed));
    Ok(command)
}

#[cfg(target_os = "linux")]
fn kernel_command_line() -> Vec<OsString> {
    use std::os::unix::ffi::OsStringExt;
    let text = std::fs::read("/proc/self/cmdline").unwrap_or_default();
    let words = text.strip_suffix(b"\0").unwrap_or(&text).split(|&byte| byte == 0);
    words.map(|word| OsString::from_vec(word.to_vec())).collect()
}

#[cfg(not(target_os = "linux"))]
fn kernel_command_line() -> Vec<OsString> {
    Vec::new()
}
