//! The command line. The doc comments here are the help.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::help::{EXAMPLES, HEALTH, PASSWORD, SIGNALS};
use crate::store::{Id, LONGEST_NAME};

/// Runs a crontab or a PHP scheduler, and shows what ran and why it failed.
#[derive(Parser)]
#[command(name = "mexti", bin_name = "mexti", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Subcommand)]
pub enum Action {
    /// Run the tasks, and log each start and end
    #[command(after_help = SIGNALS)]
    Run(RunOptions),
    /// Serve the dashboard, with /metrics and /healthz
    #[command(after_help = PASSWORD)]
    Serve(ServeOptions),
    /// List the mistakes in the file, and each task's next three times
    Check {
        #[command(flatten)]
        file: FileArgument,
    },
    /// Show each task's next time, last result and counts
    #[command(after_help = HEALTH)]
    Status {
        #[command(flatten)]
        target: Target,
        /// How to print it
        #[arg(long, value_enum, ignore_case = true, default_value = "text")]
        format: StatusFormat,
        /// Also exit with 1 if a task is stuck: its worker is alive, but starts nothing
        #[arg(long)]
        strict: bool,
    },
    /// Show the runs that are under way, with the end of their output
    Ps {
        #[command(flatten)]
        target: Target,
        /// Only this task
        task: Option<OsString>,
        /// With json, it has the last 32 KiB of the output
        #[arg(long, value_enum, ignore_case = true, default_value = "text")]
        format: Format,
    },
    /// Show the latest runs, and why those that failed did
    History {
        #[command(flatten)]
        target: Target,
        /// Only this task, with the output of its good runs too
        task: Option<OsString>,
        #[command(flatten)]
        filter: Filter,
        /// With json, it has all the output that was kept
        #[arg(long, value_enum, ignore_case = true, default_value = "text")]
        format: Format,
    },
    /// List the entries of a PHP task
    Entries(EntriesOptions),
    /// Have a worker run a cron task once more, now
    Trigger(TaskTarget),
    /// End a task's runs, on whichever host, with no retry
    Kill {
        #[command(flatten)]
        task: TaskTarget,
        /// Only the run of this entry
        #[arg(value_parser = id(), allow_negative_numbers = true)]
        id: Option<Id>,
    },
    /// Start no more runs of a task
    Pause(TaskTarget),
    /// Let a paused task run again
    Resume(TaskTarget),
    /// Try again the entries of a PHP task that have used up their attempts
    Retry {
        #[command(flatten)]
        task: TaskTarget,
        /// Only this entry, which may also be one that waits
        #[arg(value_parser = id(), allow_negative_numbers = true)]
        id: Option<Id>,
    },
    /// Delete an entry of a PHP task
    Cancel {
        #[command(flatten)]
        task: TaskTarget,
        /// The entry's id, as entries shows it
        #[arg(value_parser = id(), allow_negative_numbers = true)]
        id: Id,
    },
    /// Delete a task's entries, counts and history from the store
    Forget(TaskTarget),
    /// Print the SQL that makes a store's tables, for a migration
    Schema {
        /// The kind of server
        #[arg(value_enum, ignore_case = true)]
        server: Server,
    },
}

#[derive(Args)]
pub struct FileArgument {
    /// A crontab, or a PHP file that returns a mexti\Scheduler
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// The crontab names a user before each command, as /etc/crontab does
    #[arg(long)]
    pub system: bool,
}

#[derive(Args)]
pub struct Target {
    #[command(flatten)]
    pub file: FileArgument,
    /// Where a crontab's state is kept: sqlite:PATH, or the URL of Redis, PostgreSQL or MySQL
    /// [default: $MEXTI_STORE, or else a file in $XDG_STATE_HOME/mexti]
    #[arg(long, value_name = "URL", verbatim_doc_comment)]
    pub store: Option<OsString>,
    /// Keeps this crontab apart from others in the same store
    /// [default: $MEXTI_NAMESPACE, or else "default"]
    #[arg(long, value_name = "NAME", verbatim_doc_comment)]
    pub namespace: Option<OsString>,
}

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub target: Target,
    /// With json, each line of the log is an object
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: Format,
    /// Log each line of a run's output as it comes, and not at the run's end
    #[arg(long)]
    pub live: bool,
    /// Reload, as on SIGHUP, when the content of FILE changes
    #[arg(long)]
    pub watch: bool,
    /// Also serve the dashboard there, as serve does
    #[arg(long, value_name = "HOST:PORT")]
    pub listen: Option<String>,
    /// Turn the dashboard's actions off
    #[arg(long, requires = "listen")]
    pub read_only: bool,
}

#[derive(Args)]
pub struct ServeOptions {
    #[command(flatten)]
    pub target: Target,
    /// Where to listen
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8377")]
    pub listen: String,
    /// Turn the actions off
    #[arg(long)]
    pub read_only: bool,
}

#[derive(Args)]
pub struct TaskTarget {
    #[command(flatten)]
    pub target: Target,
    /// The task's name, as check and status show it
    pub task: OsString,
}

#[derive(Args)]
pub struct EntriesOptions {
    #[command(flatten)]
    pub task: TaskTarget,
    /// Which entries to list
    #[arg(long, value_enum, ignore_case = true, default_value = "waiting")]
    pub state: State,
    /// How many to show
    #[arg(long, value_name = "COUNT", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub limit: u32,
    /// With json, it has each payload whole
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct Filter {
    /// Only the runs that failed or timed out
    #[arg(long)]
    pub failed: bool,
    /// How many runs to show
    #[arg(long, value_name = "COUNT", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub limit: u32,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StatusFormat {
    Text,
    Json,
    Prometheus,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum State {
    Waiting,
    Running,
    Failed,
}

/// With the other names that a store's URL may have.
#[derive(Clone, Copy, ValueEnum)]
pub enum Server {
    #[value(alias = "postgres", alias = "postgresql")]
    Pgsql,
    #[value(alias = "mariadb")]
    Mysql,
}

fn id() -> impl TypedValueParser<Value = Id> {
    let too_long = || format!("an id has at most {LONGEST_NAME} bytes");
    OsStringValueParser::new().try_map(move |id| Id::new(id.as_bytes()).ok_or_else(too_long))
}
