use hip_rs::{DeviceBuffer, Graph, Lend, Loans, Result};

fn written_while_shared(mut graph: Graph, mut y: DeviceBuffer<f32>) -> Result<usize> {
    let view = y.slice(..1)?;
    graph.replay(&mut [&mut y])?;
    Ok(view.len())
}

fn replayed_by_two_at_once(graph: &Graph) -> Result<()> {
    graph.replay(&mut [])
}

struct Briefly(std::sync::Mutex<DeviceBuffer<f32>>);

impl Lend for Briefly {
    fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
        self.0.lock().unwrap().lend(loans);
    }
}

fn main() {}
