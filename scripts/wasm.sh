# Sourced by the other scripts: puts a Rust that can build for the browser on the path. Tools go in target/tools.

WASM=wasm32-unknown-unknown
TOOLS=${CARGO_TARGET_DIR:-$PWD/target}/tools
export PATH=$TOOLS/bin:$PATH

# from_conda NAME PACKAGE...: installs them together once, and puts them on the path.
from_conda() {
    local place=$TOOLS/$1
    shift
    [ -d "$place/bin" ] || micromamba create --yes --quiet --prefix "$place" --channel conda-forge "$@" >&2
    export PATH=$place/bin:$PATH
}

ensure_wasm_target() {
    if [ -d "$(rustc --print target-libdir --target $WASM)" ]; then
        return
    elif command -v micromamba >/dev/null; then
        # This works where rustup cannot reach its downloads. conda-forge has no such library for Rust 1.95.
        from_conda conda rust=1.96.0 rust-std-$WASM=1.96.0
    else
        rustup target add $WASM
    fi
}
