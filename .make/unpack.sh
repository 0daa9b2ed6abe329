#!/bin/sh
# Unpacks Debian packages under .build/root. It needs no root, and changes nothing outside .build.
set -e
apt=$PWD/.build/apt
mkdir -p "$apt/lists/partial" "$apt/cache/archives/partial" .build/root
cat > "$apt/config" << END
Dir::State::Lists "$apt/lists";
Dir::Cache "$apt/cache";
APT::Sandbox::User "$(id -un)";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END

echo "unpacking $* under .build/root"
cd "$apt"
rm -f -- *.deb
apt-get -qq -c config update
apt-get -qq -c config download "$@"
for file in *.deb; do dpkg-deb --extract "$file" ../root; done
# A -dev package links to the shared library of another. Without that link, the linker takes the static one.
find ../root -xtype l -delete
