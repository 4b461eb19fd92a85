//! cuDNN's graph interface, which PyTorch uses. It offers engines, each in several configurations.

use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use anyhow::Result;
use cudarc::cudnn::sys::cudnnBackendAttributeName_t::{self as Name, *};
use cudarc::cudnn::sys::cudnnBackendAttributeType_t::{self as Type, *};
use cudarc::cudnn::sys::cudnnBackendDescriptorType_t::{self as Kind, *};
use cudarc::cudnn::sys::cudnnBackendHeurMode_t::{self as Heuristic, *};
use cudarc::cudnn::sys::{self, cudnnBackendNumericalNote_t as Note, cudnnDataType_t as DataType};
use hip_nn_reference::Conv2d;

use super::{Buffers, Cudnn, Method};
use crate::direction::Direction;

/// What the graph calls the two operands and the result.
const TENSOR_IDS: [i64; 3] = [1, 2, 3];
const HEURISTICS: [Heuristic; 3] = [CUDNN_HEUR_MODE_A, CUDNN_HEUR_MODE_B, CUDNN_HEUR_MODE_FALLBACK];
/// Engines with one of these notes do not multiply and add in f32.
const REFUSED_NOTES: [Note; 3] = [
    Note::CUDNN_NUMERICAL_NOTE_TENSOR_CORE,
    Note::CUDNN_NUMERICAL_NOTE_DOWN_CONVERT_INPUTS,
    Note::CUDNN_NUMERICAL_NOTE_REDUCED_PRECISION_REDUCTION,
];

pub struct Engine {
    plan: Descriptor,
}

/// Every configuration that one of cuDNN's heuristics proposes for `conv`, by its engine's name.
pub fn all(
    cudnn: &Cudnn,
    conv: &Conv2d,
    direction: Direction,
    element: DataType,
) -> Result<Vec<(String, Method)>> {
    let graph = graph(cudnn, conv, direction, element)?;
    let mut engines = Vec::new();
    for heuristic in HEURISTICS {
        let proposals = Descriptor::new(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR)?
            .with_descriptor(CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, &graph)?
            .with(CUDNN_ATTR_ENGINEHEUR_MODE, &[heuristic])?
            .finish()?;
        let configs = proposals
            .children(CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_BACKEND_ENGINECFG_DESCRIPTOR)?;
        for config in configs {
            engines.extend(Engine::build(cudnn, &config)?);
        }
    }
    Ok(engines)
}

/// The kind of an operation, and what it calls its parts.
struct Operation {
    kind: Kind,
    /// The two operands and the result.
    tensors: [Name; 3],
    settings: Name,
    alpha: Name,
    beta: Name,
}

impl Operation {
    fn of(direction: Direction) -> Self {
        match direction {
            Direction::Forward => Self {
                kind: CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR,
                tensors: [
                    CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X,
                    CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W,
                    CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y,
                ],
                settings: CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC,
                alpha: CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA,
                beta: CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA,
            },
            Direction::Data => Self {
                kind: CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR,
                tensors: [
                    CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DY,
                    CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_W,
                    CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DX,
                ],
                settings: CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_CONV_DESC,
                alpha: CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_ALPHA,
                beta: CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_BETA,
            },
            Direction::Weights => Self {
                kind: CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_FILTER_DESCRIPTOR,
                tensors: [
                    CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_X,
                    CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DY,
                    CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DW,
                ],
                settings: CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_CONV_DESC,
                alpha: CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_ALPHA,
                beta: CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_BETA,
            },
        }
    }
}

