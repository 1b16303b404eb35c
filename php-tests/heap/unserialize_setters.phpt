--TEST--
unserialize() runs neither a set hook nor __set() again
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

foreach (['KeyNode', 'MinHeap'] as $parent) {
    eval("#[AllowDynamicProperties] class Magic$parent extends mexti\\$parent {
        public function __set(\$name, \$value) { \$this->\$name = \$value * 2; }
    }");
    $object = new ("Magic$parent")();
    $object->size = 1;
    $copy = unserialize(serialize($object));
    same(2, $copy->size);
    unset($copy->size);
    $copy->size = 3;
    same(6, $copy->size);

    if (PHP_VERSION_ID < 80400) {
        continue;
    }
    eval("class Base$parent extends mexti\\$parent {
        public int \$shown = 0 { set => \$value * 2; get => \$this->shown + 100; }
        private int \$hidden = 0 { set => \$value * 3; }
        public int \$virtual { get => \$this->hidden; set { \$this->hidden = \$value; } }
    }
    class Hooked$parent extends Base$parent {}");
    $object = new ("Hooked$parent")();
    [$object->shown, $object->virtual] = [1, 1];
    $copy = unserialize($stored = serialize($object));
    same([102, 3], [$copy->shown, $copy->virtual]);
    $wrong = str_replace('"shown";i:2;', '"shown";a:0:{}', $stored);
    throws(TypeError::class, 'Cannot assign array to property*', fn () => unserialize($wrong));
}

echo 'ok';
?>
--EXPECT--
ok
