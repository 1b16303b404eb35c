--TEST--
A session that a task starts is written, and the parent's is not
--EXTENSIONS--
session
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

$start = fn ($id) => session_id($id) . session_start(['save_path' => scratch(''), 'use_cookies' => 0, 'cache_limiter' => '']);
scratch('');
(new Job(fn () => [$start('task'), $_SESSION['n'] = 1]))->run();
same('n|i:1;', file_get_contents(scratch('sess_task')));

$start('parent');
(new Job(fn () => $_SESSION['n'] = 2))->run();
same('', file_get_contents(scratch('sess_parent')));
session_abort();

echo 'ok';
?>
--EXPECT--
ok
