//! Tensors and safe neural network operators for AMD GPUs.
