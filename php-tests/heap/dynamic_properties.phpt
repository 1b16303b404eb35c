--TEST--
Dynamic properties are seen however the engine caches their writes
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

// The optimizer gives the read and the write one cache, so the write is known before it first runs.
$code = <<<'PHP'
    trait Links
    {
        public function link($next)
        {
            isset($this->next) || $this->next = $next;
            return $this;
        }
    }

    #[AllowDynamicProperties]
    class Allowed extends KeyNode
    {
        use Links;
    }

    class Inherited extends Allowed
    {
    }

    class Undeclared extends KeyNode
    {
        use Links;
    }

    error_reporting(E_ALL & ~E_DEPRECATED);
    opcache_is_script_cached(__FILE__) || fail('not optimized');
    foreach ([Allowed::class, Inherited::class, Undeclared::class] as $class) {
        for ($i = 0; $i < 300; $i++) {
            $node = new $class();
            $weak = WeakReference::create($node->link($node));
            $node = null;
            gc_collect_cycles();
            same(null, $weak->get());
        }
        for ($chain = null, $i = 0; $i < many(200_000); $i++) {
            $chain = (new $class())->link($chain);
        }
    }
    echo 'freed';
    PHP;

$opcache = extension_loaded('Zend OPcache') ? [] : ['zend_extension=opcache'];
same('freed[0]', Script::run($code, [...$opcache, 'opcache.enable_cli=1', 'opcache.file_update_protection=0']));

echo 'ok';
?>
--EXPECT--
ok
