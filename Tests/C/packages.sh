#!/bin/sh
# Installs the Debian packages that the C tests need, if any is missing.
set -e
missing=
[ -e /usr/include/jansson.h ] || missing="$missing libjansson-dev"
[ -e /usr/share/i18n/locales/tr_TR ] || missing="$missing locales"
[ -e "${TZDIR:-/usr/share/zoneinfo}/Europe/Berlin" ] || missing="$missing tzdata"
for tool in valgrind:valgrind pkg-config:pkg-config objcopy:binutils cc:gcc; do
  command -v "${tool%:*}" > /dev/null || missing="$missing ${tool#*:}"
done
[ -n "$missing" ] || exit 0

echo "installing$missing"
[ "$(id -u)" = 0 ] && sudo= || sudo=sudo
$sudo apt-get -qq update
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y $missing > /dev/null
