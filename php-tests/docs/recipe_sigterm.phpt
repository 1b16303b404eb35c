--TEST--
The recipe for SIGTERM lets a running job finish, reports it, and starts no other
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/manual.php';

$recipe = str_replace("'* * * * *'", "'* * * * * *'", sample('recipes.md', 'pcntl_signal(SIGTERM'));
$file = php_file('daemon.php', $recipe . 'echo "exits"; function sendMail() { echo "began\n"; usleep(500_000); echo "sent\n"; }');
foreach ([SIGTERM, SIGINT] as $signal) {
    $daemon = new Script([PHP_BINARY, $file]);
    same('began', $daemon->line());
    $daemon->signal($signal);
    same("sent\nCompleted\nexits[0]", $daemon->result());
}

echo 'ok';
?>
--EXPECT--
ok
