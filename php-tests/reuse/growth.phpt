--TEST--
A reused child ends once it has grown by 256 MiB, also where memory_limit is higher or off
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/reuse.php';

foreach (['-1', '2G'] as $limit) {
    ini_set('memory_limit', $limit);
    foreach ([200 => false, 260 => true] as $mib => $endsChild) {
        begin_on("$mib MiB of $limit");
        $results = results_of('sqlite:' . scratch('db'), [100 => $mib, 101 => 0], function (Run $run) {
            note(getmypid());
            $GLOBALS['kept'][] = str_repeat('x', $run->payload << 20);
        });
        same(['Completed', 'Completed'], [$results[100]->status->name, $results[101]->status->name]);
        same([2, $endsChild], [count(notes()), notes()[0] !== notes()[1]]);
    }
}

echo 'ok';
?>
--EXPECT--
ok
