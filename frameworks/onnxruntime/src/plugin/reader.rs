//! Copies one of ONNX Runtime's graphs.

use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;

use anyhow::Result;

use super::api::{check, get, list, ort, text};
use super::generated::*;
use super::tensor::{Foreign, data_type, dimensions};
use crate::graph::{Attribute, Graph, Node, Port, PortId};
use crate::value::{Data, SMALL};

/// Puts a large constant of this name on the GPU.
pub type Upload<'a> = &'a dyn Fn(&str, &Foreign) -> Result<Data>;

/// Its methods need valid pointers, from one graph that is still alive.
pub struct Reader<'a> {
    graph: Graph,
    ids: HashMap<String, PortId>,
    upload: Option<Upload<'a>>,
}

impl<'a> Reader<'a> {
    /// Without `upload`, large constants are not read.
    pub fn new(upload: Option<Upload<'a>>) -> Self {
        Self { graph: Graph::default(), ids: HashMap::new(), upload }
    }

    /// `fused` is the node that stands for these in the model, and so has their inputs and outputs.
    pub unsafe fn read(
        mut self,
        nodes: &[*const OrtNode],
        fused: Option<*const OrtNode>,
    ) -> Result<Graph> {
        // SAFETY: as the caller promises.
        unsafe {
            for &node in nodes {
                let node = self.node(node)?;
                self.graph.nodes.push(node);
            }
            if let Some(fused) = fused {
                let [inputs, outputs] =
                    self.ports_of(fused)?.map(|ports| ports.into_iter().flatten().collect());
                (self.graph.inputs, self.graph.outputs) = (inputs, outputs);
            }
        }
        Ok(self.graph)
    }

    unsafe fn node(&mut self, node: *const OrtNode) -> Result<Node> {
        // SAFETY: as the caller promises.
        unsafe {
            let [inputs, outputs] = self.ports_of(node)?;
            let captured =
                self.ports(list!(Node_GetNumImplicitInputs, Node_GetImplicitInputs, node)?)?;
            let attributes = list!(Node_GetNumAttributes, Node_GetAttributes, node)?.into_iter();
            let attributes =
                attributes.map(|each| Ok((text(get!(OpAttr_GetName(each))?), attribute(each)?)));
            let (name, operator) =
                (text(get!(Node_GetName(node))?), text(get!(Node_GetOperatorType(node))?));
            let label = match outputs.iter().flatten().next().filter(|_| name.is_empty()) {
                Some(&port) => {
                    format!("the {operator} that gives {:?}", self.graph.ports[port].name)
                }
                None => format!("{operator} {name:?}"),
            };
            let provider = text(get!(Node_GetEpName(node))?);
            Ok(Node {
                label,
                domain: text(get!(Node_GetDomain(node))?),
                operator,
                version: get!(Node_GetSinceVersion(node))?,
                attributes: attributes.collect::<Result<_>>()?,
                inputs,
                outputs,
                captured: captured.into_iter().flatten().collect(),
                is_taken: !provider.is_empty(),
            })
        }
    }

    unsafe fn ports_of(&mut self, node: *const OrtNode) -> Result<[Vec<Option<PortId>>; 2]> {
        // SAFETY: as the caller promises.
        unsafe {
            let inputs = self.ports(list!(Node_GetNumInputs, Node_GetInputs, node)?)?;
            Ok([inputs, self.ports(list!(Node_GetNumOutputs, Node_GetOutputs, node)?)?])
        }
    }

    /// One that is left out is null.
    unsafe fn ports(&mut self, values: Vec<*const OrtValueInfo>) -> Result<Vec<Option<PortId>>> {
        // SAFETY: as the caller promises.
        values
            .into_iter()
            .map(|value| (!value.is_null()).then(|| unsafe { self.port(value) }).transpose())
            .collect()
    }

