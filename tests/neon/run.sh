#!/bin/sh
# Holds the NEON code to the portable code's results, under qemu-user.
# It needs clang, lld, qemu-user, libc6-dev-arm64-cross and libgcc-12-dev-arm64-cross, or that of another gcc.
# Usage: run.sh WORK_FOLDER
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"
clang --target=aarch64-linux-gnu -fuse-ld=lld -static -std=gnu11 -O2 -Wall -Wextra -Werror -Wno-missing-field-initializers \
	-D_GNU_SOURCE -I"$source" -o "$1/scanners" "$source/tests/neon/main.c" "$source/tests/unit/scanners.c" \
	"$source/importers/format/row_scan.c" "$source/importers/format/row_stencil.c" \
	"$source/core/base/buffer.c" "$source/core/base/memory.c" "$source/core/base/text.c"
qemu-aarch64 "$1/scanners"
