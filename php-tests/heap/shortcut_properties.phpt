--TEST--
Skipping the call, the heap reads the very property that compare() would
--FILE--
<?php

use mexti\MinHeapNode;

require __DIR__ . '/../support/shortcuts.php';

trait ByKey
{
    public function compare(MinHeapNode $b): int
    {
        return $this->key <=> $b->key;
    }
}

abstract class Base extends MinHeapNode
{
    public $unrelated = [];

    /** Gives each property named $key a value: the first ancestor's, then the opposite to the next. */
    public function __construct($value = 0)
    {
        foreach ([...array_reverse(class_parents($this)), static::class] as $class) {
            $property = property_exists($class, 'key') ? new ReflectionProperty($class, 'key') : null;
            if ($property?->class === $class && !$property->isStatic()) {
                $property->setValue($this, $value = -$value);
            }
        }
    }
}

class OwnPrivate extends Base
{
    use ByKey;

    private $key;
}

class InheritsPrivate extends OwnPrivate
{
}

class ShadowsPrivate extends OwnPrivate
{
    public $key;
}

class ComparesItsShadow extends ShadowsPrivate
{
    use ByKey;
}

class CannotSeePrivate extends OwnPrivate
{
    use ByKey;
}

class GetsMagically extends CannotSeePrivate
{
    public function __get($name)
    {
        return spl_object_id($this);
    }
}

class Undeclared extends Base
{
    use ByKey;
}

class ProtectedInChild extends Undeclared
{
    protected int $key;
}

class Widened extends ProtectedInChild
{
    public int $key;
}

class PrivateInChild extends Undeclared
{
    private $key;
}

class StaticInChild extends Undeclared
{
    public static $key = 0;
}

class Reversed extends Widened
{
    public function compare(MinHeapNode $b): int
    {
        return $b->key <=> $this->key;
    }
}

if (PHP_VERSION_ID >= 80400) {
    eval('class Hooked extends Widened { public int $key { get => -$this->key; } }');
    eval('class Outdated extends Widened {
        #[Deprecated] public function compare(mexti\MinHeapNode $b): int { return $this->key <=> $b->key; }
    }');
}

$classes = array_filter(get_declared_classes(), fn ($class) => is_subclass_of($class, Base::class));
foreach ($classes as $class) {
    $heap = warm_heap($class);
    foreach ($classes as $other) {
        foreach ([[1, 2], [2, 1], [1, 1]] as [$first, $second]) {
            agrees_with_call($heap, new $class($first), new $other($second), "$class, $other");
            agrees_with_call($heap, new $other($first), new $class($second), "$other, $class");
        }
    }
}

foreach ([OwnPrivate::class, InheritsPrivate::class, ProtectedInChild::class, Widened::class] as $class) {
    same([$class, extension_loaded('xdebug')], [$class, is_called(warm_heap($class), new $class(1), new $class(2))]);
}

$heap = warm_heap(Widened::class);
[$unset, $referenced] = [new Widened(1), new Widened(1)];
unset($unset->key);
$reference = &$referenced->key;
foreach ([$unset, $referenced] as $odd) {
    foreach ([-5, 5] as $reference) {
        agrees_with_call($heap, $odd, new Widened(), 'first');
        agrees_with_call($heap, new Widened(), $odd, 'second');
    }
}

echo 'ok';
?>
--EXPECT--
ok
