//! Plain f64 versions of hip-nn's operators, for checking results.
