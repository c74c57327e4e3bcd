//! Files and links that come to the page, through `web/arrivals.js`. A file that is saved is a download.

use bevy_egui::EguiClipboard;
use wasm_bindgen::prelude::*;

use super::{ChooseFile, EXTENSIONS, WORK_FILE};
use crate::files::share;
use crate::game::activity::Activity;
use crate::game::notices::Notices;
use crate::game::panels::dialog::{Answer, Question};
use crate::game::panels::prelude::*;
use crate::game::storage::FileRequest;

#[wasm_bindgen(raw_module = "./arrivals.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file(extensions: &str);
    #[wasm_bindgen(js_name = pickFolder)]
    fn pick_folder();
    #[wasm_bindgen(js_name = readClipboard)]
    fn ask_for_clipboard();
    /// Its kind, and then its path or its text.
    #[wasm_bindgen(js_name = nextArrival)]
    fn next_arrival() -> Option<Vec<String>>;
}

/// The browser may have to ask first, so the text arrives later.
pub fn read_clipboard(_: Option<&mut EguiClipboard>) -> Option<FileRequest> {
    ask_for_clipboard();
    None
}

pub fn show(
    ui: Res<WindowUi>,
    mut requests: ResMut<Messages<ChooseFile>>,
    mut files: MessageWriter<FileRequest>,
    (mut notices, mut activity): (ResMut<Notices>, ResMut<Activity>),
    mut export: Local<Option<(String, ChooseFile)>>,
) {
    if let Some([kind, text]) = next_arrival().and_then(|arrival| <[String; 2]>::try_from(arrival).ok()) {
        activity.note();
        match kind.as_str() {
            "file" => _ = files.write(FileRequest::Open(text.into())),
            "text" => _ = files.write(FileRequest::Paste(text)),
            _ => notices.problem(text),
        }
    }
    for purpose in requests.drain() {
        match &purpose {
            ChooseFile::Open => pick_file(EXTENSIONS),
            ChooseFile::OpenRulebook => pick_file("toml"),
            ChooseFile::OpenWork => pick_file(share::EXTENSION),
            ChooseFile::OpenProject => pick_folder(),
            ChooseFile::SaveWork => _ = files.write(purpose.request(WORK_FILE.into())),
            ChooseFile::Save { name, .. } => {
                let path = name.into();
                files.write(purpose.request(path));
            }
            ChooseFile::Export { name, .. } => *export = Some((name.clone(), purpose)),
        }
    }
    if let Some((name, purpose)) = export.take() {
        let question = Question { title: "Export", text: "Download it as:", usual: "Excel workbook", other: "CSV" };
        match question.ask(&ui) {
            None => *export = Some((name, purpose)),
            Some(Answer::Usual) => _ = files.write(purpose.request(format!("{name}.xlsx").into())),
            Some(Answer::Other) => _ = files.write(purpose.request(format!("{name}.csv").into())),
            Some(Answer::Closed) => {}
        }
    }
}
