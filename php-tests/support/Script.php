<?php

/** Another process, which is killed if it outlives the test. */
final class Script
{
    public $pid;

    /** After wait(): the exit status, or 128 and the signal. */
    public $status;

    private $process;
    private $pipes;

    public function __construct(array $command, array $environment = [])
    {
        $streams = [['pipe', 'r'], ['pipe', 'w'], ['redirect', 1]];
        // A thread-safe PHP keeps chdir() to itself, so the directory is passed on.
        $this->process = proc_open($command, $streams, $this->pipes, getcwd() ?: null, $environment + getenv());
        $this->pid = $this->poll()['pid'];
        on_exit(fn () => $this->status === null && $this->signal(SIGKILL));
    }

    /** The command that runs PHP code, with the test helpers and mexti's classes in scope. */
    public static function command($code, $ini = [], $php = PHP_BINARY)
    {
        $prelude = '<?php use mexti\{Cron, Deadline, Job, JobStatus, KeyNode, Lock, MinHeap, Timer}; ';
        $file = scratch(bin2hex(random_bytes(4)) . '.php');
        file_put_contents($file, $prelude . 'require ' . var_export(__DIR__ . '/bootstrap.php', true) . "; $code");
        return [$php, ...array_map(fn ($setting) => "-d$setting", $ini), $file];
    }

    /** For a process that has to keep time, so never under valgrind. */
    public static function start($code, $ini = [], $environment = [])
    {
        return new self(self::command($code, $ini), $environment + ['MEXTI_VALGRIND' => '']);
    }

    /** Runs it to its end, and gives its output and then its status. */
    public static function run($code, $ini = [])
    {
        return (new self(self::command($code, $ini, getenv('TEST_PHP_EXECUTABLE'))))->result();
    }

    public function line()
    {
        $waiting = stream_get_meta_data($this->pipes[1])['unread_bytes'] > 0;
        $waiting || is_readable_now($this->pipes[1], 60) || fail('the process printed nothing');
        return rtrim((string) fgets($this->pipes[1]));
    }

    public function tell($line = '')
    {
        fwrite($this->pipes[0], "$line\n");
    }

    public function signal($signal)
    {
        return posix_kill($this->pid, $signal);
    }

    public function wait()
    {
        eventually(fn () => $this->poll() && $this->status !== null, 120);
        return $this->status;
    }

    public function kill()
    {
        $this->signal(SIGKILL);
        $this->wait();
    }

    /** The rest of its output, and "[status]". */
    public function result()
    {
        $result = stream_get_contents($this->pipes[1]) . '[' . $this->wait() . ']';
        // A test that polls with a command would otherwise get past the descriptors that select() takes.
        array_map('fclose', $this->pipes);
        return $result;
    }

    private function poll()
    {
        $state = proc_get_status($this->process);
        if (!$state['running']) {
            $this->status ??= $state['signaled'] ? 128 + $state['termsig'] : $state['exitcode'];
        }
        return $state;
    }
}
