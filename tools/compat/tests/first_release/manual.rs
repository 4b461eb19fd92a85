//! The code in the first release's README and docs, with a module for each page.

// What needs ROCm is only compiled.
#![allow(dead_code)]

mod readme {
    #![forbid(unsafe_code)]
    use hip_nn::{Conv2d, Tensor, hip_rs::Runtime};

    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let stream = Runtime::system()?.best_device()?.create_stream()?;
        let image = Tensor::from_slice(&stream, &[0.5_f32; 3 * 32 * 32], &[1, 3, 32, 32])?;
        let filters = Tensor::from_slice(&stream, &[0.1; 16 * 3 * 3 * 3], &[16, 3, 3, 3])?;
        let conv = Conv2d::new().padding([1, 1]).plan(&stream, image.shape(), filters.shape())?;
        let features = conv.forward(&stream, &image, &filters, None)?;
        println!("{:?}: {:?}", features.shape(), &features.to_vec(&stream)?[..4]);
        Ok(())
    }
}

mod getting_started {
    use hip_nn::{Binary, Gemm, Sgd, Tensor};

    #[test]
    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let stream = &hip_sim::device("gfx803")?.create_stream()?;
        // Each row is [x, 1], and y is 2x + 3.
        let x =
            Tensor::from_slice(stream, &[-1.0_f32, 1.0, 0.0, 1.0, 1.0, 1.0, 2.0, 1.0], &[4, 2])?;
        let y = Tensor::from_slice(stream, &[1.0, 3.0, 5.0, 7.0], &[4, 1])?;
        let mut line = Tensor::zeros(stream, &[2, 1])?;
        for _ in 0..25 {
            let guess = Gemm::new().forward(stream, &x, &line, None)?;
            let error = Binary::Sub.forward(stream, &guess, &y)?;
            let gradient = Gemm::new().transpose_a().forward(stream, &x, &error, None)?;
            Sgd::new(0.2).step(stream, &mut line, &gradient, None)?;
        }
        assert_eq!(format!("{line:.2}"), "[[2.00],\n [3.00]]");
        Ok(())
    }
}

mod hiprtc {
    use hip_rs::{Device, Function, rtc::Program};

    fn times_three(device: &Device) -> hip_rs::Result<Function> {
        let source = "template <class T> __global__ void scale(T* x) { x[threadIdx.x] *= FACTOR; }";
        let program =
            Program::new("scale.hip", source).option("-DFACTOR=3").name_expression("scale<float>");
        // SAFETY: the source is our own.
        let compiled = unsafe { program.compile(device) }?;
        // SAFETY: it has no initialisers.
        let module = unsafe { compiled.load(device) }?;
        module.function(compiled.lowered_name("scale<float>")?)
    }
}

mod hiprtc_fallback {
    use hip_rs::{CodeObjects, rtc::Program};

    const SOURCE: &str = r#"extern "C" __global__ void idle() {}"#;
    // Or `include_kernels!("idle").with_fallback(...)`.
    static KERNELS: CodeObjects =
        CodeObjects::from_static(&[]).with_fallback(|| Program::new("idle.hip", SOURCE));
}

mod kernel_report {
    #[test]
    fn main() {
        let device = hip_sim::Options::new().reports(true).device("gfx1100").unwrap();
        // Launch as usual, then:
        for report in hip_sim::take_reports(&device).unwrap() {
            println!("{report}");
        }
    }
}

mod miopen {
    use hip_rs::{DeviceBuffer, Stream};
    use miopen_rs::{Convolution, FilterDescriptor, Handle, TensorDescriptor};

    fn convolve(
        stream: &Stream,
        x: &DeviceBuffer<f32>,
        w: &DeviceBuffer<f32>,
    ) -> miopen_rs::Result<Vec<f32>> {
        let (input, filter) =
            (TensorDescriptor::new([1, 3, 32, 32])?, FilterDescriptor::new([16, 3, 3, 3])?);
        let mut handle = Handle::new(stream)?;
        let plan = handle.plan_forward(&Convolution::new(input, filter).padding([1, 1]))?;
        let mut y = stream.zeros(plan.output().len())?;
        handle.forward(&plan, x, w, &mut y)?;
        Ok(stream.download(&y)?)
    }
}

mod simulator {
    use hip_nn::{Tensor, Unary};

    #[test]
    fn relu_clears_negatives() -> Result<(), Box<dyn std::error::Error>> {
        for target in hip_sim::TARGETS {
            let stream = hip_sim::device(target)?.create_stream()?;
            let x = Tensor::from_slice(&stream, &[-1.0_f32, 2.0], &[2])?;
            assert_eq!(Unary::Relu.forward(&stream, &x)?.to_vec(&stream)?, [0.0, 2.0], "{target}");
        }
        Ok(())
    }
}
