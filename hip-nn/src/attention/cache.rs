//! The keys and values of the tokens so far.

use hip_kernels::rotary::{Rotation, Shift, Transfer};
use hip_rs::{Lend, Loans, Stream};

use crate::attempt::Attempt;
use crate::{Float, Result, Rotary, Tensor, View};

/// The keys and values of one attention layer, for the positions of a sequence so far.
///
/// Within its capacity, appending is one launch that writes only the new positions. Beyond that, the
/// capacity doubles, and the past is copied once.
///
/// ```
/// # use hip_nn::{Attention, KvCache, Rotary, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// // Two heads of keys and values, of 8 elements each, with room for 100 positions.
/// let mut cache = KvCache::<f32>::new(&stream, [1, 2, 100, 8])?;
/// let rotary = Rotary::new(&stream, 8, 10_000.0)?;
/// for (seed, tokens) in [(0, 5), (1, 1)] {
///     // What one projection gives: four heads of queries, two of keys and two of values.
///     let fused = Tensor::randn(&stream, &[1, tokens, 8, 8], seed)?;
///     let parts = fused.transposed(1, 2)?.split(1, &[4, 2, 2])?;
///     let queries = cache.append_rotated(&stream, &rotary, &parts[0], &parts[1], &parts[2])?;
///     let attention = Attention::new().causal().merge_heads();
///     let mixed = attention.forward(&stream, &queries, &cache.keys(), &cache.values(), None)?;
///     assert_eq!(mixed.shape(), [1, tokens, 32]);
/// }
/// assert_eq!(cache.keys().shape(), [1, 2, 6, 8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct KvCache<T: Float> {
    keys: Tensor<T>,
    values: Tensor<T>,
    len: usize,
}

const ATTEMPT: Attempt = Attempt("KV cache");
/// The axis of positions.
const LENGTH: usize = 2;
const GROWS: &str = "it lengthens a KV cache, whose length is on the host; use `replace_rotated`";

impl<T: Float> KvCache<T> {
    /// Allocates an empty cache, whose keys and values each have room for
    /// `[batch, heads, capacity, size]`.
    pub fn new(stream: &Stream, shape: [usize; 4]) -> Result<Self> {
        Self::with_value_size(stream, shape, shape[3])
    }

    /// Does what [`new`](Self::new) does, for values whose size is not that of the keys.
    pub fn with_value_size(stream: &Stream, keys: [usize; 4], value_size: usize) -> Result<Self> {
        let values = [keys[0], keys[1], keys[LENGTH], value_size];
        ATTEMPT.run([keys, values].into_iter().try_for_each(hip_kernels::check_heads::<T>))?;
        let (keys, values) = (Tensor::zeros(stream, &keys)?, Tensor::zeros(stream, &values)?);
        Ok(Self { keys, values, len: 0 })
    }

    /// The number of positions that it holds, which is also the position of the next token.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds no positions.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of positions that it can hold without allocating.
    pub fn capacity(&self) -> usize {
        self.keys.shape()[LENGTH]
    }

