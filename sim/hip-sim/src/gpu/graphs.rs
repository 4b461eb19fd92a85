//! Graphs that are chains of kernels.

use std::sync::Arc;

use super::handles::{Handle, Handles};
use super::{Gpu, Launch};
use crate::failure::{Outcome, require};

pub(crate) struct Graphs {
    templates: Handles<Vec<Launch>>,
    executables: Handles<Executable>,
}

struct Executable {
    launches: Vec<Launch>,
    /// Each launch that is queued holds a weak share.
    alive: Arc<()>,
}

impl Graphs {
    pub(super) fn new() -> Self {
        Self { templates: Handles::new("graph"), executables: Handles::new("executable graph") }
    }

    pub(crate) fn create(&mut self) -> Handle {
        self.templates.insert(Vec::new())
    }

    /// A node's handle is its number in the chain, from 1.
    pub(crate) fn add(
        &mut self,
        graph: Handle,
        after: &[Handle],
        launch: Launch,
    ) -> Outcome<Handle> {
        let chain = self.templates.get_mut(graph)?;
        require!(
            after == (!chain.is_empty()).then_some(chain.len()).as_slice(),
            hipErrorNotSupported,
            "only chains are simulated, in which each node depends on the one before it"
        );
        chain.push(launch);
        Ok(chain.len())
    }

    pub(crate) fn instantiate(&mut self, graph: Handle) -> Outcome<Handle> {
        let launches = self.templates.get(graph)?.clone();
        Ok(self.executables.insert(Executable { launches, alive: Default::default() }))
    }

    pub(crate) fn destroy(&mut self, graph: Handle) -> Outcome {
        self.templates.remove(graph).map(drop)
    }

    /// This does not wait for its queued launches. They fault when they run.
    pub(crate) fn destroy_executable(&mut self, executable: Handle) -> Outcome {
        self.executables.remove(executable).map(drop)
    }
}

impl Gpu {
    pub(crate) fn launch_graph(&mut self, executable: Handle, stream: Handle) -> Outcome {
        let Executable { launches, alive } = self.graphs.executables.get(executable)?;
        let launches = Vec::from_iter(launches.iter().map(|launch| launch.in_graph(alive)));
        launches.into_iter().try_for_each(|launch| self.launch(stream, launch))
    }
}
