<?php

/** Runs processes of mexti 0.1 beside today's. RELEASED_LIBRARY may name its library. */

require_once __DIR__ . '/../support/scheduler.php';

/** The rights on Redis that the manual of that release lists. */
const RELEASED_RIGHTS = '~mexti:scheduler:* &mexti:scheduler:* +eval +evalsha +select +ping +subscribe +publish
    +time +set +del +unlink +pexpireat +pttl +sadd +scard +sismember +smembers +srem +lpush +lrange +ltrim
    +hdel +hget +hincrby +hmget +hset +hsetnx +hvals
    +zadd +zcard +zcount +zrange +zrangebyscore +zrem +zremrangebyrank +zremrangebyscore +zscore';

function released_library()
{
    return getenv('RELEASED_LIBRARY') ?: __DIR__ . '/../../target/released/php' . PHP_VERSION_ID . '.so';
}

function skip_without_release()
{
    is_file(released_library()) || die('skip not run, since scripts/build-released has not built mexti 0.1');
}

/** Runs the test with a new store of each kind that the release knows. No command may be refused on Redis. */
function on_released_stores($test)
{
    $redis = new RedisServer();
    same('OK', $redis->cli('ACL', 'SETUSER', 'scheduler', 'on', '>secret', ...preg_split('/\s+/', RELEASED_RIGHTS)));
    foreach (['sqlite:' . scratch('tasks.db'), "redis://scheduler:secret@127.0.0.1:$redis->port"] as $store) {
        begin_on($kind = strstr($store, ':', true));
        $test($store, $kind);
    }
    same('', $redis->cli('ACL', 'LOG'));
}

/** As process(). */
function old_process($store, $code, $lease = 30)
{
    $prelude = sprintf(
        'use mexti\{Run, Scheduler}; require %s; $scheduler = new Scheduler(%s, lease: %s);'
            . 'method_exists($scheduler, "repeat") && fail("this is not the release");',
        ...array_map(fn ($value) => var_export($value, true), [__FILE__, $store, $lease])
    );
    $command = Script::command($prelude . $code, ['extension=' . released_library(), 'date.timezone=UTC']);
    array_splice($command, 1, 0, ['-n', '-dextension=posix']);
    return new Script($command, ['NOTES' => scratch('notes')]);
}

/** As worker(). */
function old_worker($store, $code, $lease = 30)
{
    $worker = old_process($store, "$code;" . 'Timer::after(0, fn () => print "ready\n"); $scheduler->run();', $lease);
    same('ready', $worker->line());
    return $worker;
}

/** The value of an expression there, through JSON, or the message of its exception. */
function old_call($store, $expression)
{
    $code = "try { \$value = $expression; } catch (Exception \$e) { \$value = \$e->getMessage(); }";
    $result = old_process($store, $code . 'echo json_encode($value);')->result();
    like('*[0]', $result);
    return json_decode(substr($result, 0, -3), true);
}

function end_worker($worker)
{
    $worker->signal(SIGTERM);
    same('[0]', str_replace("returned\n", '', $worker->result()));
}
