; The installer, for one user and with no administrator's rights. packaging/build runs it.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
!ifndef QUICK
  SetCompressor /SOLID lzma
  SetCompressorDictSize 64
!endif
!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Fuzzy Workbench"
!define WINDOW "$INSTDIR\fuzzy-workbench-window.exe"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\FuzzyWorkbench"
!define TYPE "FuzzyWorkbench.Project"
Name "${NAME} ${VERSION}"
OutFile "${OUT}"
; There is no page to choose the folder, which must be the program's alone.
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} for you alone, in place of any earlier version. Your projects and settings stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only the program's own files, since a user may have saved a project beside them.
!macro REMOVE_PROGRAM
  ${If} ${FileExists} "$INSTDIR\python311._pth"
    ${Do}
      ClearErrors
      Delete "$INSTDIR\python311.dll" ; fails while the program runs
      ${IfNot} ${Errors}
        ${Break}
      ${EndIf}
      ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close ${NAME} first." /SD IDCANCEL IDCANCEL`
        Abort "${NAME} is still open."
      ${EndIf}
    ${Loop}
    RMDir /r "$INSTDIR\Lib"
    RMDir /r "$INSTDIR\DLLs"
    Delete "$INSTDIR\*.dll"
    Delete "$INSTDIR\python.exe"
    Delete "$INSTDIR\fuzzy-workbench.exe"
    Delete "${WINDOW}"
    Delete "$INSTDIR\licences.txt"
    Delete "$INSTDIR\python311._pth"
  ${EndIf}
!macroend

Section
  !insertmacro REMOVE_PROGRAM ; an upgrade must not mix two versions' packages
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; where the program starts
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOW}"
  WriteRegStr HKCU "Software\Classes\.fwb" "" "${TYPE}"
  WriteRegStr HKCU "Software\Classes\${TYPE}" "" "${NAME} project"
  WriteRegStr HKCU "Software\Classes\${TYPE}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "Software\Classes\${TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
  WriteRegStr HKCU "${LISTED}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; file types have changed
SectionEnd

Section Uninstall
  !insertmacro REMOVE_PROGRAM
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$DESKTOP\${NAME}.lnk"
  DeleteRegKey HKCU "Software\Classes\.fwb"
  DeleteRegKey HKCU "Software\Classes\${TYPE}"
  DeleteRegKey HKCU "${LISTED}"
SectionEnd
