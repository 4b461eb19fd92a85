//! What a convolution keeps of constant weights.

use hip_kernels::conv::{Epilogue, Forward, KeptWeights, Pass, candidates};
use hip_nn_reference::{Conv2d, seeded};
use hip_rs::{DeviceBuffer, Stream};

use crate::roomy_problem;

struct Layer {
    stream: Stream,
    weights: DeviceBuffer<f32>,
    kept: KeptWeights<f32>,
}

impl Layer {
    fn new() -> Self {
        let device = hip_sim::Options::new().reports(true).device("gfx803").unwrap();
        let stream = device.create_stream().unwrap();
        Self {
            weights: stream.upload(&seeded(16 * 32 * 9, 1)).unwrap(),
            stream,
            kept: KeptWeights::default(),
        }
    }

    /// Gives the result, and how many launches made it.
    fn run(&self, family: &str, weights: [usize; 4], keeps: bool) -> (Vec<f32>, usize) {
        let (stream, conv) = (&self.stream, Conv2d::new([16, weights[1], 3, 4], weights));
        let all = candidates(&roomy_problem::<f32>(&conv), stream.device());
        let choice = all.iter().find(|one| one.parts() == 1 && one.to_string().contains(family));
        let forward = Forward::<f32>::with_choice(stream, choice.unwrap()).unwrap();
        let input = stream.upload(&seeded(conv.input.iter().product(), 2)).unwrap();
        let mut output = stream.zeros(conv.output_shape().iter().product()).unwrap();
        let kept = keeps.then_some(&self.kept);
        forward
            .run_keeping(stream, [&input, &self.weights], kept, Epilogue::bias(None), &mut output)
            .unwrap();
        (stream.download(&output).unwrap(), hip_sim::take_reports(stream.device()).unwrap().len())
    }
}

#[test]
fn later_calls_save_a_launch_and_give_the_same_bits() {
    let layer = Layer::new();
    // The same weights in a second shape need other forms.
    for (family, shape) in
        [("unfused", [16, 32, 3, 3]), ("copied", [16, 32, 3, 3]), ("copied", [32, 16, 3, 3])]
    {
        let (expected, launches) = layer.run(family, shape, false);
        assert_eq!(layer.run(family, shape, true), (expected.clone(), launches), "{family}");
        assert_eq!(layer.run(family, shape, true), (expected, launches - 1), "{family}");
    }
}

#[test]
fn nothing_is_kept_on_a_crowded_device() {
    let layer = Layer::new();
    // SAFETY: it is never read.
    drop(unsafe { layer.stream.uninit::<u8>(layer.stream.device().total_memory() / 3) }.unwrap());
    let [first, second] = [(); 2].map(|()| layer.run("copied", [16, 32, 3, 3], true));
    assert_eq!(first, second);
}

#[test]
fn a_replay_transforms_the_weights_that_its_step_wrote() {
    let Layer { stream, mut weights, kept } = Layer::new();
    let conv = Conv2d::new([1, 32, 3, 3], [16, 32, 3, 3]);
    let all = candidates(&roomy_problem::<f32>(&conv), stream.device());
    let choice = all.iter().find(|one| one.to_string().contains("copied")).unwrap();
    let forward = Forward::<f32>::with_choice(&stream, choice).unwrap();
    let (input, mut output) = (stream.upload(&[1.0; 288]).unwrap(), stream.zeros(16).unwrap());
    let step = || {
        forward.run_keeping(
            &stream,
            [&input, &weights],
            Some(&kept),
            Epilogue::bias(None),
            &mut output,
        )
    };
    let (mut graph, ()) = stream.capture(step).unwrap();

    stream.fill(1.0, &mut weights).unwrap();
    // Had the capture kept its copy, this would use the old weights.
    forward
        .run_keeping(&stream, [&input, &weights], Some(&kept), Epilogue::bias(None), &mut output)
        .unwrap();
    assert_eq!(stream.download(&output).unwrap(), [288.0; 16]);
    stream.fill(2.0, &mut weights).unwrap();
    graph.replay(&mut [&mut output]).unwrap();
    assert_eq!(stream.download(&output).unwrap(), [576.0; 16]);
}
