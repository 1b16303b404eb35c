<?php

namespace mexti;

/** The lock's store could not be used. It never means that the lock is taken. */
class LockException extends \RuntimeException
{
}
