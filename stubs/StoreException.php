<?php

namespace mexti;

/** A Scheduler's store can't be used. The call may have taken effect, and all but push() are safe to repeat. */
class StoreException extends \RuntimeException
{
}
