#!/bin/sh
# Takes FILE:PACKAGE and COMMAND:PACKAGE pairs, and installs the Debian package of each that is missing.
set -e
missing=
for pair; do
  [ -e "${pair%:*}" ] || command -v "${pair%:*}" > /dev/null || missing="$missing ${pair#*:}"
done
[ -n "$missing" ] || exit 0

echo "installing these Debian packages, with apt-get as root:$missing"
[ "$(id -u)" = 0 ] && sudo= || sudo=sudo
# Checks that run side by side take turns, since `apt-get update` fails where it could wait.
mkdir -p .build
exec 9> .build/packages.lock
flock 9
$sudo apt-get -qq update
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y \
  --no-install-recommends $missing > /dev/null
