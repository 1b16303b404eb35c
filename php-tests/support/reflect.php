<?php

/** Prints all that Reflection knows of mexti's classes: the extension's or, if it is not loaded, the stubs'. */

if (!extension_loaded('mexti')) {
    spl_autoload_register(fn ($class) => require __DIR__ . '/../../stubs/' . substr($class, 6) . '.php');
    array_map(fn ($file) => class_exists('mexti\\' . basename($file, '.php')), glob(__DIR__ . '/../../stubs/*.php'));
}

function describe_method(ReflectionMethod $method)
{
    $parameters = array_map(fn ($parameter) => json_encode([
        (string) $parameter->getType(),
        $parameter->name,
        $parameter->isVariadic(),
        $parameter->isPassedByReference(),
        $parameter->isDefaultValueAvailable() ? var_export($parameter->getDefaultValue(), true) : 'required',
        PHP_VERSION_ID >= 80200 && $parameter->getAttributes(),
    ]), $method->getParameters());
    $tentative = $method->hasTentativeReturnType() || str_contains((string) $method->getDocComment(), '@tentative');
    $returns = ($tentative ? '~' : '') . ($method->getReturnType() ?? $method->getTentativeReturnType());
    return "{$method->getModifiers()} $method->name(" . implode(', ', $parameters) . "): $returns";
}

$lines = [];
foreach (preg_grep('/^mexti\\\\/', get_declared_classes()) as $name) {
    $class = new ReflectionClass($name);
    $own = fn ($members) => array_filter($members, fn ($member) => $member->class === $name);
    $facts = [
        json_encode(['final' => $class->isFinal(), 'abstract' => $class->isAbstract(), 'enum' => $class->isEnum()]),
        'extends ' . get_parent_class($name),
        ...array_map(fn ($interface) => "implements $interface", $class->getInterfaceNames()),
        ...array_map(fn ($constant) => "const $constant", array_keys($class->getConstants())),
        ...array_map(fn ($it) => "{$it->getModifiers()} {$it->getType()} \$$it->name", $own($class->getProperties())),
        ...array_map('describe_method', $own($class->getMethods())),
    ];
    array_push($lines, ...array_map(fn ($fact) => "$name $fact\n", $facts));
}
sort($lines);
echo implode('', $lines);
