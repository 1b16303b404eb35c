--TEST--
Any callable works, as often as it is called
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

class Service
{
    public static $built = 0;
    public static $log = [];

    public function __construct()
    {
        self::$built++;
    }

    public function __call($name, $arguments)
    {
        self::$log[] = $name;
    }

    public static function __callStatic($name, $arguments)
    {
        self::$log[] = "::$name";
    }

    public function work()
    {
        self::$log[] = 'work';
    }

    public function schedule()
    {
        Timer::add(1, [$this, 'hidden'], [], true);
    }

    private function hidden()
    {
        self::$log[] = 'hidden';
    }
}

class Needy
{
    public function __construct($required)
    {
    }

    public function work()
    {
    }
}

Timer::freeze();
Timer::add(1, ['Service', 'work'], [], true);
Timer::add(1, [$service = new Service(), 'magic'], [], true);
Timer::add(1, 'Service::other', [], true);
$service->schedule();
same([12, 2], [Timer::advance(3), Service::$built]);
same(trim(str_repeat('work magic ::other hidden ', 3)), implode(' ', Service::$log));

Timer::clearAll();
throws(ArgumentCountError::class, 'Too few arguments*', fn () => Timer::add(1, ['Needy', 'work']));
throws(TypeError::class, '*#2 ($func) must be a valid callback, class Needy does not have*', fn () => Timer::add(1, ['Needy', 'x']));
throws(TypeError::class, '*#2 ($func) must be a valid callback, class "No" not found', fn () => Timer::add(1, ['No', 'x']));
throws(TypeError::class, '*#2 ($callback) must be a valid callback, non-static*', fn () => Timer::after(1, ['Needy', 'work']));
same(0, Timer::stats()['num']);

echo 'ok';
?>
--EXPECT--
ok
