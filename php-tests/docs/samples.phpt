--TEST--
Each PHP sample in the manual compiles, one that is followed by its output prints that, and no link is dead
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

function anchors($page)
{
    preg_match_all('/^#+ (.*)/m', strtolower(file_get_contents($page)), $headings);
    return preg_replace(['/[^\w -]/', '/ /'], ['', '-'], $headings[1]);
}

$root = __DIR__ . '/../..';
$run = 0;
foreach (["$root/README.md", ...glob("$root/docs/*.md"), ...glob("$root/docs/*/*.md")] as $page) {
    preg_match_all('/^```php\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/ms', file_get_contents($page), $samples, PREG_SET_ORDER);
    foreach ($samples as $sample) {
        file_put_contents($file = scratch('sample.php'), "<?php\n$sample[1]");
        if (isset($sample[2])) {
            same("$sample[2][0]", (new Script([PHP_BINARY, $file]))->result());
            $run++;
        } else {
            like('No syntax errors detected*[0]', (new Script([PHP_BINARY, '-l', $file]))->result());
        }
    }

    preg_match_all('/\]\((?!http)([^)#]*)#?([^)]*)\)/', file_get_contents($page), $links, PREG_SET_ORDER);
    foreach ($links as [$link, $path, $anchor]) {
        file_exists($file = $path ? dirname($page) . "/$path" : $page) || fail("$page has the dead link $link");
        $anchor === '' || in_array($anchor, anchors($file)) || fail("$page has the dead anchor $link");
    }
}
between(5, INF, $run);

echo 'ok';
?>
--EXPECT--
ok
