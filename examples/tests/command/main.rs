//! Runs the built examples as a user does.

#![cfg(unix)]

mod conv2d;
mod everyday_files;
mod faults;
mod fit;
mod mnist;
mod resnet18;
mod resnet18_reference;
mod support;
mod unet;
