//! Turns a forked child into another program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fmt};

use nix::sys::memfd::{MFdFlags, memfd_create};

use super::inherited;
use super::process::Forked;
use super::signal;
use super::user::User;
use super::variables::Variables;

#[derive(Clone)]
pub struct Program {
    /// The first is the program, which is looked for on the PATH unless it has a slash.
    pub arguments: Vec<OsString>,
    /// Added to this process's.
    pub environment: Vec<(OsString, OsString)>,
    pub directory: Option<PathBuf>,
    pub input: Vec<u8>,
    pub login: Option<Login>,
}

/// How cron starts a line.
#[derive(Clone)]
pub struct Login {
    /// `None` for this process's.
    pub user: Option<User>,
    /// Where it starts, if it can. Users such as nobody have no home.
    pub home: PathBuf,
    /// The crontab's. The program's own environment wins over them.
    pub variables: Variables,
}

impl Login {
    fn enter(&self, child: &Forked) -> io::Result<()> {
        self.user.iter().try_for_each(|user| user.log_in(child))?;
        env::set_current_dir(&self.home).or_else(|_| env::set_current_dir("/"))
    }
}

impl Program {
    /// The `--` keeps a line that starts with a dash from being taken for an option.
    pub fn shell_arguments(shell: OsString, line: OsString) -> Vec<OsString> {
        vec![shell, "-c".into(), "--".into(), line]
    }

    /// Returns only if it can't be started, with the step that failed and its error.
    pub fn exec(&self, child: &Forked) -> (String, io::Error) {
        if let Some(Err(error)) = self.login.as_ref().map(|login| login.enter(child)) {
            return ("it can't become its user".into(), error);
        }
        if let Some(directory) = &self.directory
            && let Err(error) = env::set_current_dir(directory)
        {
            return (format!("its working directory {} can't be entered", directory.display()), error);
        }
        let input = match self.input_file() {
            Ok(input) => input,
            Err(error) => return ("its input can't be stored".into(), error),
        };
        if let Err(error) = inherited::close_on_exec(child) {
            return ("/proc/self/fd can't be read".into(), error);
        }
        signal::restore_defaults();
        signal::unblock_all();
        let (name, arguments) = self.arguments.split_first().expect("a program");
        let variables = self.login.iter().flat_map(|login| login.variables.iter()).chain(&self.environment);
        let error = Command::new(name).args(arguments).envs(variables.cloned()).stdin(input).exec();
        (name.display().to_string(), error)
    }

    /// A file in memory, so that nobody has to feed a pipe.
    fn input_file(&self) -> io::Result<File> {
        let mut file = File::from(memfd_create(c"input", MFdFlags::MFD_CLOEXEC)?);
        file.write_all(&self.input)?;
        file.rewind().map(|()| file)
    }
}

/// Its arguments, for people. The environment is left out, since it may hold secrets.
impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.arguments.join(" ".as_ref()).display().fmt(formatter)
    }
}
