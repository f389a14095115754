#!/bin/sh
# Builds a Debian package from the distribution's tarball, in the working directory.
# Usage: build-deb.sh VERSION
set -eu
version=$1
rm -rf deb
mkdir deb
tar -xzf "fuzzstat-$version.tar.gz" -C deb
(
	cd "deb/fuzzstat-$version"
	cp -r packaging/debian debian
	printf 'fuzzstat (%s) unstable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' "$version" "$version" \
		"$(sed -n 's/^Maintainer: //p' debian/control)" "$(date -R -r configure.ac)" >debian/changelog
	unset MAKEFLAGS MAKELEVEL
	DEB_BUILD_OPTIONS='nocheck noautodbgsym' dpkg-buildpackage --build=binary --no-sign
)
mv deb/fuzzstat_*.deb .
rm -rf deb
ls fuzzstat_"$version"_*.deb
