use hip_rs::{CodeObjects, Launch, Module, Stream};

fn without_unsafe(stream: &Stream, launch: Launch<'_>, images: &CodeObjects) {
    let _ = launch.enqueue();
    let _ = stream.uninit::<f32>(1);
    let _ = Module::load(stream.device(), images);
    let _ = hip_rs::rtc::Program::new("a.hip", "").compile(stream.device());
}

fn main() {}
