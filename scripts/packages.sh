# Sourced by the other scripts: installs the system packages that they need.
# Each need is "what to look for:Debian package". What to look for is a program, a library or a check_ function.

GAME_NEEDS=(
    cc:gcc
    check_c_headers:libc6-dev
    pkg-config:pkg-config
    check_alsa_headers:libasound2-dev
    libvulkan.so.1:libvulkan1
    check_vulkan_driver:mesa-vulkan-drivers
    libX11.so.6:libx11-6
    libX11-xcb.so.1:libx11-xcb1
    libXcursor.so.1:libxcursor1
    libXi.so.6:libxi6
    libxkbcommon-x11.so.0:libxkbcommon-x11-0
)
TEST_NEEDS=(Xvfb:xvfb xdotool:xdotool xclip:xclip libEGL.so.1:libegl1 libEGL_mesa.so.0:libegl-mesa0 check_gl_driver:libgl1-mesa-dri)

check_c_headers() { echo '#include <stdio.h>' | cc -E - >/dev/null 2>&1; }
check_alsa_headers() { pkg-config --exists alsa 2>/dev/null; }
check_gl_driver() { compgen -G '/usr/lib*/*/dri/swrast_dri.so' >/dev/null || compgen -G '/usr/lib*/dri/swrast_dri.so' >/dev/null; }
check_vulkan_driver() { compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null; }

is_present() {
    case $1 in
        check_*) "$1" ;;
        lib*.so.*) PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep -F "$1" >/dev/null ;;
        *) command -v "$1" >/dev/null ;;
    esac
}

ensure_packages() {
    if ! command -v cargo >/dev/null; then
        echo "Ironroll needs Rust 1.95 or later: see https://rustup.rs" >&2
        return 1
    fi
    [ "$(uname)" = Linux ] || return 0

    local need missing=() as_root=()
    for need in "$@"; do
        is_present "${need%%:*}" || missing+=("${need#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    [ "$(id -u)" = 0 ] || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-true}" >/dev/null; then
        echo "Please install these packages (Debian's names; yours may differ) and run this again:" >&2
        printf '  %s\n' "${missing[@]}" >&2
        return 1
    fi
    echo "Installing missing system packages: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
