; Installs for the current user alone. packages.sh defines VERSION, FILES, REMOVALS, ICON and OUTPUT.
; Progress and banks are in $LOCALAPPDATA\Headroom, which nothing here touches.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name "Headroom"
BrandingText "Headroom ${VERSION}"
OutFile "${OUTPUT}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Headroom"
!define CLASSES "Software\Classes"
InstallDir "$LOCALAPPDATA\Programs\Headroom"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "Headroom is installed for you alone, and needs no administrator. Your progress and \
    your own questions stay as they are.$\n$\nIt is free software under the GNU GPL, version 3, with no warranty."
!define MUI_FINISHPAGE_RUN "$INSTDIR\headroom.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Headroom. Your progress and your own questions stay in \
    $LOCALAPPDATA\Headroom."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Headroom"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Headroom Setup"
VIAddVersionKey CompanyName "The Headroom project"
VIAddVersionKey LegalCopyright "Free software under the GNU GPL, version 3"

; A running program's file cannot be opened for writing. Silent mode gives up, with exit status 2.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close Headroom, then choose Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Becomes the default only for an ending that has none.
!macro Associate ENDING TYPE DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" '"$INSTDIR\headroom.exe",0'
    WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\headroom.exe" "%1"'
    WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${TYPE}" ""
    ReadRegStr $0 HKCR "${ENDING}" ""
    ${If} $0 == ""
        WriteRegStr HKCU "${CLASSES}\${ENDING}" "" "${TYPE}"
    ${EndIf}
!macroend

!macro Dissociate ENDING TYPE
    DeleteRegKey HKCU "${CLASSES}\${TYPE}"
    DeleteRegValue HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${TYPE}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}\OpenWithProgids"
    ReadRegStr $0 HKCU "${CLASSES}\${ENDING}" ""
    ${If} $0 == "${TYPE}"
        DeleteRegValue HKCU "${CLASSES}\${ENDING}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "Headroom needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro WaitUntilClosed headroom.exe
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    SetOutPath "$DOCUMENTS" ; Where the shortcut starts, and so where files are first saved.
    CreateShortcut "$SMPROGRAMS\Headroom.lnk" "$INSTDIR\headroom.exe"

    !insertmacro Associate .lesson Headroom.Lesson "Headroom lesson"
    !insertmacro Associate .gift Headroom.Gift "GIFT questions"
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Headroom"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\headroom.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Headroom project"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed headroom.exe
    ; Only what was installed, by name: the user may keep files of their own here.
    !include "${REMOVALS}"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Headroom.lnk"
    !insertmacro Dissociate .lesson Headroom.Lesson
    !insertmacro Dissociate .gift Headroom.Gift
    ${RefreshShellIcons}
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
