//! Ironroll for a double click. On Windows it opens no console, and so it cannot print: `ironroll` has the commands.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    ironroll::run_without_terminal()
}
