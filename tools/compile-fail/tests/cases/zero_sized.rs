fn main() {
    let device = hip_rs::Runtime::system().unwrap().device(0).unwrap();
    let _ = device.create_stream().unwrap().zeros::<()>(1);
}