    unsafe fn port(&mut self, value: *const OrtValueInfo) -> Result<PortId> {
        // SAFETY: as the caller promises. Constants are in the host's memory until the graph is partitioned.
        unsafe {
            let name = text(get!(GetValueInfoName(value))?);
            if let Some(&id) = self.ids.get(&name) {
                return Ok(id);
            }
            let mut port = Port {
                name: name.clone(),
                data_type: Err("unknown".into()),
                rank: None,
                constant: None,
            };
            let mut is_small = true;
            if let Ok(declared) = get!(GetValueInfoTypeInfo(value))
                && !declared.is_null()
            {
                let info = get!(CastTypeInfoToTensorInfo(declared))?;
                port.data_type = Err("sequence, map or optional".into());
                if get!(GetOnnxTypeFromTypeInfo(declared))? == ONNXType::ONNX_TYPE_TENSOR {
                    let lengths = dimensions(info)?;
                    port.data_type = data_type(get!(GetTensorElementType(info))?);
                    port.rank = ort!(TensorTypeAndShape_HasShape(info)).then_some(lengths.len());
                    is_small = lengths.iter().map(|&length| length as f64).product::<f64>()
                        <= SMALL as f64;
                }
            }
            let is_needed = port.data_type.is_ok() && (is_small || self.upload.is_some());
            if is_needed && get!(ValueInfo_IsConstantInitializer(value))? {
                let tensor = Foreign::of(get!(ValueInfo_GetInitializerValue(value))?)?;
                port.rank = Some(tensor.shape.len());
                port.constant = match tensor.small()? {
                    Some(host) => Some(host.into()),
                    None => self.upload.map(|upload| upload(&name, &tensor)).transpose()?,
                };
            }
            self.ids.insert(name, self.graph.ports.len());
            self.graph.ports.push(port);
            Ok(self.graph.ports.len() - 1)
        }
    }
}

unsafe fn attribute(attribute: *const OrtOpAttr) -> Result<Attribute> {
    use hip_nn::hip_rs::bytemuck::{pod_collect_to_vec, pod_read_unaligned};
    // SAFETY: the first read only asks for the size, which the second has room for.
    unsafe {
        let Ok(kind) = get!(OpAttr_GetType(attribute)) else { return Ok(Attribute::Other) };
        let bytes = || {
            let mut size = 0;
            let _too_small =
                check(ort!(ReadOpAttr(attribute, kind, ptr::null_mut(), 0, &mut size)));
            let mut words = vec![0u64; size.div_ceil(size_of::<u64>())];
            check(ort!(ReadOpAttr(attribute, kind, words.as_mut_ptr().cast(), size, &mut size)))?;
            anyhow::Ok(hip_nn::hip_rs::bytemuck::cast_slice::<_, u8>(&words)[..size].to_vec())
        };
        let string = || anyhow::Ok(String::from_utf8_lossy(&bytes()?).into_owned());
        Ok(match kind {
            OrtOpAttrType::ORT_OP_ATTR_INT => Attribute::Integer(pod_read_unaligned(&bytes()?)),
            OrtOpAttrType::ORT_OP_ATTR_FLOAT => Attribute::Float(pod_read_unaligned(&bytes()?)),
            OrtOpAttrType::ORT_OP_ATTR_INTS => Attribute::Integers(pod_collect_to_vec(&bytes()?)),
            OrtOpAttrType::ORT_OP_ATTR_FLOATS => Attribute::Floats(pod_collect_to_vec(&bytes()?)),
            OrtOpAttrType::ORT_OP_ATTR_STRING => Attribute::Text(string()?),
            OrtOpAttrType::ORT_OP_ATTR_STRINGS => {
                Attribute::Texts(string()?.split_terminator('\0').map(Into::into).collect())
            }
            OrtOpAttrType::ORT_OP_ATTR_TENSOR => {
                let value = get!(OpAttr_GetTensorAttributeAsOrtValue(attribute))?;
                let small = Foreign::of(value).and_then(|tensor| tensor.small());
                ort!(ReleaseValue(value));
                small
                    .ok()
                    .flatten()
                    .map_or(Attribute::Other, |host| Attribute::Tensor(Arc::new(host)))
            }
            _ => Attribute::Other,
        })
    }
}
