-- Returns the task's state.
return task_state(clock())
