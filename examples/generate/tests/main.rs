//! Tests the example on tiny seeded models: its parts in this process, and the command as a user runs it.

#![cfg(unix)]

#[path = "../config.rs"]
mod config;
#[path = "../linear.rs"]
mod linear;
#[path = "../model.rs"]
mod model;
#[path = "../rope.rs"]
mod rope;
#[path = "../sequence.rs"]
mod sequence;
#[path = "../settings.rs"]
mod settings;
#[path = "../text.rs"]
mod text;
#[path = "../weights.rs"]
mod weights;

#[expect(dead_code, reason = "the other examples' tests use the rest")]
#[path = "../../tests/command/support.rs"]
mod support;

mod command;
mod costs;
mod numbers;
mod reference;
mod tiny;
