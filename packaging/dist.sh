#!/bin/sh
# Usage: dist.sh BINARY FOLDER
# Writes a tarball and, where dpkg-deb exists, a Debian package for this machine's architecture.
set -eu
binary=$1 dist=$2
here=$(dirname "$0")
version=$("$here/version.sh")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
umask 022
mkdir -p "$dist"
rm -f "$dist"/grokbox[-_]*

tarball() {
	name=grokbox-$version-$(go env GOOS)-$(go env GOARCH)
	"$here/install.sh" "$binary" "$stage/$name"
	install -m 0644 "$here/grokbox.service" "$stage/$name/share/doc/grokbox"
	tar -C "$stage" --owner=0 --group=0 --numeric-owner -czf "$dist/$name.tar.gz" "$name"
}

package() {
	root=$stage/package
	"$here/install.sh" "$binary" "$root/usr"
	mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
	gzip -9n "$root"/usr/share/man/man1/*
	install -D -m 0644 "$here/grokbox.service" "$root/lib/systemd/system/grokbox.service"
	install -D -m 0600 "$here/secrets.env" "$root/etc/grokbox/secrets.env"
	"$binary" config | sed 's/^#secrets_file/secrets_file/' >"$root/etc/grokbox/config.toml"

	libc=$(objdump -T "$binary" | sed -n 's/.*GLIBC_\([0-9.]*\).*/\1/p' | sort -V | tail -n 1)
	size=$(du -sk "$root" | cut -f 1)
	install -D -m 0644 "$here/debian/conffiles" "$root/DEBIAN/conffiles"
	install -m 0755 "$here/debian/postinst" "$here/debian/prerm" "$here/debian/postrm" "$root/DEBIAN"
	sed "s/@VERSION@/$version/; s/@ARCH@/$(dpkg --print-architecture)/; s/@SIZE@/$size/; s/@LIBC@/$libc/" \
		"$here/debian/control" >"$root/DEBIAN/control"
	(cd "$root" && find usr lib -type f -exec md5sum {} +) >"$root/DEBIAN/md5sums"
	dpkg-deb --root-owner-group -Zgzip --build "$root" "$dist" >/dev/null
}

tarball
if command -v dpkg-deb >/dev/null; then
	package
else
	echo "There is no dpkg-deb here, so no .deb was built." >&2
fi
ls "$dist"/grokbox[-_]*
