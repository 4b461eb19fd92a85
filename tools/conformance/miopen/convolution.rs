use anyhow::{Result, ensure};
use hip_nn_reference::Conv2d;
use hip_nn_reference::layers::convolution_terms;
use miopen_rs::{Convolution, FilterDescriptor, Handle, Layout, Search, TensorDescriptor};

use crate::Cases;
use crate::data::{Tensor, Value};

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    BackwardData,
    BackwardWeights,
}

const DIRECTIONS: [(Direction, &str); 3] = [
    (Direction::Forward, "forward"),
    (Direction::BackwardData, "backward data"),
    (Direction::BackwardWeights, "backward weights"),
];

#[derive(Clone, Copy)]
struct Problem {
    conv: Conv2d,
    layout: Layout,
    /// If so, MIOpen is given the convolution that maps `conv`'s output back to its input.
    is_transposed: bool,
    search: Search,
    workspace_limit: usize,
}

impl Problem {
    fn of(conv: Conv2d) -> Self {
        Self {
            conv,
            layout: Layout::Nchw,
            is_transposed: false,
            search: Search::Immediate,
            workspace_limit: 1 << 30,
        }
    }

    fn describe<T: Value>(&self) -> Result<Convolution<T>> {
        let Conv2d { input, weights, stride, padding, dilation, groups, .. } = self.conv;
        let shape = if self.is_transposed { self.conv.output_shape() } else { input };
        let tensor = TensorDescriptor::new(shape)?.with_layout(self.layout);
        let plain = Convolution::new(tensor, FilterDescriptor::new(weights)?).search(self.search);
        let plain = plain.stride(stride).padding(padding).dilation(dilation).groups(groups);
        let left_over = |axis: usize| {
            (input[2 + axis] + 2 * padding[axis] - dilation[axis] * (weights[2 + axis] - 1) - 1)
                % stride[axis]
        };
        Ok(if self.is_transposed { plain.transposed([0, 1].map(left_over)) } else { plain })
    }

    fn check<T: Value>(&self, handle: &mut Handle, direction: Direction) -> Result<String> {
        let (stream, conv) = (handle.stream().clone(), self.describe::<T>()?);
        // From here on, the three tensors are in MIOpen's order: x, w, y.
        let mut shapes = [self.conv.input, self.conv.weights, self.conv.output_shape()];
        let mut terms: Vec<[usize; 3]> = convolution_terms(self.conv).collect();
        if self.is_transposed {
            shapes.reverse();
            terms.iter_mut().for_each(|term| term.reverse());
        }
        ensure!(conv.output()?.shape() == shapes[2], "the output is {:?}", conv.output()?);
        let [first, second, result] = match direction {
            Direction::Forward => [0, 1, 2],
            Direction::BackwardData => [1, 2, 0],
            Direction::BackwardWeights => [0, 2, 1],
        };
        let (a, a_values) = Tensor::<T>::random(&stream, shapes[first], self.layout, 1)?;
        let (b, b_values) = Tensor::<T>::random(&stream, shapes[second], self.layout, 2)?;
        let mut out = Tensor::<T>::blank(&stream, shapes[result], self.layout)?;
        let mut exact = vec![0.0; out.buffer.len()];
        terms
            .iter()
            .for_each(|term| exact[term[result]] += a_values[term[first]] * b_values[term[second]]);

        handle.set_workspace_limit(self.workspace_limit);
        macro_rules! run {
            ($plan:ident, $queue:ident) => {{
                let plan = handle.$plan(&conv)?;
                // Some solutions have been right only the first time.
                for run in ["the first result", "the second result"] {
                    handle.$queue(&plan, &a.buffer, &b.buffer, &mut out.buffer)?;
                    out.expect(&format!("by solution {}, {run}", plan.solution()), &exact)?;
                }
                (plan.solution(), plan.workspace_size())
            }};
        }
        let (solution, workspace) = match direction {
            Direction::Forward => run!(plan_forward, forward),
            Direction::BackwardData => run!(plan_backward_data, backward_data),
            Direction::BackwardWeights => run!(plan_backward_weights, backward_weights),
        };
        ensure!(workspace <= self.workspace_limit, "it uses {workspace} bytes of workspace");
        Ok(format!("solution {solution}"))
    }

    fn add<T: Value>(self, cases: &mut Cases, name: &str) {
        for (direction, direction_name) in DIRECTIONS {
            cases.add(format_args!("conv {direction_name}, {name}"), move |handle| {
                self.check::<T>(handle, direction)
            });
        }
    }
}

fn padded_3x3() -> Conv2d {
    Conv2d { padding: [1, 1], ..Conv2d::new([2, 4, 7, 6], [8, 4, 3, 3]) }
}

pub fn add_typed<T: Value>(cases: &mut Cases, layout: Layout, suffix: &str) {
    Problem { layout, ..Problem::of(padded_3x3()) }.add::<T>(cases, &format!("3x3 {suffix}"));
}

pub fn add_shapes(cases: &mut Cases) {
    let uneven = Conv2d::new([2, 4, 10, 9], [6, 2, 3, 2]);
    let uneven = Conv2d { stride: [2, 3], padding: [1, 0], dilation: [1, 2], groups: 2, ..uneven };
    let strided = |stride, conv| Problem::of(Conv2d { stride, ..conv });
    let problems = [
        ("grouped and dilated", Problem::of(uneven)),
        ("transposed", Problem { is_transposed: true, ..Problem::of(uneven) }),
        ("1x1", Problem::of(Conv2d::new([2, 76, 9, 9], [32, 76, 1, 1]))),
        (
            "1x1 NHWC",
            Problem {
                layout: Layout::Nhwc,
                ..Problem::of(Conv2d::new([2, 5, 3, 4], [6, 5, 1, 1]))
            },
        ),
        (
            "found by search",
            Problem {
                search: Search::Find,
                ..Problem::of(Conv2d::new([1, 2, 6, 6], [3, 2, 3, 3]))
            },
        ),
        ("no workspace", Problem { workspace_limit: 0, ..Problem::of(padded_3x3()) }),
        (
            "searched within a limit",
            Problem { search: Search::Find, workspace_limit: 64, ..Problem::of(padded_3x3()) },
        ),
        ("empty batch", Problem::of(Conv2d::new([0, 2, 4, 4], [3, 2, 3, 3]))),
        // Small versions of shapes that releases of MIOpen have got wrong.
        ("strided to one pixel", strided([2, 2], Conv2d::new([2, 32, 2, 2], [16, 32, 1, 1]))),
        ("tall strided filter", strided([3, 1], Conv2d::new([1, 8, 14, 14], [8, 8, 7, 1]))),
        (
            "one padded pixel",
            strided([2, 1], Conv2d { padding: [2, 1], ..Conv2d::new([3, 1, 1, 1], [3, 1, 3, 2]) }),
        ),
    ];
    problems.into_iter().for_each(|(name, problem)| problem.add::<f32>(cases, name));
}
