//! Convolution shapes from a CSV file.

use std::path::Path;

use anyhow::{Context, Result};
use hip_nn_reference::Conv2d;
use serde::Deserialize;

/// One row. The field names are the file's column names.
#[derive(Deserialize)]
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

impl From<Row> for Layer {
    fn from(row: Row) -> Self {
        let conv = Conv2d {
            input: [row.n, row.c, row.h, row.w],
            // Planning refuses 0 groups, and says so.
            weights: [row.k, row.c / row.groups.max(1), row.r, row.s],
            stride: [row.stride_h, row.stride_w],
            padding: [row.pad_h, row.pad_w],
            dilation: [row.dil_h, row.dil_w],
            groups: row.groups,
        };
        Self { name: row.name, conv }
    }
}

pub fn read(path: &Path) -> Result<Vec<Layer>> {
    let attempt = || -> csv::Result<Vec<Layer>> {
        let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path)?;
        reader.deserialize::<Row>().map(|row| row.map(Layer::from)).collect()
    };
    attempt().with_context(|| format!("cannot read shapes from {}", path.display()))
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
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        read(file.path())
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
    fn a_bad_value_names_its_line() {
        let error = parse(&format!("{HEADER}\nx,one,2,3,4,5,1,1,0,0,1,1,1,1,1\n")).err().unwrap();
        assert!(format!("{error:#}").contains("line: 2"), "{error:#}");
    }
}
