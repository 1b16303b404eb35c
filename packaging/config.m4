dnl Builds through cargo, for `phpize && ./configure && make && make install` in this folder, which is what PIE runs.

PHP_ARG_ENABLE([mexti], [whether to enable mexti], [AS_HELP_STRING([--enable-mexti], [Enable mexti])], [yes])

if test "$PHP_MEXTI" != "no"; then
  AC_PATH_PROG([CARGO], [cargo], [no], [$PATH:$HOME/.cargo/bin])
  if test "$CARGO" = "no"; then
    AC_MSG_ERROR([mexti needs Rust 1.88 or later: see https://rustup.rs])
  fi
  AC_PATH_PROG([MEXTI_PHP_CONFIG], [$PHP_CONFIG], [$PHP_CONFIG])

  dnl `make` builds, and `make install` copies, what is listed here.
  PHP_MODULES="\$(phplibdir)/mexti.so"
  PHP_SUBST([CARGO])
  PHP_SUBST([MEXTI_PHP_CONFIG])
  PHP_ADD_MAKEFILE_FRAGMENT([$abs_srcdir/Makefile.frag], [$abs_srcdir], [$abs_builddir])
fi
