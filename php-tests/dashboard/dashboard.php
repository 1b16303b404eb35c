<?php

/** What the dashboard's tests share. */

use mexti\Dashboard;
use mexti\GiveUp;
use mexti\Run;
use mexti\Scheduler;

require_once __DIR__ . '/../support/scheduler.php';
require_once __DIR__ . '/../support/http.php';
require_once __DIR__ . '/Reader.php';
require_once __DIR__ . '/Server.php';

const OWN_PAGE = ['Sec-Fetch-Site' => 'same-origin'];

function reader(Scheduler $scheduler, ...$options)
{
    return new Reader((new Dashboard($scheduler, ...$options))->respond(...));
}

/** Leaves these entries of the task failed, and no worker. */
function let_fail($store, $task, $entries, $reason = 'It broke')
{
    $worker = new Scheduler($store);
    $before = $worker->status($task)[$task]['failed'] ?? 0;
    $worker->task($task, fn (Run $run) => throw new GiveUp($reason), fork: false)->atMany($task, $entries);
    $worker->onFinish(fn () => null)->start();
    work_until(fn () => $worker->status($task)[$task]['failed'] === $before + count($entries));
    finish($worker);
}

function put_file($name, $text)
{
    file_put_contents(scratch($name), $text);
    return scratch($name);
}

/** A PHP file that returns a scheduler, which the code has as $s. */
function app_file($store, $code = '')
{
    $start = '<?php use mexti\Command; $s = new mexti\Scheduler(' . var_export($store, true) . ');';
    return put_file('app.php', "$start $code; return \$s;");
}

/** A program of a package that is not to be installed. */
function unpacked($package, $program)
{
    return exec(__DIR__ . "/../../scripts/unpacked $package") . $program;
}
