//! What the help says below the lists of commands and options.

pub const EXAMPLES: &str = "\
FILE is a crontab, or a PHP file that returns a mexti\\Scheduler.

Examples:
  mexti check app.cron               Find mistakes, and see the tasks' names
  mexti run app.cron                 Run it, until SIGTERM or Ctrl-C
  mexti status app.cron              See what runs next, and what has failed
  mexti history app.cron invoices    See why
  mexti ps app.cron                  See what is running, and its output so far
  mexti serve app.cron               See it all in a browser

A line of a crontab never overlaps itself. A comment above it gives it options:
  # mexti: name=invoices timeout=600 retry=60,600 catch-up=latest
  30 2 * * * php /srv/shop/invoices.php

  name      What the commands call it. The default is made from the line.
  timeout   The seconds after which a run is ended.
  retry     The seconds to wait before each new attempt after a failure.
  catch-up  Which of the times that passed in downtime run: none, latest or all.
  jitter    Each start is put off by up to so many seconds.

The exit status is 0, 1 for a failure, or 2 for wrong arguments.";

pub const SIGNALS: &str = "\
Signals:
  SIGTERM, SIGINT  Start nothing more, and exit once the running jobs have ended.
                   A second signal kills them.
  SIGHUP, SIGUSR2  Read FILE again, while the running jobs go on. If it is
                   broken, that is logged and the old version stays in force.";

pub const PASSWORD: &str = "\
An address that other hosts can reach needs a password in MEXTI_PASSWORD.
A browser then asks for it, with any user name.";

pub const HEALTH: &str = "\
The exit status is 1 if work is overdue and no worker is alive to do it.
For a health check, add --strict.";
