--TEST--
The help is enough to start with, wrong arguments exit with 2, and a failure with 1
--FILE--
<?php

require __DIR__ . '/command.php';

like('*Usage: mexti <COMMAND>*run *check *status *history *trigger *forget *# mexti: name=*[0]', mexti('--help'));
like('*--system*--store <URL>*MEXTI_STORE*--format*SIGTERM*SIGHUP*[0]', mexti('run', '--help'));
same('mexti ' . phpversion('mexti') . "\n[0]", mexti('--version'));

[$crontab, $app] = [put('app.cron', "@daily true\n"), app('')];
like('*Usage: mexti*[2]', mexti());
like("error: unrecognized subcommand 'stauts'*'status'*[2]", mexti('stauts', $crontab));
like('error: *<TASK>*[2]', mexti('trigger', $crontab));
like("error: invalid value 'xml'*text, json, prometheus*[2]", mexti('status', $crontab, '--format', 'xml'));
foreach (['run', 'status'] as $action) {
    like('error: the store must be "sqlite:" and a path*[2]', mexti($action, $crontab, '--store', 'mongodb://db'));
    like('error: --store is for a crontab*[2]', mexti($action, $app, '--store', 'sqlite:x'));
    same("mexti: Cannot read none: No such file or directory\n[1]", mexti($action, scratch('none')));
    like("mexti: *can't share a store in memory*[1]", mexti($action, $crontab, '--store', 'sqlite::memory:'));
    like('mexti: Cannot use the store *not a store*[1]', mexti($action, $crontab, '--store', "sqlite:$app"));
}
like('mexti: /dev/null must be a plain file*[1]', mexti('run', '/dev/null'));

foreach (['pgsql' => 'postgres', 'PostgreSQL' => 'postgres', 'mysql' => 'mysql', 'mariadb' => 'mysql'] as $server => $dialect) {
    same(file_get_contents(__DIR__ . "/../../src/store/sql/$dialect.sql") . '[0]', mexti('schema', $server));
}
like("error: invalid value 'sqlite'*pgsql, mysql*[2]", mexti('schema', 'sqlite'));

$bare = new Script([PHP_BINARY, '-n', '-c', '/dev/null', MEXTI[1], '--help']);
like('mexti: * has not loaded the extension*[1]', $bare->result());
throws(TypeError::class, '*must hold only strings, int given', fn () => mexti\Cli::main(['mexti', 1]));

echo 'ok';
?>
--EXPECT--
ok
