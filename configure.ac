AC_PREREQ([2.69])
AC_INIT([fuzzstat], [2.0.0])
AC_CONFIG_SRCDIR([cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

dnl configure removes a core dump called "core" after each test, and would fail on the folder of that name.
m4_divert_text([DEFAULTS], [rm () {
	for word; do shift; test "$word" = core || set -- "$[@]" "$word"; done
	command rm "$[@]"
}])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing; install it and run autoreconf again])])
PKG_PROG_PKG_CONFIG

AC_ARG_ENABLE([static-binary], [AS_HELP_STRING([--enable-static-binary], [link everything in, without Cairo and ISA-L])])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings in the source errors])])
AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers@<:@=LIST@:>@], [build with these sanitizers (address,undefined)])])
AC_ARG_WITH([cairo], [AS_HELP_STRING([--without-cairo], [leave out PDF and PNG figures])])
AC_ARG_WITH([isal], [AS_HELP_STRING([--without-isal], [inflate with zlib, which is slower])])

AS_IF([test "$enable_static_binary" = yes], [
	with_cairo=no
	with_isal=no
	PKG_CONFIG="$PKG_CONFIG --static"
	dnl libarchive's tar writer refers to its xar writer, which is never called and would bring in libxml2.
	xar=archive_write_set_format_xar
	PROGRAM_LDFLAGS="-static -s -Wl,--wrap=$xar,--defsym=__wrap_$xar=0"
	AC_SUBST([RUNTIME_LIBS], [-lstdc++]) dnl for ICU
])
AC_SUBST([PROGRAM_LDFLAGS])

# NEED(VARIABLE, MODULE, DEBIAN PACKAGE)
AC_DEFUN([NEED], [PKG_CHECK_MODULES([$1], [$2], [], [AC_MSG_ERROR([$2 is missing; on Debian and Ubuntu, install $3])])])
NEED([CURSES], [ncursesw], [libncurses-dev])
NEED([GSL], [gsl], [libgsl-dev])
AC_DEFINE([HAVE_INLINE], [1], [GSL gives its smallest functions inline])
NEED([PCRE2], [libpcre2-8], [libpcre2-dev])
NEED([ARCHIVE], [libarchive], [libarchive-dev])
NEED([JANSSON], [jansson], [libjansson-dev])
NEED([INIH], [inih], [libinih-dev])
NEED([UTF8PROC], [libutf8proc], [libutf8proc-dev])
NEED([ICU], [icu-i18n icu-uc], [libicu-dev])
NEED([EXPAT], [expat], [libexpat1-dev])
NEED([ZSTD], [libzstd], [libzstd-dev])
NEED([NETTLE], [nettle], [nettle-dev])
AC_CHECK_HEADER([csv.h], [], [AC_MSG_ERROR([libcsv is missing; on Debian and Ubuntu, install libcsv-dev])])
AC_CHECK_LIB([csv], [csv_init], [AC_SUBST([CSV_LIBS], [-lcsv])], [AC_MSG_ERROR([libcsv is missing; on Debian and Ubuntu, install libcsv-dev])])
AC_CHECK_LIB([iberty], [cplus_demangle], [], [AC_MSG_ERROR([libiberty is missing; on Debian and Ubuntu, install libiberty-dev])])

# WANT(VARIABLE, MODULE, OPTION, DEBIAN PACKAGE): sets OPTION to yes or no.
AC_DEFUN([WANT], [AS_IF([test "$$3" != no], [PKG_CHECK_MODULES([$1], [$2], [$3=yes], [
	AS_IF([test "$$3" = yes], [AC_MSG_ERROR([$2 is missing; on Debian and Ubuntu, install $4])], [$3=no])])])])
WANT([CAIRO], [cairo-pdf >= 1.16 cairo-png], [with_cairo], [libcairo2-dev])
WANT([ISAL], [libisal], [with_isal], [libisal-dev])
AS_IF([test "$with_cairo" = yes], [AC_DEFINE([HAVE_CAIRO], [1], [PDF and PNG])], [AC_DEFINE([HAVE_CAIRO], [0])])
AS_IF([test "$with_isal" = yes], [AC_DEFINE([HAVE_ISAL], [1], [A faster inflater])], [
	AC_DEFINE([HAVE_ISAL], [0])
	NEED([ZLIB], [zlib], [zlib1g-dev])
])

WANT([TESTING], [cmocka vterm], [with_tests], [libcmocka-dev and libvterm-dev])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test "$with_tests" = yes])

AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])
AS_IF([test "$enable_sanitizers" = yes], [enable_sanitizers=address,undefined])
AS_IF([test "${enable_sanitizers:-no}" != no], [
	AC_SUBST([SANITIZERS], ["-fsanitize=$enable_sanitizers -fno-sanitize-recover=all -fno-omit-frame-pointer"])
])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([PDF and PNG: $with_cairo; ISA-L: $with_isal; tests: $with_tests])
