--TEST--
With the standard streams closed, no descriptor of ours takes their place
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

[$lock, $log] = [scratch('lock'), scratch('log')];
same('[0]', Script::start(<<<PHP
    array_map('fclose', [STDIN, STDOUT, STDERR]);
    \$log = fn (\$text) => file_put_contents('$log', "\$text ", FILE_APPEND);
    \$job = new Job(fn () => print("sent 3 mails\\n"), Lock::file('$lock'));
    \$log(\$job->run(new DateTime())->status->name);
    \$log(\$job->run(new DateTime())->status->name);
    (new Job(fn () => [print("working\\n"), throw new Exception()]))->onFinish(fn (\$it) => \$log(\$it->status->name))->start();
    Lock::file('$lock.2')->acquire();
    Timer::stream();
    \$log(count(array_filter([0, 1, 2], fn (\$fd) => is_link("/proc/self/fd/\$fd"))));
    Timer::loop();
    PHP)->result());
same('Completed Completed 0 Failed ', file_get_contents($log));
like("mexti-lock 1\n*", file_get_contents($lock));

echo 'ok';
?>
--EXPECT--
ok
