<?php

/** What the tests of the command share. */

require __DIR__ . '/../support/bootstrap.php';

const MEXTI = [PHP_BINARY, __DIR__ . '/../../bin/mexti'];

/** A schedule that no test lives to see. Such a line runs when it is triggered. */
define('SELDOM', '0 0 1 ' . gmdate('n', time() + 180 * 86400) . ' *');

array_map('putenv', ['XDG_STATE_HOME=' . scratch('state'), 'TZ=UTC', 'MEXTI_STORE', 'MEXTI_NAMESPACE', 'COLUMNS']);
putenv('SCRATCH=' . scratch(''));

/** Replaces it in one step, as a deploy does. */
function put($name, $text)
{
    file_put_contents(scratch("$name.new"), $text);
    rename(scratch("$name.new"), scratch($name));
    return scratch($name);
}

/** A PHP file that returns a scheduler, which the code has as $s. */
function app($code, $name = 'app.php', $store = null)
{
    $store = var_export($store ?? 'sqlite:' . scratch('app.db'), true);
    return put($name, "<?php use mexti\\{CatchUp, Scheduler}; \$s = new Scheduler($store); $code; return \$s;");
}

/** Crontab lines that run when they are triggered. A key is a name, and any further options. */
function named_lines($commands)
{
    $line = fn ($name, $command) => "# mexti: name=$name\n" . SELDOM . " $command\n";
    return implode(array_map($line, array_keys($commands), $commands));
}

/** A setting under which the next minute begins in so many seconds, less a fraction. */
function minute_ends_in($seconds)
{
    return sprintf('CRON_TZ=+00:00:%02d', (60 - (time() + $seconds) % 60) % 60);
}

/** The wrapper for a daemon whose clock is behind. */
function three_hours_ago()
{
    [$shim, $source] = [scratch('clock_step.so'), __DIR__ . '/../support/clock_step.c'];
    same('[0]', (new Script(['cc', '-shared', '-fPIC', '-o', $shim, $source]))->result());
    // PHP binds an extension to libc directly, unless that is preloaded too.
    preg_match('~/\S+/mexti\.so~', file_get_contents('/proc/self/maps'), $library);
    return ['env', "LD_PRELOAD=$shim $library[0]", 'STEP_AFTER=0', 'STEP_BY=-10800'];
}

/** A command that goes on until let_go() is called. */
function held($then = 'true')
{
    return "until [ -e \$SCRATCH/go ] || [ ! -d \$SCRATCH ]; do sleep 0.02; done; $then";
}

function let_go()
{
    touch(scratch('go'));
}

/** Its output, its errors, and then "[status]". */
function mexti(...$arguments)
{
    return str_replace(scratch(''), '', (new Script([...MEXTI, ...$arguments]))->result());
}

function mexti_json(...$arguments)
{
    return json_decode(strtok(mexti(...$arguments, ...['--format', 'json']), "\n"), true, 9, JSON_THROW_ON_ERROR);
}

/** The errors and warnings of `mexti check`, by line. */
function notes($crontab, ...$options)
{
    preg_match_all('/^app\.cron:(\d+): (.*)/m', mexti('check', put('app.cron', $crontab), ...$options), $notes);
    return array_combine($notes[1], $notes[2]);
}

function task_names($crontab, ...$options)
{
    preg_match_all('/^(\S+)\n  line /m', mexti('check', put('app.cron', $crontab), ...$options), $names);
    return $names[1];
}

/** `mexti run`, with its log in JSON unless the options say otherwise. */
final class Daemon
{
    public $process;
    private $log;

    public function __construct(private $file, private $options = [], $wrapper = [], $format = 'json', $runOptions = [])
    {
        touch($this->log = scratch('log-' . bin2hex(random_bytes(4))));
        $command = [...$wrapper, ...MEXTI, 'run', $file, ...$options, ...$runOptions, '--format', $format];
        $this->process = new Script(['sh', '-c', 'exec "$@" >"$0" 2>"$0.errors"', $this->log, ...$command]);
        eventually(fn () => str_contains($this->log(), 'Running ') || !is_running($this->process->pid));
        is_running($this->process->pid) || fail('the daemon has ended: ' . $this->errors());
    }

    public function log()
    {
        return file_get_contents($this->log);
    }

    public function errors()
    {
        return file_get_contents("$this->log.errors");
    }

    /** The records that have these values. */
    public function events(...$values)
    {
        $decode = fn ($line) => json_decode($line, true, 9, JSON_THROW_ON_ERROR);
        $records = array_map($decode, array_slice(explode("\n", $this->log()), 0, -1));
        return array_values(array_filter($records, fn ($record) => !array_diff_assoc($values, $record)));
    }

    /** Waits for the record with these values, or for the one with that number among them. */
    public function await($number = 1, ...$values)
    {
        return eventually(fn () => $this->events(...$values)[$number - 1] ?? null);
    }

    public function awaitMessage($part, $number = 1)
    {
        $messages = fn () => array_column($this->events(event: 'message'), 'message');
        $matching = fn () => array_values(array_filter($messages(), fn ($message) => str_contains($message, $part)));
        return str_replace(scratch(''), '', eventually(fn () => $matching()[$number - 1] ?? null));
    }

    /** The process of the first worker that got as far as running, or of a later one. */
    public function worker($number = 1)
    {
        return (int) strrchr($this->awaitMessage('Running ', $number), ' ');
    }

    /** Triggers a task, and gives the record of the run's end. */
    public function run($task, $event = 'completed')
    {
        $before = count($this->events(task: $task, event: $event));
        $this->trigger($task);
        return $this->await($before + 1, task: $task, event: $event);
    }

    public function trigger($task)
    {
        same("Triggered $task.\n[0]", mexti('trigger', $this->file, $task, ...$this->options));
    }

    public function reload()
    {
        $this->process->signal(1);
    }

    public function stop()
    {
        $this->process->signal(SIGTERM);
        same(0, $this->process->wait());
    }
}

/** Runs the test with the options that name a new store of each kind. */
function with_each_store($test)
{
    require_once __DIR__ . '/../support/RedisServer.php';
    $redis = new RedisServer();
    foreach (['sqlite:' . scratch('shared.db'), $redis->url] as $store) {
        @unlink(scratch('go'));
        $test(['--store', $store]);
    }
}
