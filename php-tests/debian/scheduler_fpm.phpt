--TEST--
Requests under php-fpm set and cancel entries, as another user than the worker, which runs them on time
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/Fpm.php';

// Only root can be two users. Under any other, this tests php-fpm alone.
$isRoot = posix_geteuid() === 0;
$fpm = new Fpm(...$isRoot ? ['user = www-data'] : []);
$asWorker = $isRoot ? ['setpriv', '--reuid=nobody', '--regid=nogroup', '--groups=www-data'] : [];
$script = function ($code) {
    file_put_contents($file = scratch(md5($code) . '.php'), "<?php $code");
    return $file;
};
$redis = new RedisServer();

// Whichever of the two makes the file, with or without the folder handing down its group.
foreach (['worker' => 0770, 'request' => 02770, 'redis' => 0] as $first => $mode) {
    mkdir($folder = scratch($first));
    $isRoot && chgrp($folder, 'www-data');
    $mode && chmod($folder, $mode);
    $new = sprintf('$scheduler = new mexti\Scheduler("%s", lease: 300);', $mode ? "sqlite:$folder/tasks.db" : $redis->url);
    $first === 'request' && same('', $fpm->request($script("$new \$scheduler->at('end', 'far', 2e9);")));
    $worker = new Script([...$asWorker, PHP_BINARY, $script($new . <<<'PHP'
        $scheduler->task('end', fn ($run) => printf("%s %f\n", $run->id, microtime(true) - $run->due->format('U.u')), fork: false);
        mexti\Timer::after(0, fn () => print "ready\n");
        $scheduler->run();
        PHP)]);
    same('ready', $worker->line());
    same('true', $fpm->request($script($new . <<<'PHP'
        $scheduler->at('end', 'cancelled', microtime(true) + 1);
        echo json_encode($scheduler->cancel('end', 'cancelled'));
        $scheduler->at('end', 'kept', microtime(true) + 1.1);
        PHP)));
    [$id, $lateness] = explode(' ', $worker->line());
    same('kept', $id);
    between(0, 2, $lateness);

    $request = $script("$new \$scheduler->at('end', 'far', 2e9); echo count(scandir('/proc/self/fd'));");
    same(array_fill(0, 50, $fpm->request($request)), array_map(fn () => $fpm->request($request), range(1, 50)));
    $worker->signal(SIGTERM);
    same('[0]', $worker->result());
}

$error = fn ($code) => $fpm->request($script("try { $code; } catch (Throwable \$e) { echo \$e::class, ': ', \$e->getMessage(); }"));
same("Error: A Scheduler's worker works only in the CLI, not under fpm-fcgi", $error("$new \$scheduler->run()"));

mkdir($closed = scratch('closed'));
(new Scheduler("sqlite:$closed/kept.db"))->at('end', 1, 1);
chmod("$closed/kept.db", 0444);
chmod($closed, 0555);
$at = fn ($file) => $error("(new mexti\\Scheduler('sqlite:$closed/$file'))->at('end', 2, 1)");
like("mexti\\StoreException: *: cannot create $closed/new.db: Permission denied", $at('new.db'));
like("mexti\\StoreException: *: cannot write to $closed/kept.db: Permission denied", $at('kept.db'));
chmod("$closed/kept.db", 0666);
like("mexti\\StoreException: *: cannot write to $closed: Permission denied", $at('kept.db'));
chmod($closed, 0755);
same([["$closed/kept.db"], [1, 0, 0]], [glob("$closed/*"), counts(new Scheduler("sqlite:$closed/kept.db"), 'end')]);

echo 'ok';
?>
--EXPECT--
ok
