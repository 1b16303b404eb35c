<?php

declare(strict_types=1);

/** Stands in for the work of the two mail examples. A real one opens its connections in here, not before. */
function sendMail(): void
{
    foreach (['welcome', 'invoice'] as $mail) {
        usleep(100_000);
        echo "Sent the $mail mail\n";
    }
}
