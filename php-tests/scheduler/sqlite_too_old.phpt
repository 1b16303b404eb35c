--TEST--
An SQLite library that is too old is named, and no file is made
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

$shim = scratch('old_sqlite.so');
same('[0]', (new Script(['cc', '-shared', '-fPIC', '-o', $shim, __DIR__ . '/../support/old_sqlite.c']))->result());
// PHP binds an extension to its libraries directly, unless that is preloaded too.
preg_match('~/\S+/mexti\.so~', file_get_contents('/proc/self/maps'), $library);
foreach (['sqlite::memory:', 'sqlite:' . scratch('tasks.db')] as $store) {
    $code = sprintf('(new mexti\Scheduler(%s))->at("a", 1, 1);', var_export($store, true));
    like(
        "*StoreException: Cannot use the store $store: the SQLite library has version 3.31.1, and mexti needs 3.32 or later*",
        Script::start($code, [], ['LD_PRELOAD' => "$shim $library[0]"])->result()
    );
}
same([], glob(scratch('tasks.db*')));

echo 'ok';
?>
--EXPECT--
ok
