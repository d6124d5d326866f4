# shellcheck shell=bash
# Finds and installs what a Linux machine lacks. scripts/run and scripts/test read this file.
[[ $(type -t install_missing) != function ]] || return 0

# Each need is: what to look for, then its package for apt, dnf and pacman.
declare -ra TO_BUILD=('cc gcc,libc6-dev gcc gcc')
declare -ra TO_DRAW=(
  'libvulkan.so.1 libvulkan1 vulkan-loader vulkan-icd-loader'
  'vulkan-driver mesa-vulkan-drivers mesa-vulkan-drivers vulkan-swrast'
)
declare -ra FOR_X11=(
  'libX11-xcb.so.1 libx11-xcb1 libX11-xcb libx11'
  'libxkbcommon-x11.so.0 libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11'
  'libXcursor.so.1 libxcursor1 libXcursor libxcursor'
  'libXi.so.6 libxi6 libXi libxi'
)
declare -ra FOR_WAYLAND=(
  'libwayland-client.so.0 libwayland-client0 libwayland-client wayland'
  'libxkbcommon.so.0 libxkbcommon0 libxkbcommon libxkbcommon'
)
declare -ra TO_TEST=(
  'software-vulkan mesa-vulkan-drivers mesa-vulkan-drivers vulkan-swrast'
  'libEGL_mesa.so.0 libegl1,libegl-mesa0,libgl1-mesa-dri mesa-libEGL,mesa-dri-drivers mesa'
  'setpriv util-linux util-linux util-linux'
  'Xvfb xvfb xorg-x11-server-Xvfb xorg-server-xvfb'
  'openbox openbox openbox openbox'
  'xdotool xdotool xdotool xdotool'
  'wmctrl wmctrl wmctrl wmctrl'
  'xprop x11-utils xprop xorg-xprop'
  'import imagemagick ImageMagick imagemagick'
  'ffmpeg ffmpeg ffmpeg-free ffmpeg'
  'hb-shape libharfbuzz-bin harfbuzz-devel harfbuzz-utils'
  'NotoSansThai-Regular.ttf fonts-noto-core google-noto-fonts-all-static noto-fonts'
  'uim-xim uim-xim,uim-byeoru uim uim'
  'dbus-daemon dbus-daemon dbus-daemon dbus'
  'setxkbmap x11-xkb-utils setxkbmap xorg-setxkbmap'
  'xclip xclip xclip xclip'
  'pyatspi python3-pyatspi,at-spi2-core python3-pyatspi,at-spi2-core python-atspi'
  'tiled tiled tiled tiled'
  'pulseaudio pulseaudio pulseaudio pulseaudio'
  'parec pulseaudio-utils pulseaudio-utils libpulse'
  'alsa-pulse libasound2-plugins alsa-plugins-pulseaudio alsa-plugins'
)
declare -ra FOR_FEATURES=(
  'pkg-config pkg-config pkgconf-pkg-config pkgconf'
  'alsa.pc libasound2-dev alsa-lib-devel alsa-lib'
  'libudev.pc libudev-dev systemd-devel systemd-libs'
)
declare -ra FOR_WINDOWS=('wine wine,wine64 - -' 'x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-posix - -')

has() {
  local -r thing=$1
  case $thing in
    *.so.*) [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$thing "* ]] ;;
    *.pc) pkg-config --exists "${thing%.pc}" 2>/dev/null ;;
    *.ttf) [[ -n $(find /usr/share/fonts -name "$thing" 2>/dev/null) ]] ;;
    vulkan-driver) compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null ;;
    software-vulkan) compgen -G '/usr/share/vulkan/icd.d/lvp*.json' >/dev/null ;;
    alsa-pulse) compgen -G '/usr/lib*/alsa-lib/*pcm_pulse.so' >/dev/null || compgen -G '/usr/lib/*/alsa-lib/*pcm_pulse.so' >/dev/null ;;
    pyatspi) /usr/bin/python3 -c 'import pyatspi' 2>/dev/null ;;
    *) command -v "$thing" >/dev/null ;;
  esac
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the given needs that are missing, and says so.
install_missing() {
  [[ $(uname -s) == Linux ]] || return 0
  local -i column=0
  if has apt-get; then column=1; elif has dnf; then column=2; elif has pacman; then column=3; fi
  local -a fields names packages=()
  local need
  for need in "$@"; do
    read -ra fields <<<"$need"
    IFS=, read -ra names <<<"${fields[column]}"
    has "${fields[0]}" || packages+=("${names[@]}")
  done
  ((${#packages[@]} > 0)) || return 0
  if ((column == 0)); then
    echo "These seem to be missing, and there is no apt, dnf or pacman to install them: ${packages[*]}" >&2
    return 0
  fi
  echo "Installing what this machine lacks: ${packages[*]}" >&2
  case $column in
    1)
      as_root apt-get update -qq
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
      ;;
    2) as_root dnf install -y "${packages[@]}" ;;
    3) as_root pacman -S --needed --noconfirm "${packages[@]}" ;;
  esac >&2
}

# Lets the programs in the given folder run under Debian 12's Wine, which lacks one library of Windows 10.
prepare_wine() {
  x86_64-w64-mingw32-gcc -shared -o "$1/bcryptprimitives.dll" tests/window/wine_random.c -ladvapi32
  export WINEPREFIX=$PWD/target/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
}

# Mesa looks for Wayland at every start, and prints an error if this is not set, as in a container.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
