//! Windows has no job control or paste event, and ends a program whose console has closed.

use std::fs::{
    OpenOptions, {self},
};
use std::io::{
    Write, {self},
};
use std::path::Path;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::queue;

use super::{Interruption, Signal};

pub struct Blocking;

impl Blocking {
    pub fn start() -> Self {
        Self
    }
}

pub fn fit_address_space() {}

pub fn catch_signals() -> io::Result<impl FnOnce() -> Option<Signal> + Send> {
    Ok(|| None)
}

pub fn catch_interruptions() -> io::Result<impl Iterator<Item = Interruption> + Send> {
    Ok(std::iter::empty())
}

pub fn stop_as_asked() -> io::Result<()> {
    Ok(())
}

pub fn wait_for_hang_up() -> Option<Signal> {
    None
}

pub fn is_dead_terminal(_: &io::Error) -> bool {
    false
}

pub fn suspend() -> io::Result<()> {
    Ok(())
}

pub fn is_in_background() -> bool {
    false
}

pub fn start_reports(_: &mut impl Write) -> io::Result<()> {
    Ok(())
}

pub fn stop_reports(_: &mut impl Write) -> io::Result<()> {
    Ok(())
}

pub fn report_clicks(out: &mut impl Write, is_on: bool) -> io::Result<()> {
    if is_on { queue!(out, EnableMouseCapture) } else { queue!(out, DisableMouseCapture) }
}

/// A user's data folder is private already.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn create_private_file(path: &Path) -> io::Result<()> {
    OpenOptions::new().append(true).create(true).open(path).map(drop)
}
