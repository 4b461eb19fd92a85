//! Convolution shapes from a CSV file.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use hip_nn_reference::Conv2d;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// One line of the file. The field names are its column names.
#[derive(Deserialize, Serialize)]
struct Row {
    name: String,
    n: usize,
    c: usize,
    h: usize,
    w: usize,
    k: usize,
    r: usize,
    s: usize,
    pad_h: usize,
    pad_w: usize,
    stride_h: usize,
    stride_w: usize,
    dil_h: usize,
    dil_w: usize,
    groups: usize,
}

pub struct Layer {
    pub name: String,
    pub conv: Conv2d,
}

pub fn read(path: &Path) -> Result<Vec<Layer>> {
    Ok(read_rows(path)?.into_iter().map(layer).collect())
}

pub fn read_rows<R: DeserializeOwned>(path: &Path) -> Result<Vec<R>> {
    let attempt = || decode(&std::fs::read(path)?);
    attempt().with_context(|| format!("cannot read shapes from {}", path.display()))
}

fn decode<R: DeserializeOwned>(bytes: &[u8]) -> Result<Vec<R>> {
    let rows = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(bytes).into_deserialize();
    rows.collect::<Result<_, _>>().context(
        "it must be plain CSV, in UTF-8 and with commas, with the columns' names on its first \
         line and only digits in its numbers",
    )
}

fn layer(row: Row) -> Layer {
    let conv = Conv2d {
        input: [row.n, row.c, row.h, row.w],
        // Planning refuses 0 groups, and says so.
        weights: [row.k, row.c / row.groups.max(1), row.r, row.s],
        stride: [row.stride_h, row.stride_w],
        padding: [row.pad_h, row.pad_w],
        surplus: [0; 2],
        dilation: [row.dil_h, row.dil_w],
        groups: row.groups,
    };
    Layer { name: row.name, conv }
}

/// Writes `layers` in the form that [`read`] takes.
pub fn write(layers: &[Layer], destination: impl Write) -> Result<()> {
    let mut csv = csv::Writer::from_writer(destination);
    for Layer { name, conv } in layers {
        let Conv2d {
            input: [n, c, h, w],
            weights: [k, _, r, s],
            stride: [stride_h, stride_w],
            padding: [pad_h, pad_w],
            dilation: [dil_h, dil_w],
            groups,
            ..
        } = *conv;
        let name = name.clone();
        #[rustfmt::skip]
        csv.serialize(Row {
            name, n, c, h, w, k, r, s, pad_h, pad_w, stride_h, stride_w, dil_h, dil_w, groups,
        })?;
    }
    Ok(csv.flush()?)
}

/// Each distinct convolution, with the names that it goes by.
pub fn distinct(layers: &[Layer]) -> Vec<(Conv2d, Vec<&str>)> {
    let mut distinct: Vec<(Conv2d, Vec<&str>)> = Vec::new();
    for Layer { name, conv } in layers {
        match distinct.iter_mut().find(|(seen, _)| seen == conv) {
            Some((_, names)) => names.push(name),
            None => distinct.push((*conv, vec![name])),
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Vec<Layer>> {
        Ok(decode(text.as_bytes())?.into_iter().map(layer).collect())
    }

    const HEADER: &str = "name,n,c,h,w,k,r,s,pad_h,pad_w,stride_h,stride_w,dil_h,dil_w,groups";

    #[test]
    fn each_column_reaches_its_place() {
        let layers =
            parse(&format!("\u{feff}{HEADER}\r\nx, 1,26,3,4,39,5,6,7,8,9,10,11,12,13\r\n"));
        let conv = layers.unwrap()[0].conv;
        assert_eq!((conv.input, conv.weights), ([1, 26, 3, 4], [39, 2, 5, 6]));
        assert_eq!([conv.padding, conv.stride, conv.dilation], [[7, 8], [9, 10], [11, 12]]);
    }

    #[test]
    fn equal_rows_are_one_convolution_with_several_names() {
        let row = |name, stride| format!("{name},1,2,8,8,4,3,3,0,0,{stride},1,1,1,1\n");
        let layers = parse(&format!("{HEADER}\n{}{}{}", row("a", 1), row("b", 2), row("c", 1)));
        let layers = layers.unwrap();
        let names = Vec::from_iter(distinct(&layers).into_iter().map(|(_, names)| names));
        assert_eq!(names, [vec!["a", "c"], vec!["b"]]);
    }

    #[test]
    fn a_file_that_is_not_plain_csv_is_refused_with_its_line_and_the_rule() {
        let row = "x,1,2,3,4,5,1,1,0,0,1,1,1,1,1";
        let plain = format!("{HEADER}\n{row}\n");
        for (bytes, cause) in [
            (plain.replace("x,1", "x,1.024").into_bytes(), "invalid digit"),
            (plain.replace("x,1", "x,1,024").into_bytes(), "16 fields"),
            (plain.replace(',', ";").into_bytes(), "missing field `name`"),
            ([HEADER.as_bytes(), b"\n\xe9", row.as_bytes()].concat(), "invalid utf-8"),
        ] {
            let message = format!("{:#}", decode::<Row>(&bytes).err().unwrap());
            let line = message.contains("line 2") || message.contains("line: 2");
            assert!(line && message.contains(cause) && message.contains("plain CSV"), "{message}");
        }
    }

    #[test]
    fn a_plain_file_is_written_back_as_it_was() {
        let (plain, mut written) =
            (format!("{HEADER}\n\"x, y\",1,26,3,4,39,5,6,7,8,9,10,11,12,13\n"), Vec::new());
        write(&parse(&plain).unwrap(), &mut written).unwrap();
        assert_eq!(written, plain.as_bytes());
    }
}
