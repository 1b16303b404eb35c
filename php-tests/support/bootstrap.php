<?php

/** What every test includes. A test checks with the functions here, and prints "ok" at its end. */

use mexti\MinHeap;
use mexti\MinHeapNode;

require __DIR__ . '/Script.php';

// PHP has these only with pcntl.
foreach (['SIGINT' => 2, 'SIGKILL' => 9, 'SIGTERM' => 15, 'SIGCONT' => 18, 'SIGSTOP' => 19] as $name => $number) {
    defined($name) || define($name, $number);
}

define('UNDER_VALGRIND', (bool) getenv('MEXTI_VALGRIND'));

if (UNDER_VALGRIND) {
    $marker = getenv('MEXTI_VALGRIND') . '/' . getmypid() . '.clean';
    file_put_contents($marker, get_included_files()[0] . "\n");
    register_shutdown_function(function () {
        if ((error_get_last()['type'] ?? 0) & (E_ERROR | E_USER_ERROR)) {
            abandons_memory();
        }
    });
}

/** Tells the leak check that this process does not end cleanly. */
function abandons_memory()
{
    UNDER_VALGRIND && @unlink(getenv('MEXTI_VALGRIND') . '/' . getmypid() . '.clean');
}

/** PHP does not collect the cycles that are left at the end, and the leak check would report them. */
function collect_globals()
{
    foreach (array_keys($GLOBALS) as $name) {
        unset($GLOBALS[$name]);
    }
    gc_collect_cycles();
}

/** Ends the test. It is no exception, which the code under test might catch. */
function fail($message)
{
    $frames = array_filter(debug_backtrace(2), fn ($frame) => ($frame['file'] ?? __FILE__) !== __FILE__);
    $lines = array_map(fn ($frame) => basename($frame['file']) . ":$frame[line]", $frames);
    fwrite(STDOUT, 'FAILED at ' . implode(' < ', $lines) . ($GLOBALS['whereabouts'] ?? '') . ": $message\n");
    exit(1);
}

function same($expected, $actual)
{
    $expected === $actual || fail('expected ' . print_r([$expected], true) . ', got ' . var_export($actual, true));
}

function between($low, $high, $actual)
{
    $actual !== null && $actual >= $low && $actual <= $high || fail("expected $low to $high, got $actual");
}

/** A * in the pattern stands for any text. */
function like($pattern, $actual)
{
    $regex = '/^' . str_replace('\*', '.*', preg_quote($pattern, '/')) . '$/sD';
    preg_match($regex, (string) $actual) || fail("expected \"$pattern\", got \"$actual\"");
}

function throws($class, $pattern, $action)
{
    try {
        $action();
    } catch (Throwable $e) {
        get_class($e) === $class || fail("expected $class, got $e");
        like($pattern, $e->getMessage());
        return $e;
    }
    fail("expected $class");
}

function clock()
{
    return hrtime(true) / 1e9;
}

function timed($action)
{
    $began = clock();
    $action();
    return clock() - $began;
}

/** Sleeps in full, whatever signals come. */
function pause($seconds)
{
    for ($end = clock() + $seconds; ($left = $end - clock()) > 0;) {
        usleep((int) ($left * 1e6) + 1);
    }
}

function eventually($condition, $seconds = 20)
{
    for ($end = clock() + $seconds; !($result = $condition()); usleep(5000)) {
        clock() < $end || fail("still false after $seconds s");
    }
    return $result;
}

/** A count, made smaller under valgrind. */
function many($count)
{
    return UNDER_VALGRIND ? max(3, intdiv($count, 100)) : $count;
}

/** A path in a folder that goes when the test ends. */
function scratch($name)
{
    static $folder;
    if (!$folder) {
        mkdir($folder = sys_get_temp_dir() . '/mexti-' . bin2hex(random_bytes(6)));
        on_exit(fn () => exec('rm -rf ' . escapeshellarg($folder)));
    }
    return "$folder/$name";
}

/** Runs at the end of this process, and not of those that it forks. */
function on_exit($action)
{
    $pid = getmypid();
    register_shutdown_function(fn () => getmypid() === $pid && register_shutdown_function($action));
}

function is_running($pid)
{
    return preg_match('/\) [^Z]/', (string) @file_get_contents("/proc/$pid/stat")) === 1;
}

function resident_mib($pid = 'self')
{
    preg_match('/VmRSS:\s+(\d+)/', file_get_contents("/proc/$pid/status"), $match);
    return $match[1] / 1024;
}

function is_readable_now($stream, $seconds = 0)
{
    [$read, $none] = [[$stream], null];
    return stream_select($read, $none, $none, (int) $seconds, (int) (fmod($seconds, 1) * 1e6)) === 1;
}

/** Empties a heap, and gives the keys in the order in which they left. */
function drain(MinHeap $heap)
{
    for ($keys = []; $node = $heap->extract();) {
        $keys[] = $node->getKey();
    }
    return $keys;
}

function heap_of(MinHeapNode ...$nodes)
{
    $heap = new MinHeap();
    array_map($heap->insert(...), $nodes);
    return $heap;
}

class Node extends MinHeapNode
{
    /** Called in each comparison. */
    public static $hook;

    public function __construct(public $key = 0, public $payload = null)
    {
    }

    public static function all(...$keys)
    {
        return array_map(fn ($key) => new static($key), $keys);
    }

    public function getKey()
    {
        return $this->key;
    }

    public function compare(MinHeapNode $b): int
    {
        self::$hook && (self::$hook)($this, $b);
        return $this->key <=> $b->key;
    }
}

class OnDestruct
{
    public function __construct(private $action)
    {
    }

    public function __destruct()
    {
        ($this->action)();
    }
}
