--TEST--
Where MAILTO is set, output goes through sendmail, and no command can break a header
--FILE--
<?php

require __DIR__ . '/command.php';

put('sendmail', "#!/bin/sh\n" . held('{ echo "$@"; cat; } >>$SCRATCH/mail; echo $REFUSAL; [ -z "$REFUSAL" ]'));
chmod(scratch('sendmail'), 0755);
putenv('PATH=' . scratch('') . ':' . getenv('PATH'));
$daemon = new Daemon(put('app.cron', named_lines(['unset' => 'echo a'])
    . "MAILTO=-oops,b@example.com\nMAILFROM=cron@example.com\n"
    . named_lines(['silent' => 'true', 'loud' => "echo 'To: c'; echo .; exit 3 #\rBcc: d@example.com"])
    . "MAILTO=\"\"\n" . named_lines(['empty' => 'echo a'])));

// This sendmail hangs, which holds up no job, but the daemon's end.
$daemon->run('loud', 'failed');
array_map($daemon->run(...), ['unset', 'silent', 'empty']);
$daemon->process->signal(SIGTERM);
pause(0.2);
same(true, is_running($daemon->process->pid));
let_go();
same(0, $daemon->process->wait());
[$sender, $schedule] = [posix_getpwuid(posix_geteuid())['name'] . '@' . gethostname(), SELDOM];
same(<<<END
    -i -t -f cron@example.com
    From: cron@example.com
    To: -oops,b@example.com
    Subject: Cron <$sender> loud
    Auto-Submitted: auto-generated
    MIME-Version: 1.0
    Content-Type: text/plain; charset=UTF-8
    Content-Transfer-Encoding: 8bit

    To: c
    .

    --\x20
    $schedule echo 'To: c'; echo .; exit 3 #\\rBcc: d@example.com
    The command exited with status 3

    END, file_get_contents(scratch('mail')));

$daemon = new Daemon(put('app.cron', "MAILTO=ops\nREFUSAL=no relay\n" . named_lines(['job' => 'echo a'])));
$daemon->run('job');
same("The output of job was not mailed: The command exited with status 1\nno relay\n", $daemon->awaitMessage('not mailed'));
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
