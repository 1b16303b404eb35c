--TEST--
Bad arguments are refused by name, and leave the queue as it was
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze(new DateTime('2027-01-01'));
$id = Timer::after('500', 'time');
$century = 36525 * 86400;

foreach ([-1, -1e-12, NAN, INF, $century + 1] as $seconds) {
    $must = 'must be between 0 and 100 years, in seconds';
    throws(ValueError::class, "mexti\Timer::add(): Argument #1 (\$interval) $must", fn () => Timer::add($seconds, 'time'));
    throws(ValueError::class, "*run(): Argument #1 (\$time) $must", fn () => Timer::run($seconds));
    throws(ValueError::class, "*advance(): Argument #1 (\$seconds) $must", fn () => Timer::advance($seconds));
}
foreach ([-1, $century * 1000 + 1, PHP_INT_MAX] as $ms) {
    throws(ValueError::class, '*after(): Argument #1 ($ms) must be between*milliseconds', fn () => Timer::after($ms, 'time'));
    throws(ValueError::class, '*reset(): Argument #2 ($when) must be between*', fn () => Timer::reset($id, $ms));
}
foreach ([NAN, INF, -INF, PHP_INT_MAX, new DateTime('2127-02-01'), new DateTime('9999-01-01')] as $time) {
    throws(ValueError::class, '*at(): Argument #1 ($time) must be *', fn () => Timer::at($time, 'time'));
}
throws(ValueError::class, '*tick(): Argument #1 ($ms) must be greater than 0', fn () => Timer::tick(0, 'time'));
throws(ValueError::class, '*($interval) must be greater than 0', fn () => Timer::add(0, 'time', [], true));
throws(ValueError::class, '*($at) must be in the years 1970 to 2149', fn () => Timer::freeze(new DateTime('2150-01-01')));

$errors = [
    '*after(): Argument #2 ($callback) must be a valid callback, function "no" not found*' => fn () => Timer::after(1, 'no'),
    '*onError(): Argument #1 ($handler) must be a valid callback or null, no array*' => fn () => Timer::onError(5),
    '*add(): Argument #3 ($argv) must be of type array, null given' => fn () => Timer::add(1, 'time', null),
    '*($when) must be of type DateTimeInterface|int|null, stdClass given' => fn () => Timer::reset($id, new stdClass()),
    '*($time) must be of type DateTimeInterface|int|float, string given' => fn () => Timer::at('noon', 'time'),
];
array_walk($errors, fn ($call, $message) => throws(TypeError::class, $message, $call));
throws(ArgumentCountError::class, '*does not accept unknown named parameters', fn () => Timer::after(1, 'time', x: 1));
$unbuilt = (new ReflectionClass(DateTime::class))->newInstanceWithoutConstructor();
same(true, (function () use ($unbuilt) {
    try {
        Timer::at($unbuilt, 'time');
    } catch (Error $e) {
        return str_contains($e->getMessage(), 'initialized');
    }
})());

same([[$id], 0.5], [iterator_to_array(Timer::list()), Timer::nextDelay()]);
same([false, false, null, false], [Timer::clear(-1), Timer::exists(0), Timer::info(PHP_INT_MAX), Timer::reset(99)]);
same($century * 1000, Timer::info(Timer::add(func: 'time', interval: $century, persist: true))['interval']);

echo 'ok';
?>
--EXPECT--
ok
