<?php

/** Each action on entries and tasks, for any store. */

use mexti\EntryState;
use mexti\Scheduler;

require __DIR__ . '/dashboard.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $page = reader($scheduler, '/admin/jobs')->open('/admin/jobs')->sees('There are no tasks yet');
    let_fail($store, 'mail', array_fill(1, 53, [time() - 5, ['to' => 'ada', 'sizes' => [1.0, true, null]]]));
    $state = fn ($id) => $scheduler->entry('mail', $id)?->state;

    // A worker writes its counts when it ends.
    $page->reload()->sees('Runs 53 ')->click('mail')->sees('Runs 53 *Failures 53 *Failed entries 53 ');
    $page->click('Failed', 'history')->sees('Uncaught mexti\GiveUp: It broke', 'reason');
    $page->sees('Stack trace: #0', 'trace');
    $page->click('See the entry')->sees("[ 'to' => 'ada', 'sizes' => [ 1.0, true, null, ], ]");
    $page->sees('Stack trace:', 'error');

    $page->click('mail')->click('See all', 'failed');
    same(50, substr_count($page->html, '>Retry<'));
    $page->click('Next')->click('Retry')->sees('Entry * is due now.', 'said');
    same([2, [1, 0, 52]], [substr_count($page->html, '>Retry<'), counts($scheduler, 'mail')]);

    $page->find(" 12\t")->sees('Entry 12 Failed')->click('Cancel…')->sees('Cancel entry 12 of mail?');
    same(EntryState::Failed, $state(12));
    $question = clone $page;
    $page->click('Cancel the entry')->sees('Entry 12 was cancelled.', 'said');
    same(null, $state(12));
    $question->click('Cancel the entry')->sees('Nothing was done, since entry 12 had run or been cancelled meanwhile.');
    same(404, $page->find(12)->sees('There is no entry 12')->status);

    $page->click('mail')->find(13)->click('Move', fields: ['time' => '2090-02-03T04:05'])->sees('Entry 13 was moved.');
    same('2090-02-03 04:05:00', $scheduler->dueAt('mail', 13)->format('Y-m-d H:i:s'));
    $page->click('Cancel…');
    $scheduler->at('mail', 13, $scheduler->dueAt('mail', 13), 'newer');
    $page->click('Cancel the entry')->sees('Nothing was done, since entry 13 had changed meanwhile.')->sees("'newer'");
    $page->click('Run now…')->click('Run it now')->sees('Entry 13 is due now.');
    between(time() - 60, time() + 1, $scheduler->entry('mail', 13)->nextAttempt->getTimestamp());

    $page->click('Retry all…')->sees('Retry 50 failed entries of mail?')->click('Retry all');
    $page->sees('50 failed entries are due again.', 'said');
    same([52, 0, 0], counts($scheduler, 'mail'));
    $page->click('See all', 'waiting')->click('Next')->click('First')->click('mail');

    $page->click('Pause')->sees('Paused.', 'said');
    same(true, $scheduler->status()['mail']['paused']);
    $page->click('Resume')->sees('Resumed.', 'said');
    same(false, $scheduler->status()['mail']['paused']);

    $scheduler->repeat('bill', 'ada', new DateInterval('P1M'), new DateTimeImmutable('2090-01-31'));
    $page->open('/admin/jobs/task?task=bill')->sees('Repeats P1M', 'waiting')->click('ada');
    $page->click('Move', fields: ['time' => ' 2090-02-01  10:00:30 '])->sees('Due 2090-02-01 10:00:30*Repeats P1M');
    $page->click('Run now…')->click('Run it now')->sees('Entry ada is due now.');
    same(['P1M', 1], [$scheduler->entry('bill', 'ada')->every, $scheduler->status()['bill']['overdue']]);

    $scheduler->forget('bill');
    same(404, $page->click('Pause')->sees('There is no such task')->status);
    same(['mail'], array_keys($scheduler->status()));
});
