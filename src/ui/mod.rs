//! The page, which draws a session and sends it actions: a file per view, and shared widgets.

mod app;
mod dialogs;
mod events;
mod exports;
mod files;
mod hooks;
mod host;
mod root;
mod route;
mod runtime;
mod shell;
mod state;
mod storage;
mod views;
mod widgets;

pub use root::mount;
