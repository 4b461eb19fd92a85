//! The connections that have not shown a secret yet.

use std::collections::BTreeMap;
use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex};

use crate::backend::locked;

const MOST: usize = 128;

/// A client shows its secret at once. So when there are too many, the oldest goes, and a newcomer is never shut out.
#[derive(Default)]
pub struct Strangers {
    by_arrival: Arc<Mutex<BTreeMap<u64, TcpStream>>>,
    arrivals: u64,
}

/// A connection is safe from being closed once this is dropped.
pub struct Stranger {
    all: Arc<Mutex<BTreeMap<u64, TcpStream>>>,
    arrival: u64,
}

impl Strangers {
    pub fn add(&mut self, connection: &TcpStream) -> io::Result<Stranger> {
        let mut all = locked(&self.by_arrival);
        if all.len() == MOST
            && let Some((_, oldest)) = all.pop_first()
        {
            // It may have hung up already.
            let _ = oldest.shutdown(Shutdown::Both);
        }
        self.arrivals += 1;
        all.insert(self.arrivals, connection.try_clone()?);
        Ok(Stranger { all: Arc::clone(&self.by_arrival), arrival: self.arrivals })
    }
}

impl Drop for Stranger {
    fn drop(&mut self) {
        locked(&self.all).remove(&self.arrival);
    }
}
