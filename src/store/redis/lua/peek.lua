-- Returns the time, whether the task is defined, its next entry and its next lapse.
return outlook(clock())
