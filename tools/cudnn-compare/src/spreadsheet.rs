//! Named columns of a CSV file, as a spreadsheet saves it.

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;

/// Which one a spreadsheet takes depends on its language.
const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct Row<const N: usize> {
    pub line: usize,
    pub cells: [String; N],
}

/// The cells under `columns`, which the file may have in any order and case, and among others.
/// Empty rows, and whatever is above the header, are passed over.
pub fn rows<const N: usize>(bytes: &[u8], columns: [&str; N]) -> Result<Vec<Row<N>>> {
    // A byte order mark selects UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let is_header = |record: &StringRecord| {
        columns.iter().filter(|column| !places(record, column).is_empty()).count() > N / 2
    };
    for delimiter in DELIMITERS {
        let records = records(&text, delimiter)?;
        let mut records = records.iter().skip_while(|(_, record)| !is_header(record));
        let Some((_, header)) = records.next() else { continue };
        let place = |&column: &&str| match places(header, column)[..] {
            [place] => Ok(place),
            [] => bail!("it has no column `{column}`"),
            _ => bail!("it has several columns `{column}`; keep one"),
        };
        let places: Vec<usize> = columns.iter().map(place).collect::<Result<_>>()?;
        let row = |(line, record): &(usize, StringRecord)| {
            ensure!(
                record.iter().skip(header.len()).all(str::is_empty),
                "line {line} has more cells than the header; quote any cell that holds {:?}",
                char::from(delimiter)
            );
            let cells = std::array::from_fn(|at| record.get(places[at]).unwrap_or("").to_owned());
            Ok(Row { line: *line, cells })
        };
        return records.map(row).collect();
    }
    bail!("it is not a CSV file with the columns {}", columns.join(","))
}

fn places(header: &StringRecord, column: &str) -> Vec<usize> {
    let is_it = |&at: &usize| header[at].replace([' ', '-'], "_").eq_ignore_ascii_case(column);
    (0..header.len()).filter(is_it).collect()
}

/// Those that are not empty, each with the number of its line.
fn records(text: &str, delimiter: u8) -> Result<Vec<(usize, StringRecord)>> {
    // `csv` counts only line feeds, and places a record before the blank lines that precede it.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut settings = csv::ReaderBuilder::new();
    settings.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut records = Vec::new();
    for record in settings.from_reader(text.as_bytes()).into_records() {
        let record = record?;
        let start = record.position().context("a row has no position")?;
        let blank = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        if !record.iter().all(str::is_empty) {
            records.push((start.line() as usize + blank.count(), record));
        }
    }
    Ok(records)
}

/// It may be formatted, as in `1,024`, `1 024` and `32.00`.
pub fn whole_number(cell: &str) -> Result<usize> {
    const POINTS: [char; 2] = ['.', ','];
    let mut digits = cell;
    if let Some((whole, zeros)) = cell.rsplit_once(POINTS)
        && zeros.bytes().all(|digit| digit == b'0')
    {
        ensure!(zeros.len() != 3, "`{cell}` may mean {whole} or {whole}000; write only digits");
        digits = whole;
    }
    let groups = Vec::from_iter(digits.split(|c: char| c.is_whitespace() || ".,'’".contains(c)));
    let is_grouped = !groups[0].starts_with('0')
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3);
    let digits = if is_grouped { &groups.concat() } else { digits };
    digits.parse().ok().with_context(|| format!("`{cell}` is not a whole number from 0 up"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLUMNS: [&str; 3] = ["name", "n", "pad_h"];

    #[test]
    fn every_way_of_saving_gives_the_same_cells() {
        let unicode = "\u{feff}name\tn\tpad_h\r\né\t1\t2\r\n".encode_utf16();
        for (file, line) in [
            (&"\u{feff}name,n,pad_h\r\n\"é\", 1,2\r\n,,\r\n".as_bytes().to_vec(), 2),
            (&"sep=;\nMy layers, 2nd try;;\n;;\nName;N;Pad H\n\n\né;1;2;".into(), 7),
            (&",pad_h,note,name,n\r\r0,2,\"a, b\",é,1\r".into(), 3),
            (&unicode.flat_map(u16::to_le_bytes).collect(), 2),
        ] {
            let found = rows(file, COLUMNS).unwrap().into_iter().map(|row| (row.line, row.cells));
            assert_eq!(Vec::from_iter(found), [(line, ["é", "1", "2"].map(String::from))]);
        }
    }

    #[test]
    fn a_table_that_is_in_doubt_is_refused() {
        for (file, cause) in [
            ("x,1,2", "not a CSV file with the columns name,n,pad_h"),
            ("name,n\nx,1", "no column `pad_h`"),
            ("name,n,N,pad_h", "several columns `n`"),
            ("name,n,pad_h\nx,1,024,2", "line 2 has more cells"),
        ] {
            let error = rows(file.as_bytes(), COLUMNS).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_formatted_number_is_read_unless_it_is_in_doubt() {
        for cell in ["1024", "1,024", "1.024", "1\u{202f}024", "1'024", "1024.0", "1.024,00"] {
            assert_eq!(whole_number(cell).unwrap(), 1024, "{cell}");
        }
        for cell in ["", "1.5", "0.125", "-1", "1024.125", "10,24", "1,000", "32.000"] {
            assert!(whole_number(cell).is_err(), "{cell}");
        }
    }
}
