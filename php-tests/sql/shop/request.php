<?php

/** Buys, tops up or cancels, and prints whether that was done. */

require __DIR__ . '/shared.php';

MortalPdo::$odds = 100;
try {
    $shop = open_shop(new mexti\Scheduler(getenv('STORE')));
    echo $shop->{$_GET['action']}($_GET['customer'], (int) $_GET['seconds']) ? 'done' : 'refused';
} catch (PDOException | mexti\StoreException) {
    echo 'failed';
}
