//! Convolution shapes from a CSV file.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hip_nn_reference::Conv2d;

use crate::spreadsheet::{self, Row, whole_number};

#[rustfmt::skip]
const COLUMNS: [&str; 15] = [
    "name", "n", "c", "h", "w", "k", "r", "s",
    "pad_h", "pad_w", "stride_h", "stride_w", "dil_h", "dil_w", "groups",
];

pub struct Layer {
    pub name: String,
    pub conv: Conv2d,
}

pub fn read(path: &Path) -> Result<Vec<Layer>> {
    let attempt = || decode(&std::fs::read(path)?);
    attempt().with_context(|| format!("cannot read shapes from {}", path.display()))
}

fn decode(bytes: &[u8]) -> Result<Vec<Layer>> {
    let rows = spreadsheet::rows(bytes, COLUMNS)?.into_iter();
    rows.map(|Row { line, cells }| layer(cells).with_context(|| format!("line {line}"))).collect()
}

fn layer([name, cells @ ..]: [String; COLUMNS.len()]) -> Result<Layer> {
    ensure!(!name.contains('\u{fffd}'), "its name is not in UTF-8; save the file as CSV UTF-8");
    ensure!(!name.eq_ignore_ascii_case("total"), "it is a row of totals; delete it or rename it");
    let mut numbers = [0; COLUMNS.len() - 1];
    for ((number, cell), column) in numbers.iter_mut().zip(&cells).zip(&COLUMNS[1..]) {
        *number = whole_number(cell).with_context(|| format!("column `{column}`"))?;
    }
    let [n, c, h, w, k, r, s, pad_h, pad_w, stride_h, stride_w, dil_h, dil_w, groups] = numbers;
    let conv = Conv2d {
        input: [n, c, h, w],
        // Planning refuses 0 groups, and says so.
        weights: [k, c / groups.max(1), r, s],
        stride: [stride_h, stride_w],
        padding: [pad_h, pad_w],
        dilation: [dil_h, dil_w],
        groups,
    };
    Ok(Layer { name, conv })
}

/// As plain CSV, so that no other program needs to understand spreadsheets.
pub fn write(layers: &[Layer], destination: impl Write) -> Result<()> {
    let mut csv = csv::Writer::from_writer(destination);
    csv.write_record(COLUMNS)?;
    for Layer { name, conv } in layers {
        let Conv2d { input, weights: [k, _, r, s], stride, padding, dilation, groups } = conv;
        csv.serialize((name, input, [k, r, s], padding, stride, dilation, groups))?;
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
        decode(text.as_bytes())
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
        assert_eq!(
            format!("{error:#}"),
            "line 2: column `n`: `one` is not a whole number from 0 up"
        );
        let error = parse(&format!("{HEADER}\nTotal,1,2,3,4,5,1,1,0,0,1,1,1,1,1")).err().unwrap();
        assert!(format!("{error:#}").contains("row of totals"));
        let latin_1 = [HEADER.as_bytes(), b"\n\xe9,1,2,3,4,5,1,1,0,0,1,1,1,1,1"].concat();
        assert!(format!("{:#}", decode(&latin_1).err().unwrap()).contains("as CSV UTF-8"));
    }

    #[test]
    fn a_plain_file_is_written_back_as_it_was() {
        let (plain, mut written) =
            (format!("{HEADER}\n\"x, y\",1,26,3,4,39,5,6,7,8,9,10,11,12,13\n"), Vec::new());
        write(&parse(&plain).unwrap(), &mut written).unwrap();
        assert_eq!(written, plain.as_bytes());
    }
}
