<?php

/** For tests that run what the manual shows. */

define('REPOSITORY', dirname(__DIR__, 2));

/** The one block of code on a page of docs/ that has this text in it. */
function sample($page, $text)
{
    preg_match_all('/^```\w+\n(.*?)^```$/ms', file_get_contents(REPOSITORY . "/docs/$page"), $blocks);
    $found = array_filter($blocks[1], fn ($block) => str_contains($block, $text));
    count($found) === 1 || fail(count($found) . " samples in $page have \"$text\"");
    return current($found);
}

/** Writes a PHP file, with the manual's /var/lib/shop as the test's own folder, and gives its path. */
function php_file($name, $code)
{
    @mkdir(dirname($file = scratch($name)), recursive: true);
    file_put_contents($file, '<?php ' . str_replace('/var/lib/shop/', scratch(''), $code));
    return $file;
}
