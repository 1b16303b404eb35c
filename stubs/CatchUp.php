<?php

namespace mexti;

/** Which occurrences of a cron task or a repeating entry run, of those that passed while no worker took them. */
enum CatchUp
{
    /** Only one that is under a minute late. */
    case None;

    /** The last one. */
    case Latest;

    /** Each of them, in order. */
    case All;
}
