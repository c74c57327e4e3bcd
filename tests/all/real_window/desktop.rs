//! A private X server with the game on it, driven the way a person would.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

/// Ends its process when dropped, even if a test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Option<Running>,
    _server: Running,
    display: String,
    folder: TempDir,
    pub lacks_vulkan: bool,
}

/// Polls until `check` gives a value. The limit only stops a broken test from hanging.
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(58), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    const WIDTH: usize = 1280;
    const HEIGHT: usize = 720;

    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is needed: run scripts/test");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { game: None, _server: server, display: format!(":{}", number.trim()), folder, lacks_vulkan: false }
    }

    /// A program that runs on this desktop.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("IRONROLL_HOME", self.folder.path()).env("XDG_RUNTIME_DIR", self.folder.path());
        if self.lacks_vulkan {
            command.env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
        }
        command
    }

    /// Starts the game and waits until its stage is drawn.
    pub fn start(&mut self, arguments: &[&str]) {
        let game = self.command(env!("CARGO_BIN_EXE_ironroll")).args(arguments).stdout(Stdio::null()).spawn();
        self.game = Some(Running(game.unwrap()));
        eventually("the sand", || {
            let sand = self.pixels(620, 520, 1, 1);
            (sand[2] > 60 && sand[2] > sand[0]).then_some(())
        });
        // After a kill, the sand may be what the last game left on the screen.
        eventually("the window", || {
            let focus =
                self.command("xdotool").args(["search", "--name", "^Ironroll", "windowfocus", "--sync"]).status();
            focus.expect("xdotool is needed").success().then_some(())
        });
        self.wait_for_frames();
    }

    fn xdotool(&self, arguments: &[&str]) {
        assert!(self.command("xdotool").args(arguments).status().expect("xdotool is needed").success());
        self.wait_for_frames();
    }

    /// Waits for the torches to flicker a few times, by when the game has taken in any input.
    fn wait_for_frames(&self) {
        for _ in 0..4 {
            let before = self.pixels(0, 0, Self::WIDTH, Self::HEIGHT);
            eventually("a new frame", || (self.pixels(0, 0, Self::WIDTH, Self::HEIGHT) != before).then_some(()));
        }
    }

    pub fn click(&self, x: usize, y: usize) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
        self.xdotool(&["click", "1"]);
    }

    pub fn press(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    /// Presses a key after which the picture will stand still.
    pub fn press_and_go_on(&self, key: &str) {
        assert!(self.command("xdotool").args(["key", key]).status().unwrap().success());
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", text]);
    }

    /// Types, and presses the window's close button without waiting. Returns when the game has ended.
    pub fn type_and_close(&mut self, text: &str) {
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = server.get_input_focus().unwrap().reply().unwrap().focus;
        let close = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        assert!(self.command("xdotool").args(["type", text]).status().unwrap().success());
        server.send_event(false, window, EventMask::NO_EVENT, close).unwrap();
        server.flush().unwrap();
        let mut game = self.game.take().unwrap();
        assert!(eventually("the game to end", || game.0.try_wait().unwrap()).success());
    }

    /// Ends the game at once, with no chance to save.
    pub fn kill(&mut self) {
        self.game = None;
    }

    /// The contents of a file in the game's data folder, or nothing if there is none.
    pub fn saved(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    pub fn clipboard(&self) -> String {
        let output = self.command("xclip").args(["-out", "-selection", "clipboard"]).output().expect("xclip is needed");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// A rectangle of the screen, as blue, green, red and a spare byte for each pixel.
    pub fn pixels(&self, x: usize, y: usize, width: usize, height: usize) -> Vec<u8> {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let screen = &file[file.len() - Self::WIDTH * Self::HEIGHT * 4..];
        screen
            .chunks(Self::WIDTH * 4)
            .skip(y)
            .take(height)
            .map(|row| &row[x * 4..(x + width) * 4])
            .collect::<Vec<_>>()
            .concat()
    }
}
