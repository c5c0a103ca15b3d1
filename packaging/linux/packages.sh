# shellcheck shell=bash disable=SC2154 # packaging/build sets the folders and the version.
# Makes the Linux packages. Sourced by packaging/build.

# Libraries that put code into the programs. The first stands for GCC's runtime, which has one licence in every version.
COMPILED_IN=(libstdc++6 libcli11-dev libfmt-dev libhwy-dev libtomlplusplus-dev nlohmann-json3-dev)

# Makes the programs in a folder find their libraries there, and adds the libraries' notices.
bundle_libraries() {
    local folder=$1 notices=$2 file sources owners
    sources=$(cmake -DFOLDER="$folder" -P "$root/packaging/linux/bundle.cmake")
    while read -r file; do
        patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to="$(dirname "$file")" "$folder/lib")" "$file"
    done < <(find "$folder" -type f \( -path '*/bin/headroom*' -o -name '*.so*' \))
    # dpkg knows some of /usr/lib as /lib.
    owners=$(xargs dpkg-query --search <<<"${sources//\/usr\//*/}" | cut -d: -f1 | sort -u)
    # shellcheck disable=SC2086 # A list of names.
    add_notices "$notices" $owners "${COMPILED_IN[@]}"
    add_licence_texts "$notices"
}

package_deb() {
    install_missing debhelper dpkg-dev
    build_programs release
    local debian=$stage/source/debian
    mkdir -p "$stage/source"
    cp -r "$root/packaging/linux/debian" "$debian"
    cmake --install "$root/build/release" --prefix "$debian/staged/usr" --strip >/dev/null
    add_notices "$debian/staged/usr/share/doc/headroom/notices" "${COMPILED_IN[@]}"
    cp "$root/CHANGELOG.md" "$debian/staged/usr/share/doc/headroom/NEWS"
    printf 'headroom (%s) stable; urgency=medium\n\n  * NEWS lists the changes.\n\n -- %s  %s\n' "$version" \
        "$(sed -n 's/^Maintainer: //p' "$debian/control")" "$(date -R)" >"$debian/changelog"
    (cd "$stage/source" && DEB_BUILD_OPTIONS=noautodbgsym DH_QUIET=1 debian/rules binary)
    mv "$stage"/headroom_*.deb "$out"
}

package_linux() {
    install_missing patchelf qt6-wayland
    build_programs release
    local name=headroom-$version-linux-x86_64 plugins plugin
    cmake --install "$root/build/release" --prefix "$stage/$name" --strip >/dev/null
    plugins=$(qtpaths6 --query QT_INSTALL_PLUGINS)
    for plugin in platforms/libq{xcb,wayland-generic,offscreen} sqldrivers/libqsqlite \
        platforminputcontexts/lib{compose,ibus}platforminputcontextplugin \
        wayland-shell-integration/libxdg-shell wayland-decoration-client/libbradient \
        wayland-graphics-integration-client/libqt-plugin-wayland-egl; do # Without it, Qt draws no title bar.
        install -D -m 644 "$plugins/$plugin.so" "$stage/$name/plugins/$plugin.so"
    done
    printf '[Paths]\nPrefix=..\nPlugins=plugins\n' >"$stage/$name/bin/qt.conf"
    bundle_libraries "$stage/$name" "$stage/$name/share/doc/headroom/notices"
    ln -s bin/headroom bin/headroom-cli "$stage/$name"
    archive "$name"
}

package_probes() {
    install_missing patchelf
    build_programs release
    local name=headroom-probes-$version-linux-x86_64
    cmake --install "$root/build/release" --prefix "$stage/$name" --component probes --strip >/dev/null
    bundle_libraries "$stage/$name" "$stage/$name/notices"
    cp "$root/LICENSE" "$stage/$name/notices/headroom.txt"
    cp "$root/docs/kernels.md" "$stage/$name"
    archive "$name"
}

archive() {
    tar -C "$stage" --owner=0 --group=0 -czf "$out/$1.tar.gz" "$1"
}
