<?php

namespace mexti;

enum EntryState
{
    /** For its time, or for a retry. */
    case Waiting;

    /** A worker has taken it. */
    case Running;

    /** It has used up its attempts. */
    case Failed;
}
