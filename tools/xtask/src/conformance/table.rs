//! The results, by release and target.

use std::fmt;

pub enum Cell {
    /// With the number of checks.
    Passed(usize),
    Failed,
    NotFetched,
    /// The release is older than the target.
    UnknownTarget,
}

pub struct Row {
    pub runtime: String,
    pub cells: Vec<Cell>,
    pub packages: String,
}

pub struct Table<'a> {
    pub columns: &'a [String],
    pub rows: Vec<Row>,
}

impl Table<'_> {
    pub fn has_failure(&self) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        cells.any(|cell| matches!(cell, Cell::Failed | Cell::NotFetched))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Passed(checks) => f.pad(&format!("{checks} passed")),
            Cell::Failed => f.pad("FAILED"),
            Cell::NotFetched => f.pad("NOT FETCHED"),
            Cell::UnknownTarget => f.pad("unknown GPU"),
        }
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:11}", "")?;
        self.columns.iter().try_for_each(|column| write!(f, "{column:13}"))?;
        writeln!(f, "packages")?;
        for row in &self.rows {
            write!(f, "{:11}", row.runtime)?;
            row.cells.iter().try_for_each(|cell| write!(f, "{cell:13}"))?;
            writeln!(f, "{}", row.packages)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_that_was_not_fetched_is_a_failure() {
        let table = |cell| {
            let cells = vec![Cell::Passed(1), cell];
            let row = Row { runtime: String::new(), cells, packages: String::new() };
            Table { columns: &[], rows: vec![row] }
        };
        assert!(table(Cell::NotFetched).has_failure());
        assert!(table(Cell::Failed).has_failure());
        assert!(!table(Cell::UnknownTarget).has_failure());
    }
}
