-- Returns the server's time.
return clock()
