dnl Builds through cargo, for `phpize && ./configure && make && make install` in this folder, which is what PIE runs.

PHP_ARG_ENABLE([mexti], [whether to enable mexti], [AS_HELP_STRING([--enable-mexti], [Enable mexti])], [yes])

if test "$PHP_MEXTI" != "no"; then
  mexti_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$abs_srcdir/../Cargo.toml")
  AC_PATH_PROG([CARGO], [cargo], [no], [$PATH:$HOME/.cargo/bin])
  if test "$CARGO" = "no"; then
    AC_MSG_ERROR([mexti needs Rust $mexti_rust or later: see https://rustup.rs])
  fi
  AC_MSG_CHECKING([the version of Rust])
  mexti_found=$("$CARGO" --version | cut -d' ' -f2)
  AC_MSG_RESULT([$mexti_found])
  AS_VERSION_COMPARE([$mexti_found], [$mexti_rust],
    [AC_MSG_ERROR([mexti needs Rust $mexti_rust or later, not $mexti_found: see https://rustup.rs])])

  dnl bindgen loads it to read PHP's headers, and looks in these places.
  AC_MSG_CHECKING([for libclang])
  mexti_places=${LIBCLANG_PATH:-$(llvm-config --libdir 2>/dev/null; echo "$LD_LIBRARY_PATH" | tr : ' '
    echo /usr/lib* /usr/local/lib* /usr/local/llvm*)}
  mexti_found=$(find -H $mexti_places -maxdepth 3 -name 'libclang*.so*' ! -name '*-cpp*' 2>/dev/null | head -n 1)
  AC_MSG_RESULT([${mexti_found:-no}])
  if test -z "$mexti_found"; then
    AC_MSG_ERROR([mexti needs libclang: install libclang-dev, or set LIBCLANG_PATH to its folder])
  fi

  PKG_CHECK_MODULES([MEXTI], [openssl sqlite3], [],
    [AC_MSG_ERROR([mexti needs the headers of OpenSSL and SQLite: install pkg-config, libssl-dev and libsqlite3-dev])])

  AC_PATH_PROG([MEXTI_PHP_CONFIG], [$PHP_CONFIG], [$PHP_CONFIG])

  dnl `make` builds, and `make install` copies, what is listed here.
  PHP_MODULES="\$(phplibdir)/mexti.so"
  PHP_ADD_BUILD_DIR([modules])
  PHP_SUBST([CARGO])
  PHP_SUBST([MEXTI_PHP_CONFIG])
  PHP_ADD_MAKEFILE_FRAGMENT([$abs_srcdir/Makefile.frag], [$abs_srcdir], [$abs_builddir])
fi
