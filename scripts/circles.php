<?php

/** Prints each circle of imports among the files of a module, and exits with 1 if there is one: circles.php src */

declare(strict_types=1);

/**
 * Writes out the braces of a path: "a::{b, c::{d, e}}" gives a::b, a::c::d and a::c::e.
 *
 * @return list<string>
 */
$expand = function (string $path) use (&$expand): array {
    if (!preg_match('/^(.*?)\{(.*)\}$/s', trim($path), $match)) {
        return [preg_replace('/\s+as\s+\w+|\s/', '', $path)];
    }
    preg_match_all('/[^,{}]+(\{(?:[^{}]|(?1))*\})?/', $match[2], $parts);
    $parts = array_filter(array_map('trim', $parts[0]));
    return array_merge(...array_map(fn (string $part): array => $expand($match[1] . $part), $parts));
};

$root = rtrim($argv[1], '/');
$sources = [];
foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($root)) as $file => $_) {
    if (str_ends_with($file, '.rs') && dirname($file) !== $root) {
        $module = 'crate' . strtr(preg_replace('~(/mod)?\.rs$~', '', substr($file, strlen($root))), ['/' => '::']);
        $sources[$module] = preg_replace('~//.*|#\[cfg\(test\)]\s*mod tests \{(?s:.*)~', '', file_get_contents($file));
    }
}

/** A path as it reads from the crate's root. */
$absolute = fn (string $path, string $from): string => match (strtok($path, ':')) {
    'crate' => $path,
    'super' => substr($from, 0, strrpos($from, '::')) . substr($path, strlen('super')),
    'self' => $from . substr($path, strlen('self')),
    default => "$from::$path",
};

// A module's index passes names on, and whoever uses such a name depends on the file that it comes from.
$exports = [];
$passedOn = '/^pub(?:\(\w+\))? use ([^;]+);/m';
foreach ($sources as $module => $source) {
    preg_match_all($passedOn, $source, $uses);
    foreach (array_merge(...array_map($expand, $uses[1])) as $path) {
        $exports[$module . ':' . strrchr($path, ':')] = $absolute($path, $module);
    }
}

$fileOf = function (string $path) use (&$fileOf, $sources, $exports): ?string {
    return match (true) {
        isset($sources[$path]) => $path,
        isset($exports[$path]) => $fileOf($exports[$path]),
        default => str_contains($path, '::') ? $fileOf(substr($path, 0, strrpos($path, '::'))) : null,
    };
};

$imports = [];
foreach ($sources as $module => $source) {
    $source = preg_replace($passedOn, '', $source);
    preg_match_all('/(?<![\w:])(?:\w+::)+(\{(?:[^{}]|(?1))*\}|\w+)/', $source, $paths);
    $paths = array_merge(...array_map($expand, $paths[0]));
    $files = array_map(fn (string $path): ?string => $fileOf($absolute($path, $module)), $paths);
    $imports[$module] = array_diff(array_unique(array_filter($files)), [$module]);
}

$circles = 0;
$done = [];
$visit = function (string $file, array $trail) use (&$visit, &$done, &$circles, $imports): void {
    if (in_array($file, $trail, true)) {
        $circle = [...array_slice($trail, array_search($file, $trail, true)), $file];
        echo 'A circle of imports: ', str_replace('crate::', '', implode(' -> ', $circle)), "\n";
        $circles++;
    } elseif (!isset($done[$file])) {
        array_map(fn (string $next) => $visit($next, [...$trail, $file]), $imports[$file]);
        $done[$file] = true;
    }
};
array_map(fn (string $file) => $visit($file, []), array_keys($imports));
exit($circles > 0 ? 1 : 0);
