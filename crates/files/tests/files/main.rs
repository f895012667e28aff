//! Loading, converting and saving, through the public calls.

mod bad_input;
mod colours;
mod loading;
mod other_readers;
mod recording;
mod resizing;
mod saving;
mod shared_palette;
mod support;
