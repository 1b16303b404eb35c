--TEST--
As in cronie, the addresses take variables, -n mails only failures, and the mail may name its encoding
--FILE--
<?php

require __DIR__ . '/command.php';

chmod(put('sendmail', "#!/bin/sh\n" . '{ echo "$@"; cat; } >>$SCRATCH/mail'), 0755);
putenv('PATH=' . scratch('') . ':' . getenv('PATH'));
putenv('MAILFROM=cron-${USER}@$DOMAIN');
$daemon = new Daemon(put('app.cron', "MAILTO=\$USER@\${DOMAIN}\$UNSET\nDOMAIN=example.org\nCONTENT_TRANSFER_ENCODING=base64\n"
    . named_lines(['good' => '-n echo Z29vZA==', 'bad' => '-n  echo YmFk; false'])));
same("Z29vZA==\n", $daemon->run('good')['output']);
$daemon->run('bad', 'failed');
$daemon->stop();
$user = posix_getpwuid(posix_geteuid())['name'];
like(<<<END
    -i -t -f cron-$user@example.org
    From: cron-$user@example.org
    To: $user@example.org
    Subject: Cron <*> bad
    *
    Content-Transfer-Encoding: base64

    YmFk

    END, file_get_contents(scratch('mail')));
same(1, substr_count(file_get_contents(scratch('mail')), 'Subject'));

same('error: MAILTO has a control character', notes("A=a\rBcc: b\nMAILTO=\$A\n@daily true")[3]);

echo 'ok';
?>
--EXPECT--
ok
