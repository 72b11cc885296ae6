# shellcheck shell=bash
# What the build and the checks share. Source it from the project's top, with $work set.
set -euo pipefail
: "${work:?}"

export WINEPREFIX=$work/prefix WINEARCH=win64 WINEDEBUG=-all LANG=C.UTF-8
# conda's ucrtbase has crealf, which numpy needs.
export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=d;ucrtbase=n,b;mscms=n'
# Offscreen Qt finds no font otherwise. Wine passes on a QT_ variable only under this prefix.
export WINEQT_QPA_FONTDIR='Z:\usr\share\fonts\truetype\dejavu'

need() { # DEBIAN_PACKAGE...
  dpkg -s "$@" >/dev/null 2>&1 || { apt-get update -qq && apt-get install -y -qq --no-install-recommends "$@"; }
}

from_conda() { # NAME PLATFORM: the packages of NAME.lock, in $work/NAME
  rm -rf "${work:?}/$1"
  xargs micromamba create -q -y --no-deps --always-copy --platform "$2" -c conda-forge -p "$work/$1" \
    <"packaging/$1.lock"
}

from_pypi() { # windows|linux FOLDER REQUIREMENT...
  uv pip install -q --python-platform "${1/linux/x86_64-manylinux_2_34}" --python-version 3.11 \
    --only-binary :all: --link-mode copy --target "$2" "${@:3}"
}

windows_python() { # FOLDER. Python 3.12 calls functions that Wine 8 lacks.
  from_conda python-win-64 win-64
  mkdir -p "$1"
  cp -r "$work"/python-win-64/{DLLs,Lib,python.exe,python3*.dll,zlib.dll,vcruntime140*,msvcp140*,vcomp140.dll} "$1"
  cp "$work"/python-win-64/Library/bin/{ffi-8,lib*}.dll "$1/DLLs"
}

stand_in() { x86_64-w64-mingw32-gcc -shared -x c - -o "$WINEPREFIX/drive_c/windows/system32/$1" -ladvapi32; }
stubs() { # IMPORTER LIBRARY
  x86_64-w64-mingw32-objdump -p "$1" | awk "/DLL Name: $2/,/^\$/" |
    awk 'NR>2 && $3 && $3!="ucnv_open" {print "__declspec(dllexport) void *"$3"(void){return 0;}"}'
}

# Adds four libraries that Windows 10 has and Wine 8 lacks. None goes into a download.
wine_prefix() { # PYTHON_FOLDER
  need wine wine64 gcc-mingw-w64-x86-64-win32 fonts-dejavu-core
  local qt=$1/Lib/site-packages/PySide6
  [ -d "$WINEPREFIX" ] || { wineboot -i && wine winecfg -v win10 && wineserver -w; } >/dev/null 2>&1
  cp --remove-destination "$work/python-win-64/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
  stand_in bcryptprimitives.dll <<<'char SystemFunction036(void*,unsigned);
    __declspec(dllexport) int ProcessPrng(void*p,unsigned long long n){return SystemFunction036(p,n);}'
  stubs "$qt/plugins/platforms/qwindows.dll" mscms | stand_in mscms.dll
  { stubs "$qt/Qt6Core.dll" icuuc; echo '__declspec(dllexport) void *ucnv_open(char*n,int*e){*e=4;return 0;}'; } |
    stand_in icuuc.dll
}

# Python starts only if all three streams are pipes. Wine's services may hold them open, so
# nobody waits for cat.
in_wine() { : | wine "$@" > >(cat) 2>&1; }
