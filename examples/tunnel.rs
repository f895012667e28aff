//! The smallest tunnel: reads the PCX or other picture that you name, and writes `tunnel.png`.
#![forbid(unsafe_code)]

use texel13::{Auto, Frame, Offset, Polar, Remap, files};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let art = files::load(std::env::args_os().nth(1).ok_or("name a picture")?)?.for_tunnel();
    let mut tunnel = Remap::new(&Auto::new(), &Polar::tunnel(320, 200)?.table(), &art);
    let mut frame = Frame::new(320, 200)?;
    tunnel.draw(&mut frame, Offset::new(0, 0))?;
    Ok(files::save("tunnel.png", &frame, art.palette())?)
}