fn graph(
    cudnn: &Cudnn,
    conv: &Conv2d,
    direction: Direction,
    element: DataType,
) -> Result<Descriptor> {
    let wide = |values: &[usize]| -> Result<Vec<i64>> {
        values.iter().map(|&value| Ok(value.try_into()?)).collect()
    };
    let tensor = |index: usize, shape: [usize; 4]| {
        let strides = [1, 2, 3, 4].map(|axis| shape[axis..].iter().product());
        Descriptor::new(CUDNN_BACKEND_TENSOR_DESCRIPTOR)?
            .with(CUDNN_ATTR_TENSOR_UNIQUE_ID, &[TENSOR_IDS[index]])?
            .with(CUDNN_ATTR_TENSOR_DATA_TYPE, &[element])?
            .with(CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, &[32i64])?
            .with(CUDNN_ATTR_TENSOR_DIMENSIONS, &wide(&shape)?)?
            .with(CUDNN_ATTR_TENSOR_STRIDES, &wide(&strides)?)?
            .finish()
    };
    // cuDNN works out the groups from the shapes.
    let settings = Descriptor::new(CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR)?
        .with(CUDNN_ATTR_CONVOLUTION_COMP_TYPE, &[DataType::CUDNN_DATA_FLOAT])?
        .with(
            CUDNN_ATTR_CONVOLUTION_CONV_MODE,
            &[sys::cudnnConvolutionMode_t::CUDNN_CROSS_CORRELATION],
        )?
        .with(CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS, &[2i64])?
        .with(CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, &wide(&conv.padding)?)?
        .with(CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, &wide(&conv.padding)?)?
        .with(CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, &wide(&conv.stride)?)?
        .with(CUDNN_ATTR_CONVOLUTION_DILATIONS, &wide(&conv.dilation)?)?
        .finish()?;
    let names = Operation::of(direction);
    let mut operation = Descriptor::new(names.kind)?;
    for (index, shape) in direction.shapes(conv).into_iter().enumerate() {
        operation = operation.with_descriptor(names.tensors[index], &tensor(index, shape)?)?;
    }
    let operation = operation
        .with_descriptor(names.settings, &settings)?
        .with(names.alpha, &[1.0f32])?
        .with(names.beta, &[0.0f32])?
        .finish()?;
    Descriptor::new(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR)?
        .with_descriptor(CUDNN_ATTR_OPERATIONGRAPH_OPS, &operation)?
        .with(CUDNN_ATTR_OPERATIONGRAPH_HANDLE, &[cudnn.handle])?
        .finish()
}

impl Engine {
    /// `None` if the configuration is not plain f32, cannot be built, or needs too much memory.
    fn build(cudnn: &Cudnn, config: &Descriptor) -> Result<Option<(String, Method)>> {
        let engines =
            config.children(CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_BACKEND_ENGINE_DESCRIPTOR)?;
        let [engine] = &engines[..] else { return Ok(None) };
        // As integers, because a later cuDNN may have notes that the enum lacks.
        let mut notes = [u32::MAX; 32];
        engine.get(CUDNN_ATTR_ENGINE_NUMERICAL_NOTE, &mut notes)?;
        if REFUSED_NOTES.iter().any(|&note| notes.contains(&(note as u32))) {
            return Ok(None);
        }
        let plan = Descriptor::new(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR)?
            .with(CUDNN_ATTR_EXECUTION_PLAN_HANDLE, &[cudnn.handle])?
            .with_descriptor(CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, config)?;
        let Ok(plan) = plan.finish() else { return Ok(None) };
        let (mut index, mut workspace_size) = ([0i64], [0i64]);
        engine.get(CUDNN_ATTR_ENGINE_GLOBAL_INDEX, &mut index)?;
        plan.get(CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, &mut workspace_size)?;
        let fits = usize::try_from(workspace_size[0])? <= cudnn.workspace.len();
        Ok(fits.then(|| (format!("engine {}", index[0]), Method::Engine(Self { plan }))))
    }

    /// # Safety
    /// The handle is live, and the buffers have the sizes that were planned for.
    pub unsafe fn run(&self, handle: sys::cudnnHandle_t, buffers: &Buffers) -> Result<()> {
        let tensors = [buffers.operands[0], buffers.operands[1], buffers.result];
        let pack = Descriptor::new(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR)?
            .with(CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, &TENSOR_IDS)?
            .with(CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, &tensors)?
            .with(CUDNN_ATTR_VARIANT_PACK_WORKSPACE, &[buffers.workspace.cast_const()])?
            .finish()?;
        // SAFETY: both descriptors are finished, and the caller vouches for the rest.
        Ok(unsafe { sys::cudnnBackendExecute(handle, self.plan.raw(), pack.raw()) }.result()?)
    }
}

