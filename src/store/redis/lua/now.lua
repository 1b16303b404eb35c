-- Returns the server's time.
return digits(clock())
