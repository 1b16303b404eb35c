--TEST--
20 million cycles of add, reset and cancel keep memory flat
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

same('flat[0]', Script::start(<<<'PHP'
    $heap = new MinHeap();
    $callback = fn () => null;
    [$ids, $nodes] = [array_fill(0, 1024, 0), array_fill(0, 1024, new KeyNode())];
    for ($i = 0; $i < (extension_loaded('xdebug') ? 2_000_000 : 20_000_000); $i++) {
        Timer::clear($ids[$slot = $i * 7 & 1023]);
        Timer::reset($ids[$slot] = Timer::after(1000 + $slot, $callback), 5000 - $slot);
        $nodes[$slot]->erase();
        $heap->insert($nodes[$slot] = new KeyNode($i));
        $nodes[$slot]->setKey(-$slot);
        $i === 100_000 && $early = resident_mib();
    }
    echo resident_mib() - $early < 1 ? 'flat' : resident_mib() - $early;
    PHP)->result());

echo 'ok';
?>
--EXPECT--
ok