/// A Rust type with the layout of the attribute type that it names.
trait Attribute: Copy {
    const TYPE: Type;
}

macro_rules! attributes {
    ($($rust:ty => $name:ident,)+) => {
        $(impl Attribute for $rust { const TYPE: Type = $name; })+
    };
}

attributes! {
    i64 => CUDNN_TYPE_INT64,
    f32 => CUDNN_TYPE_FLOAT,
    u32 => CUDNN_TYPE_NUMERICAL_NOTE,
    *const c_void => CUDNN_TYPE_VOID_PTR,
    DataType => CUDNN_TYPE_DATA_TYPE,
    Heuristic => CUDNN_TYPE_HEUR_MODE,
    sys::cudnnConvolutionMode_t => CUDNN_TYPE_CONVOLUTION_MODE,
    sys::cudnnHandle_t => CUDNN_TYPE_HANDLE,
    sys::cudnnBackendDescriptor_t => CUDNN_TYPE_BACKEND_DESCRIPTOR,
}

/// One of the graph interface's objects.
#[derive(Clone)]
struct Descriptor {
    owned: Rc<Owned>,
    /// cuDNN does not promise to copy what a descriptor was made from.
    sources: Vec<Descriptor>,
}

struct Owned(sys::cudnnBackendDescriptor_t);

impl Descriptor {
    fn new(kind: Kind) -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: `raw` outlives the call.
        unsafe { sys::cudnnBackendCreateDescriptor(kind, &mut raw) }.result()?;
        Ok(Self { owned: Rc::new(Owned(raw)), sources: Vec::new() })
    }

    fn raw(&self) -> sys::cudnnBackendDescriptor_t {
        self.owned.0
    }

    fn with<T: Attribute>(self, name: Name, values: &[T]) -> Result<Self> {
        let (count, values) = (values.len().try_into()?, values.as_ptr().cast());
        // SAFETY: the descriptor is live, and the slice holds `count` values of the named type.
        unsafe { sys::cudnnBackendSetAttribute(self.raw(), name, T::TYPE, count, values) }
            .result()?;
        Ok(self)
    }

    fn with_descriptor(mut self, name: Name, value: &Self) -> Result<Self> {
        self.sources.push(value.clone());
        self.with(name, &[value.raw()])
    }

    fn finish(self) -> Result<Self> {
        // SAFETY: the descriptor is live.
        unsafe { sys::cudnnBackendFinalize(self.raw()) }.result()?;
        Ok(self)
    }

    /// Fills the start of `values`, and returns how many there are.
    fn get<T: Attribute>(&self, name: Name, values: &mut [T]) -> Result<usize> {
        let (room, mut count) = (values.len().try_into()?, 0);
        let values = if room == 0 { ptr::null_mut() } else { values.as_mut_ptr().cast() };
        // SAFETY: the descriptor is live, and the slice has room for that many of the named type.
        unsafe {
            sys::cudnnBackendGetAttribute(self.raw(), name, T::TYPE, room, &mut count, values)
        }
        .result()?;
        Ok(count.try_into()?)
    }

    /// An attribute whose values are descriptors of that kind.
    fn children(&self, name: Name, kind: Kind) -> Result<Vec<Self>> {
        let count = self.get::<sys::cudnnBackendDescriptor_t>(name, &mut [])?;
        let mut children: Vec<Self> = (0..count).map(|_| Self::new(kind)).collect::<Result<_>>()?;
        let mut raw: Vec<_> = children.iter().map(Self::raw).collect();
        children.truncate(self.get(name, &mut raw)?);
        children.iter_mut().for_each(|child| child.sources.push(self.clone()));
        Ok(children)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the descriptor is ours and is destroyed once.
        let _ = unsafe { sys::cudnnBackendDestroyDescriptor(self.0) };
    }
}
