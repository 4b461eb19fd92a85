//! Reads AMD GPU code objects and tells which GPUs can run them.
