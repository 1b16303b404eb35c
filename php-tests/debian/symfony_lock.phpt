--TEST--
A store that an application has written on mexti\Lock gives Symfony a lock that excludes others, outlasts its ttl, and is freed
--FILE--
<?php

use Symfony\Component\Lock\Exception\{LockAcquiringException, LockConflictedException};
use Symfony\Component\Lock\LockFactory;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/manual.php';
require __DIR__ . '/../support/RedisServer.php';

error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/Symfony/Component/Lock/autoload.php';
require php_file('store.php', <<<'PHP'
    use mexti\Lock;
    use Symfony\Component\Lock\{Key, PersistingStoreInterface};
    use Symfony\Component\Lock\Exception\LockConflictedException;

    final class MextiStore implements PersistingStoreInterface
    {
        public function __construct(private string $url)
        {
        }

        public function save(Key $key): void
        {
            $this->lock($key)->acquire() || throw new LockConflictedException();
        }

        public function delete(Key $key): void
        {
            $this->lock($key)->release();
        }

        public function exists(Key $key): bool
        {
            return $this->lock($key)->isHeld();
        }

        public function putOffExpiration(Key $key, float $ttl): void
        {
            $this->exists($key) || throw new LockConflictedException();
        }

        private function lock(Key $key): Lock
        {
            if (!$key->hasState(self::class)) {
                $key->setState(self::class, Lock::redis($this->url, (string) $key));
                $key->markUnserializable();
            }
            return $key->getState(self::class);
        }
    }
    PHP);

$redis = new RedisServer();
$factory = new LockFactory(new MextiStore($redis->url));
[$first, $second] = [$factory->createLock('report', ttl: 0.1), $factory->createLock('report')];

same([true, true, false], [$first->acquire(), $first->acquire(), $second->acquire()]);
pause(0.3);
$first->refresh();
same([true, false, false], [$first->isAcquired(), $first->isExpired(), $second->acquire()]);
throws(LockConflictedException::class, '*', $second->refresh(...));
same(true, $factory->createLock('another')->acquire());

$first->release();
same([false, true], [$first->isAcquired(), $second->acquire(blocking: true)]);
// Symfony releases a lock that is dropped.
unset($second);
same(true, $first->acquire());
$first->release();

$unreachable = new LockFactory(new MextiStore('unix://' . scratch('none.sock')));
$error = throws(LockAcquiringException::class, '*', $unreachable->createLock('report')->acquire(...));
same(mexti\LockException::class, get_class($error->getPrevious()));

echo 'ok';
?>
--EXPECT--
ok
