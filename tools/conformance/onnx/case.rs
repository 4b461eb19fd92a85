//! A folder of ONNX's test data: a model, its inputs and the outputs that it must give.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hip_rs::Stream;

use crate::call::Call;
use crate::operators;
use crate::proto::{self, Model};
use crate::value::Value;

pub struct Case {
    pub name: String,
    folder: PathBuf,
    model: Model,
}

impl Case {
    /// Every case in these folders, by name.
    pub fn find_all(suites: &[PathBuf]) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for suite in suites {
            let entries = fs::read_dir(suite);
            for entry in entries.with_context(|| format!("cannot read {}", suite.display()))? {
                let entry = entry?;
                let name: String =
                    entry.file_name().to_string_lossy().trim_start_matches("test_").into();
                let folder = entry.path();
                let model = proto::read(&folder.join("model.onnx"))?;
                cases.push(Self { name, folder, model });
            }
        }
        cases.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(cases)
    }

    /// Whether hip-nn has all of the model's operators.
    pub fn is_ours(&self) -> bool {
        self.model.graph.nodes.iter().all(|node| operators::named(&node.operator).is_some())
    }

    /// An error that is a [`LeftOut`](crate::left_out::LeftOut) is no failure.
    pub fn run(&self, stream: &Stream) -> Result<()> {
        let graph = &self.model.graph;
        let version = self.model.operator_sets.first().context("it has no operator set")?.version;
        let expected = (0..graph.outputs.len()).map(|index| self.stored("output", index));
        let expected = expected.collect::<Result<Vec<_>>>()?;
        ensure!(!expected.is_empty(), "it has no outputs");

        let mut values = self.initial_values()?;
        for node in &graph.nodes {
            let given =
                |name: &String| (!name.is_empty()).then(|| look_up(&values, name)).transpose();
            let call = Call {
                stream,
                node,
                inputs: node.inputs.iter().map(given).collect::<Result<_>>()?,
                version,
            };
            let operator =
                operators::named(&node.operator).context("hip-nn has no such operator")?;
            let outputs = operator(&call).with_context(|| node.operator.clone())?;
            for (name, output) in node.outputs.iter().zip(&outputs) {
                values.insert(name, Value::download(stream, output)?);
            }
        }
        graph.outputs.iter().zip(&expected).try_for_each(|(port, expected)| {
            let outcome = look_up(&values, &port.name)?.check_against(expected);
            outcome.with_context(|| format!("output {}", port.name))
        })
    }

    fn initial_values(&self) -> Result<HashMap<&str, Value>> {
        let graph = &self.model.graph;
        let mut values = HashMap::new();
        for tensor in &graph.initializers {
            values.insert(tensor.name.as_str(), Value::decode(tensor)?);
        }
        let names = graph.inputs.iter().map(|port| port.name.as_str());
        let fed: Vec<_> = names.filter(|name| !values.contains_key(name)).collect();
        for (index, name) in fed.into_iter().enumerate() {
            values.insert(name, self.stored("input", index)?);
        }
        Ok(values)
    }

    fn stored(&self, role: &str, index: usize) -> Result<Value> {
        let path = self.folder.join(format!("test_data_set_0/{role}_{index}.pb"));
        Value::decode(&proto::read(&path)?)
    }
}

fn look_up<'a>(values: &'a HashMap<&str, Value>, name: &str) -> Result<&'a Value> {
    values.get(name).with_context(|| format!("nothing gave the value {name:?}"))
}
