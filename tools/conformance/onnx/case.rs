//! A folder of ONNX's test data: a model, its inputs and the outputs that it must give.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hip_rs::Stream;

use crate::call::Call;
use crate::operators;
use crate::proto::{self, Attribute, Model};
use crate::value::Value;

const SUITES: [&str; 2] = ["node", "pytorch-converted"];

pub struct Case {
    pub name: String,
    folder: PathBuf,
    model: Model,
}

impl Case {
    /// Every case under ONNX's `data` folder, by name.
    pub fn find_all(data: &Path) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for suite in SUITES.map(|suite| data.join(suite)) {
            let entries = fs::read_dir(&suite);
            for entry in entries.with_context(|| format!("cannot read {}", suite.display()))? {
                let entry = entry?;
                let name: String =
                    entry.file_name().to_string_lossy().trim_start_matches("test_").into();
                let folder = entry.path();
                let mut model = proto::read(&folder.join("model.onnx"))?;
                correct_erratum(&name, &mut model);
                cases.push(Self { name, folder, model });
            }
        }
        cases.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(cases)
    }

    /// Whether the model uses an operator of hip-nn, and none that hip-nn lacks.
    pub fn is_ours(&self) -> bool {
        let mut names = self.model.graph.nodes.iter().map(|node| node.operator.as_str());
        names.clone().all(operators::is_known) && names.any(operators::runs_on_device)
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
            let inputs = node.inputs.iter().map(|name| look_up(&values, name));
            let call = Call { stream, node, inputs: inputs.collect::<Result<_>>()?, version };
            let outputs = operators::run(&call).with_context(|| node.operator.clone())?;
            values.extend(node.outputs.iter().map(String::as_str).zip(outputs));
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

/// The outputs of `adam_multiple` were made with an epsilon of 0.01, which its model fails to state
/// in ONNX 1.12. Later releases state it.
fn correct_erratum(case: &str, model: &mut Model) {
    if case == "adam_multiple" {
        let epsilon = Attribute { name: "epsilon".into(), float: 0.01, ..Attribute::default() };
        model.graph.nodes[0].attributes.push(epsilon);
    }
}

fn look_up<'a>(values: &'a HashMap<&str, Value>, name: &str) -> Result<&'a Value> {
    values.get(name).with_context(|| format!("nothing gave the value {name:?}"))
}