    /// A view of the keys, as `[batch, heads, len, size]`.
    pub fn keys(&self) -> View<'_, T> {
        self.keys.narrow(LENGTH, 0, self.len).expect("the length is within the capacity")
    }

    /// A view of the values, as `[batch, heads, len, size]`.
    pub fn values(&self) -> View<'_, T> {
        self.values.narrow(LENGTH, 0, self.len).expect("the length is within the capacity")
    }

    /// Forgets all but the first `len` positions, and keeps the memory. A shorter cache is unchanged.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Forgets every position, and keeps the memory.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Makes room for `additional` more positions. If it must grow, the capacity at least doubles.
    pub fn reserve(&mut self, stream: &Stream, additional: usize) -> Result<()> {
        if let Some(larger) = self.enlarged(stream, additional)? {
            *self = larger;
        }
        Ok(())
    }

    /// Makes it hold `len` positions, by forgetting some or by adding zeros.
    pub fn resize(&mut self, stream: &Stream, len: usize) -> Result<()> {
        if let Some(added @ 1..) = len.checked_sub(self.len) {
            stream.forbid_replay(GROWS);
            self.reserve(stream, added)?;
            for all in [&mut self.keys, &mut self.values] {
                all.view_mut().narrow(LENGTH, self.len, added)?.fill(stream, T::zeroed())?;
            }
        }
        self.len = len;
        Ok(())
    }

    /// Adds the keys and values of new positions, which are `[batch, heads, length, size]`. Views are read
    /// in place. Fails, and keeps what it holds, unless the other three lengths are the cache's.
    pub fn append(&mut self, stream: &Stream, keys: &Tensor<T>, values: &Tensor<T>) -> Result<()> {
        self.extend(stream, keys, values, |new| Rotation::NONE.run(stream, new))
    }

    /// Rotates the queries and the keys of new positions, which start at [`len`](Self::len), appends the
    /// keys and the values, and gives the queries. All of that is one launch. Fails as
    /// [`append`](Self::append) and [`Rotary::forward`] do, or if the queries have another batch or length
    /// than the keys.
    pub fn append_rotated(
        &mut self,
        stream: &Stream,
        rotary: &Rotary,
        queries: &Tensor<T>,
        keys: &Tensor<T>,
        values: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        Tensor::produce(stream, queries.shape(), |rotated| {
            self.append_rotated_into(stream, rotary, queries, keys, values, rotated)
        })
    }

    /// Does what [`append_rotated`](Self::append_rotated) does, but replaces all of `rotated_queries`. It
    /// also fails if that tensor does not have the queries' shape.
    pub fn append_rotated_into(
        &mut self,
        stream: &Stream,
        rotary: &Rotary,
        queries: &Tensor<T>,
        keys: &Tensor<T>,
        values: &Tensor<T>,
        rotated_queries: &mut Tensor<T>,
    ) -> Result<()> {
        ATTEMPT.expect("rotated queries", rotated_queries, queries.shape())?;
        let rotation = rotary.at(self.len);
        self.extend(stream, keys, values, |new| {
            rotate(stream, rotation, queries, rotated_queries, new)
        })
    }

    /// Does what [`append_rotated`](Self::append_rotated) does, but over positions that it already holds, from
    /// the one element of `position` on. That is read on the device, so a [graph](hip_rs::Graph) can replay this
    /// for token after token: [`resize`](Self::resize) the cache first, and mask the keys that are yet to come.
    ///
    /// If the new positions end past [`len`](Self::len), the cache is unchanged, and the stream's next wait fails.
    pub fn replace_rotated(
        &mut self,
        stream: &Stream,
        rotary: &Rotary,
        position: &Tensor<u32>,
        queries: &Tensor<T>,
        keys: &Tensor<T>,
        values: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        let (count, len) = (self.count_new(keys, values)?, self.len);
        let Some(most) = len.checked_sub(count) else {
            return ATTEMPT
                .refuse(format_args!("it holds {len} positions, so {count} cannot be replaced"));
        };
        let rotation =
            Rotation { shift: Some(Shift { by: position.view(), most }), ..rotary.at(0) };
        Tensor::produce(stream, queries.shape(), |rotated| {
            ATTEMPT.run(rotate(stream, rotation, queries, rotated, self.transfers(keys, values, 0)))
        })
    }

    /// Checks new keys and values, and gives the number of their positions.
    fn count_new(&self, keys: &Tensor<T>, values: &Tensor<T>) -> Result<usize> {
        let count =
            ATTEMPT.four_dimensions("keys", "batch, heads, length, size", keys.shape())?[LENGTH];
        ATTEMPT.expect("keys", keys, &with_length(&self.keys, count))?;
        ATTEMPT.expect("values", values, &with_length(&self.values, count)).map(|()| count)
    }

    fn transfers<'a>(
        &'a mut self,
        keys: &'a Tensor<T>,
        values: &'a Tensor<T>,
        first_row: usize,
    ) -> [Transfer<'a, T>; 2] {
        let capacity = Some(self.capacity());
        [(keys, &mut self.keys), (values, &mut self.values)].map(|(new, all)| {
            let (source, destination) = (new.view(), all.buffer_mut());
            Transfer { source, destination, capacity, first_row, is_rotated: false }
        })
    }

    /// Checks new keys and values, makes room for them, and has `launch` put them there.
    fn extend(
        &mut self,
        stream: &Stream,
        keys: &Tensor<T>,
        values: &Tensor<T>,
        launch: impl FnOnce([Transfer<T>; 2]) -> hip_kernels::Result,
    ) -> Result<()> {
        stream.forbid_replay(GROWS);
        let added = self.count_new(keys, values)?;
        // It takes this one's place only if the launch is accepted.
        let mut larger = self.enlarged(stream, added)?;
        let cache = larger.as_mut().unwrap_or(self);
        ATTEMPT.run(launch(cache.transfers(keys, values, cache.len)))?;
        cache.len += added;
        if let Some(larger) = larger {
            *self = larger;
        }
        Ok(())
    }

    /// A copy with room for `additional` more positions, unless this one has that room.
    fn enlarged(&self, stream: &Stream, additional: usize) -> Result<Option<Self>> {
        let needed = self.len.saturating_add(additional);
        if needed <= self.capacity() {
            return Ok(None);
        }
        let shape = with_length(&self.keys, needed.max(self.capacity().saturating_mul(2)));
        let mut larger = Self::with_value_size(stream, shape, self.values.shape()[3])?;
        larger.append(stream, &self.keys(), &self.values()).map(|()| Some(larger))
    }
}

impl<T: Float> Lend for KvCache<T> {
    fn lend<'a>(&'a mut self, loans: &mut Loans<'a>) {
        self.keys.lend(loans);
        self.values.lend(loans);
    }
}

fn rotate<T: Float>(
    stream: &Stream,
    rotation: Rotation,
    queries: &Tensor<T>,
    rotated_queries: &mut Tensor<T>,
    [keys, values]: [Transfer<T>; 2],
) -> hip_kernels::Result {
    let queries = Transfer::whole(queries.view(), rotated_queries.buffer_mut());
    rotation.run(stream, [queries, Transfer { is_rotated: true, ..keys }, values])
}

fn with_length<T: Float>(heads: &Tensor<T>, length: usize) -> [usize; 4] {
    std::array::from_fn(|axis| if axis == LENGTH { length } else { heads.shape()[axis] })
}
