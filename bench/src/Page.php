<?php

declare(strict_types=1);

namespace mexti\Bench;

use RuntimeException;

/** docs/performance.md, where a comment above each table has its name. */
final class Page
{
    private const FILE = __DIR__ . '/../../docs/performance.md';

    /**
     * Prints a table as its rows come, and then returns it.
     *
     * @param iterable<string> $rows
     */
    public static function print(string $header, iterable $rows): string
    {
        echo "\n", $table = $header;
        foreach ($rows as $row) {
            echo $row;
            $table .= $row;
        }
        return $table;
    }

    public static function replace(string $name, string $table): void
    {
        $oldTable = '/^<!-- ' . preg_quote($name, '/') . ' -->\n\n\K(\|.*\n)+/m';
        $text = preg_replace_callback($oldTable, fn (): string => $table, file_get_contents(self::FILE), 1, $count);
        $count === 1 || throw new RuntimeException("docs/performance.md has no table named $name");
        file_put_contents(self::FILE, $text);
    }
}
