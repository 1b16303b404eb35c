<?xml version="1.0"?>
<ruleset name="mexti">
    <file>.</file>
    <exclude-pattern type="relative">^(target|dist|vendor|packaging)/*</exclude-pattern>
    <arg name="extensions" value="php"/>
    <rule ref="PSR12"/>

    <!-- A script declares what it needs and runs it, in one file. -->
    <rule ref="PSR1.Files.SideEffects">
        <exclude-pattern>/(examples|php-tests)/</exclude-pattern>
    </rule>
    <rule ref="PSR1.Classes.ClassDeclaration">
        <exclude-pattern>/(examples|php-tests)/</exclude-pattern>
    </rule>
</ruleset>
