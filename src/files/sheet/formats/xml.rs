//! What both kinds of workbook need of XML.

use std::io::BufRead;

use quick_xml::events::BytesStart;
use quick_xml::{Reader, XmlVersion};

/// A reader that gives `<a/>` as a start and an end.
pub fn reader<R: BufRead>(content: R) -> Reader<R> {
    let mut xml = Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    xml
}

pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Explicit1_0).ok()?.into_owned())
}
