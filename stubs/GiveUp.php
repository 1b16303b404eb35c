<?php

namespace mexti;

/** A Scheduler's handler throws this to fail an attempt and have no other. */
final class GiveUp extends \RuntimeException
{
}
