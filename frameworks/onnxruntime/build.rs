//! Keeps the library loaded after ONNX Runtime has closed it.

fn main() {
    // HIP and the exit handlers still point into it then, and the simulator's threads run its code.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
}
