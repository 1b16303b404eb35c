--TEST--
A command that can never be run is refused when it is made
--FILE--
<?php

use mexti\{Command, Job};

require __DIR__ . '/../support/bootstrap.php';

$refused = [
    '#1 ($command) cannot be empty' => [[''], [" \t\n"], [[]], [['', 'x']]],
    '#1 ($command) must not contain any null bytes' => [["a\0"], [["a\0"]], [['a', "b\0"]]],
    '#2 ($env) must not contain any null bytes' => [['a', ["A\0" => 'b']], ['a', ['A' => "b\0"]]],
    "#2 (\$env) must have the variables' names as its keys*" => [['a', ['A=1']], ['a', ['A=' => '1']], ['a', ['' => '1']]],
    '#3 ($cwd) cannot be empty' => [['a', [], '']],
    '#3 ($cwd) must not contain any null bytes' => [['a', [], "/\0"]],
];
foreach ($refused as $message => $cases) {
    array_map(fn ($arguments) => throws(ValueError::class, "*Argument $message", fn () => new Command(...$arguments)), $cases);
}
throws(TypeError::class, '*($command) must hold only strings and numbers, array given', fn () => new Command(['a', []]));
throws(TypeError::class, '*($env) must hold only strings and numbers, null given', fn () => new Command('a', ['A' => null]));
throws(TypeError::class, '*($command) must be of type array|string, stdClass given', fn () => new Command(new stdClass()));
throws(TypeError::class, '*($task) must be a valid callback*', fn () => new Job('ls -l'));
same(false, str_contains(print_r(new Job(new Command('a', ['KEY' => 'hunter2'])), true), 'hunter2'));

echo 'ok';
?>
--EXPECT--
ok
