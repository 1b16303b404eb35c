<?php

declare(strict_types=1);

namespace mexti\Bench;

use RuntimeException;

/** One of the workloads in scheduler/, in a process of its own. */
final class Workload
{
    private const PDO = ['pdo', 'mysqlnd', 'pdo_mysql', 'pdo_pgsql'];
    private const LARAVEL = [...self::PDO, 'mbstring', 'ctype', 'pdo_sqlite', 'igbinary', 'redis'];

    /** @var resource */
    private $output;

    /** Starts it. The file is one of those in scheduler/, without its ending. */
    public function __construct(private readonly string $file, private readonly string $name, string|int ...$arguments)
    {
        $extensions = match ($file) {
            'laravel' => self::LARAVEL,
            'bare', 'sql' => [getenv('LIBRARY'), ...self::PDO],
            default => [getenv('LIBRARY')],
        };
        $settings = ['zend_extension=opcache', 'opcache.enable_cli=1', 'error_reporting=' . (E_ALL & ~E_DEPRECATED)];
        $settings = [...$settings, ...preg_replace('/^/', 'extension=', $extensions)];
        $php = [PHP_BINARY, '-n', '-c', '/dev/null', ...preg_replace('/^/', '-d', $settings)];
        $command = [...$php, __DIR__ . '/../scheduler/one.php', $file, $name, ...$arguments];
        $this->output = popen(implode(' ', array_map('escapeshellarg', $command)), 'r');
    }

    /** @return array<string, int|float> */
    public static function run(string $file, string $name, string|int ...$arguments): array
    {
        return (new self($file, $name, ...$arguments))->figures();
    }

    /**
     * Waits for its end.
     *
     * @return array<string, int|float>
     */
    public function figures(): array
    {
        $output = stream_get_contents($this->output);
        pclose($this->output);
        return json_decode($output, true) ?? throw new RuntimeException("$this->file, $this->name: $output");
    }
}
