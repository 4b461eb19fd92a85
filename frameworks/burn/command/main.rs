//! Offers this machine's AMD GPUs to Burn programs elsewhere.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use hip_burn::hip_rs::{Device, Runtime};
use hip_burn::{Server, Token};
use hip_sim::DeviceChoice;

/// Far more than a token needs, and little enough to read from any file that is named by mistake.
const LONGEST_TOKEN_FILE: u64 = 4096;

/// Runs Burn programs on AMD GPUs.
#[derive(Parser)]
#[command(name = "hip-burn", version)]
enum Command {
    /// Offers this machine's GPUs to Burn programs that present a token, until it is interrupted.
    Serve(Serve),
}

#[derive(Args)]
struct Serve {
    /// Where to listen. With a port of 0 the system picks one. Nothing is encrypted, so go beyond loopback only
    /// on a network that you trust.
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:3000")]
    listen: SocketAddr,
    /// A file that holds the token. Without it, a random one is made and printed.
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// A GPU to offer: its number, or sim:<target> for a simulated one. It can be repeated. The default is every
    /// usable GPU.
    #[arg(long = "device", value_name = "DEVICE")]
    devices: Vec<DeviceChoice>,
}

fn main() -> ExitCode {
    let Command::Serve(arguments) = Command::parse();
    let Err(error) = serve(&arguments) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

fn serve(arguments: &Serve) -> Result<()> {
    let token = match &arguments.token_file {
        Some(path) => read_token(path)
            .with_context(|| format!("cannot take the token from {}", path.display()))?,
        None => Token::random()?,
    };
    let gpus = open(&arguments.devices)?;
    let server = Server::bind(arguments.listen, &gpus, &token)?;
    if !arguments.listen.ip().is_loopback() {
        writeln!(
            io::stderr(),
            "Nothing is encrypted: whoever can read this network's traffic can read the token and the tensors."
        )?;
    }
    let mut output = io::stdout();
    for (index, gpu) in gpus.iter().enumerate() {
        writeln!(output, "device {index}: {} ({})", gpu.name(), gpu.target())?;
    }
    if arguments.token_file.is_none() {
        writeln!(output, "token: {}", token.as_str())?;
    }
    writeln!(output, "listening: {}", server.url())?;
    server.run()
}

fn read_token(path: &Path) -> Result<Token> {
    let text = io::read_to_string(File::open(path)?.take(LONGEST_TOKEN_FILE + 1))?;
    anyhow::ensure!(
        text.len() as u64 <= LONGEST_TOKEN_FILE,
        "it has over {LONGEST_TOKEN_FILE} bytes"
    );
    Ok(text.trim_start_matches('\u{feff}').parse()?)
}

fn open(choices: &[DeviceChoice]) -> Result<Vec<Device>> {
    if choices.is_empty() {
        return Ok(Runtime::system()?.devices()?);
    }
    let open_one = |choice: &DeviceChoice| {
        let chosen = choice.open(&hip_sim::Options::new())?;
        chosen.notice.iter().try_for_each(|notice| writeln!(io::stderr(), "{notice}"))?;
        Ok(chosen.device)
    };
    choices.iter().map(open_one).collect()
}
