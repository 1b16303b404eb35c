/* Preloaded, it makes the SQLite library claim to be the one of Ubuntu 20.04. */

int sqlite3_libversion_number(void)
{
    return 3031001;
}

const char *sqlite3_libversion(void)
{
    return "3.31.1";
}
