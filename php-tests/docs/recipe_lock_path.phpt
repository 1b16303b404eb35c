--TEST--
The recipe's lock keeps two releases apart when a deploy switches the symlink
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/manual.php';

foreach ([1, 2] as $release) {
    php_file("$release/mail.php", sample('recipes.md', 'mail.lock') . "function sendMail() { echo \"release $release\\n\"; fgets(STDIN); }");
}
$start = fn () => new Script([PHP_BINARY, scratch('current/mail.php')]);

symlink('1', scratch('current'));
$old = $start();
same('release 1', $old->line());

symlink('2', scratch('next'));
rename(scratch('next'), scratch('current'));
same('Still running', $start()->line());

$old->tell();
same('[0]', $old->result());
same('release 2', $start()->line());

echo 'ok';
?>
--EXPECT--
ok
