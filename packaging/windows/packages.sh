# shellcheck shell=bash disable=SC2154 # packaging/build sets the folders and the version.
# Makes the Windows installer and zip. Sourced by packaging/build.

add_windows_libraries() {
    local folder=$1 prefix=$root/build/windows-libraries/prefix name
    cp "$prefix"/bin/Qt6{Core,Core5Compat,Gui,Widgets,Charts,Sql}.dll \
        "$prefix"/bin/lib{stdc++-6,gcc_s_seh-1,gomp-1,winpthread-1}.dll "$folder"
    for name in platforms/qwindows.dll sqldrivers/qsqlite.dll; do
        install -D "$prefix/plugins/$name" "$folder/$name"
    done
    # Windows' own font engine fakes the semibold weight, and spaces text otherwise than the tests do.
    printf '[Platforms]\nWindowsArguments = fontengine=freetype\n' >"$folder/qt.conf"
    cp "$prefix"/notices/* "$folder/notices"
    # conda-forge's packages lack the full notices of GCC's and MinGW's runtimes, so Debian's stand for them.
    add_notices "$folder/notices" libgcc-s1 mingw-w64-common
    add_licence_texts "$folder/notices"
}

package_windows() {
    install_missing "${BUILD_PACKAGES[@]}" mingw-w64-common qt6-base-private-dev dpkg-dev make tcl nsis zip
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
