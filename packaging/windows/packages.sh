# shellcheck shell=bash disable=SC2154 # packaging/build sets the folders and the version.
# Makes the Windows installer and zip. Sourced by packaging/build.

add_windows_libraries() {
    local folder=$1 prefix=$root/build/windows-libraries/prefix name
    cp "$prefix"/bin/Qt6{Core,Core5Compat,Gui,Widgets,Charts,Sql}.dll /usr/x86_64-w64-mingw32/lib/zlib1.dll "$folder"
    for name in platforms/qwindows.dll sqldrivers/qsqlite.dll; do
        install -D "$prefix/plugins/$name" "$folder/$name"
    done
    for name in libstdc++-6 libgcc_s_seh-1 libgomp-1 libwinpthread-1; do
        x86_64-w64-mingw32-strip -o "$folder/$name.dll" "$(x86_64-w64-mingw32-g++-posix -print-file-name=$name.dll)"
    done
    # Windows' own font engine fakes the semibold weight, and spaces text otherwise than the tests do.
    printf '[Platforms]\nWindowsArguments = fontengine=freetype\n' >"$folder/qt.conf"
    cp "$prefix"/notices/* "$folder/notices"
    add_notices "$folder/notices" gcc-mingw-w64-base libgcc-s1 mingw-w64-common libz-mingw-w64
    add_licence_texts "$folder/notices"
}

package_windows() {
    install_missing "${BUILD_PACKAGES[@]}" g++-mingw-w64-x86-64-posix libz-mingw-w64-dev qt6-base-private-dev \
        dpkg-dev make tcl nsis zip
    "$root/packaging/windows/build-libraries"
    build_programs windows
    local folder=$stage/Headroom name=headroom-$version-windows-x64
    cmake --install "$root/build/windows" --prefix "$folder" --strip >/dev/null
    add_windows_libraries "$folder"

    # shellcheck disable=SC2016 # NSIS expands $INSTDIR.
    find "$folder" -mindepth 1 -depth -type f -printf 'Delete "$INSTDIR/%P"\n' -o -printf 'RMDir "$INSTDIR/%P"\n' |
        tr / '\134' >"$stage/removals.nsh"
    makensis -V2 -WX -DVERSION="$version" -DFILES="$folder" -DREMOVALS="$stage/removals.nsh" \
        -DICON="$root/resources/icon/headroom.ico" -DOUTPUT="$out/$name-setup.exe" "$root/packaging/windows/installer.nsi"

    # The folder's name has no version, so that a later zip lands on top of it, beside its data.
    cp "$root/packaging/windows/portable.txt" "$folder"
    rm -f "$out/$name-portable.zip"
    (cd "$stage" && zip -qr "$out/$name-portable.zip" Headroom)
}
