use std::fmt;
use std::io;

/// Why a file could not be used. Unlike `io::Error`, it can be stored in a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fault {
    /// Linux's error number.
    Os(i32),
    TooLarge,
    NotAFile,
    NotADevice,
    Garbled,
    NotALibrary,
    OtherArchitecture,
    CutShort,
}

const EIO: i32 = 5;

/// Each error's number, name and usual text. The C library's text would differ between machines.
const OS_ERRORS: &[(i32, &str, &str)] = &[
    (1, "EPERM", "operation not permitted"),
    (2, "ENOENT", "no such file or directory"),
    (EIO, "EIO", "input/output error"),
    (6, "ENXIO", "no such device or address"),
    (11, "EAGAIN", "resource temporarily unavailable"),
    (12, "ENOMEM", "cannot allocate memory"),
    (13, "EACCES", "permission denied"),
    (14, "EFAULT", "bad address"),
    (16, "EBUSY", "device or resource busy"),
    (19, "ENODEV", "no such device"),
    (20, "ENOTDIR", "not a directory"),
    (21, "EISDIR", "is a directory"),
    (22, "EINVAL", "invalid argument"),
    (24, "EMFILE", "too many open files"),
    (26, "ETXTBSY", "text file busy"),
    (28, "ENOSPC", "no space left on device"),
    (30, "EROFS", "read-only file system"),
    (36, "ENAMETOOLONG", "file name too long"),
    (40, "ELOOP", "too many levels of symbolic links"),
];

/// The other faults, with their word in a capture and their text.
const OWN_FAULTS: &[(Fault, &str, &str)] = &[
    (Fault::TooLarge, "too-large", "too large"),
    (Fault::NotAFile, "not-a-file", "not a regular file"),
    (Fault::NotADevice, "not-a-device", "not a device node"),
    (Fault::Garbled, "garbled", "empty or garbled"),
    (Fault::NotALibrary, "not-a-library", "invalid ELF header"),
    (Fault::OtherArchitecture, "other-architecture", "built for another architecture"),
    (Fault::CutShort, "cut-short", "file too short"),
];

impl Fault {
    pub(crate) const NOT_PERMITTED: Fault = Fault::Os(1);
    pub(crate) const ABSENT: Fault = Fault::Os(2);
    pub(crate) const DENIED: Fault = Fault::Os(13);
    pub(crate) const NOT_A_FOLDER: Fault = Fault::Os(20);
    pub(crate) const IS_A_FOLDER: Fault = Fault::Os(21);
    pub(crate) const READ_ONLY: Fault = Fault::Os(30);
    pub(crate) const NAME_TOO_LONG: Fault = Fault::Os(36);
    pub(crate) const LINK_LOOP: Fault = Fault::Os(40);

    pub(crate) fn word(self) -> String {
        match self {
            Fault::Os(number) => number.to_string(),
            _ => OWN_FAULTS.iter().filter(|row| row.0 == self).map(|row| row.1).collect(),
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Fault> {
        let own = OWN_FAULTS.iter().find(|row| row.1 == word).map(|row| row.0);
        own.or_else(|| word.parse().ok().map(Fault::Os))
    }

    /// The text with the error's name, which is what people search for.
    pub(crate) fn with_errno(self) -> String {
        match OS_ERRORS.iter().find(|row| Fault::Os(row.0) == self) {
            Some((number, name, text)) => format!("{text} ({name}, errno {number})"),
            None => self.to_string(),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        match error.kind() {
            io::ErrorKind::NotFound => Fault::ABSENT,
            _ => Fault::Os(error.raw_os_error().unwrap_or(EIO)),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let os = OS_ERRORS.iter().find(|row| Fault::Os(row.0) == *self).map(|row| row.2);
        match os.or_else(|| OWN_FAULTS.iter().find(|row| row.0 == *self).map(|row| row.2)) {
            Some(text) => f.write_str(text),
            None => write!(f, "errno {}", self.word()),
        }
    }
}
