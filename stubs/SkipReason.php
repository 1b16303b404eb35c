<?php

namespace mexti;

/** Why a run was skipped. */
enum SkipReason
{
    /** Someone else holds the lock. */
    case Locked;

    /** The last run of this Job object has not ended. */
    case StillRunning;

    /** This occurrence, or a later one, has been started under the same lock. */
    case AlreadyStarted;
}
