//! Reads IDX files of bytes: a magic number, big-endian lengths, then the elements in C order.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::bufread::MultiGzDecoder;

/// MNIST has 60,000. This bounds what a small gzipped file can make us hold.
const MOST_ITEMS: usize = 1_000_000;
const UNSIGNED_BYTES: u8 = 0x08;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The elements of a file, gzipped or not, of any number of items that each have `item_shape`.
pub fn read(path: &Path, item_shape: &[usize]) -> Result<Vec<u8>> {
    let attempt = || {
        let mut file = BufReader::new(File::open(path)?);
        // Browsers unpack a download and keep its name, so the name does not tell.
        if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
            decode(MultiGzDecoder::new(file), item_shape)
        } else {
            decode(file, item_shape)
        }
    };
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

fn decode(mut source: impl Read, item_shape: &[usize]) -> Result<Vec<u8>> {
    let rank = 1 + item_shape.len();
    let [0, 0, element_type, found_rank] = read_word(&mut source)? else {
        bail!("it is not an IDX file");
    };
    ensure!(element_type == UNSIGNED_BYTES, "its elements are not unsigned bytes");
    ensure!(usize::from(found_rank) == rank, "its rank is {found_rank}, and must be {rank}");

    let read_length = |_| Ok(u32::from_be_bytes(read_word(&mut source)?).try_into()?);
    let shape: Vec<usize> = (0..rank).map(read_length).collect::<Result<_>>()?;
    let (items, found) = (shape[0], &shape[1..]);
    ensure!(found == item_shape, "its items are {found:?}, and must be {item_shape:?}");
    ensure!(items <= MOST_ITEMS, "it claims {items} items, and the limit is {MOST_ITEMS}");

    // Asking for one byte more finds trailing data, and has gzip's checksum verified.
    let needed: usize = shape.iter().product();
    let mut elements = Vec::new();
    // Running out of memory is then an error, and comes before a bomb has been inflated.
    elements
        .try_reserve_exact(needed + 1)
        .map_err(|_| anyhow!("its {items} items need {needed} bytes, and there is less memory"))?;
    source.take(needed as u64 + 1).read_to_end(&mut elements).map_err(explain)?;
    let present = elements.len();
    ensure!(present >= needed, "it is truncated: {items} items need {needed} bytes, not {present}");
    ensure!(present == needed, "it goes on after the {items} items that it claims");
    Ok(elements)
}

fn read_word(source: &mut impl Read) -> Result<[u8; 4]> {
    let mut word = [0; 4];
    source.read_exact(&mut word).map_err(explain)?;
    Ok(word)
}

fn explain(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => anyhow!("it is truncated"),
        _ => error.into(),
    }
}
