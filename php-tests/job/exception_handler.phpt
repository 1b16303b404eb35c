--TEST--
The parent's exception handler stays out of the child, where a late exception fails the run
--FILE--
<?php

use mexti\{Job, JobStatus};

require __DIR__ . '/../support/bootstrap.php';

ini_set('display_errors', '0');
set_exception_handler(fn () => print('the handler ran'));
$throw = fn () => throw new DomainException('late');
$tasks = [
    fn () => register_shutdown_function($throw),
    fn () => $GLOBALS['kept'] = new OnDestruct($throw),
    fn () => [set_exception_handler('is_object'), register_shutdown_function($throw)],
    fn () => ob_start($throw),
];
foreach ($tasks as $task) {
    $result = (new Job($task))->run();
    same([JobStatus::Failed, 255], [$result->status, $result->exitCode]);
    like('*Uncaught DomainException: late in *', $result->reason);
    like("DomainException: late in *\nStack trace:\n*{main}", $result->trace);
}

echo 'ok';
?>
--EXPECT--
ok
