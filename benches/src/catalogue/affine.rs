//! Everything that a `Mapper` draws.

use std::f64::consts::FRAC_PI_6;

use anyhow::Result;
use texel13::seam::clone_box;
use texel13::{Affine, Backend, Ground, Kernel, Lens, Mapper, Mapping, Polygon, Shape, Sprite};
use texel13::{Vertex, Vertex3};
use texel13_timing::{Effort, Size};

use super::input::Look;
use super::stretch::squares;
use super::{FULL_HD, Input, Source, VGA, Workload};
use crate::Draw;

/// The texel at the middle of the frame. The peers centre on 128.3 and round, where we floor.
const MIDDLE: f64 = 128.8;

/// Angles and zooms.
const POSES: [(f64, f64); 4] = [(7.0, 0.6), (61.0, 1.1), (140.0, 2.3), (283.0, 5.0)];

pub(super) fn workloads() -> Vec<Workload> {
    let turned = |name, about, zoom, look| mapped(name, about, look, rotozoom(30.0, zoom));
    let textured = |size @ Size(width, height)| {
        let about = format!("A {width}×{height} texture turned by 30°, at 1:1");
        mapped(&format!("affine-from-{size}"), &about, Look::Plain, rotozoom(30.0, 1.0))
            .reading(Source::Texture(size))
    };
    let small = |name, about, prepare: fn(&Input, &dyn Backend) -> Result<Draw>| {
        Workload::new(name, about, Kernel::Affine, prepare)
            .reading(Source::Texture(Size(32, 32)))
            .at(Effort::Quick, &[VGA])
    };
    let mut workloads = vec![
        turned("affine-magnify", "Turned by 30°, 4× larger", 4.0, Look::Plain),
        turned("affine", "Turned by 30°, at 1:1", 1.0, Look::Plain)
            .also_at_odd_sizes()
            .on_every_thread_count(),
        turned("affine-minify", "Turned by 30°, 2× smaller", 0.5, Look::Plain),
        textured(Size(100, 75)),
        textured(Size(64, 64)).at(Effort::Long, &[VGA, FULL_HD]),
        textured(VGA).at(Effort::Long, &[VGA, FULL_HD]),
        Workload { counted_at: None, ..textured(Size(2048, 2048)) }
            .at(Effort::Long, &[VGA, FULL_HD]),
        turned("affine-unaligned", "Turned, at an odd address and stride", 1.0, Look::Plain)
            .unaligned("affine"),
        Workload::new(
            "affine-moving",
            "A new angle and zoom in every frame",
            Kernel::Affine,
            moving,
        )
        .at(Effort::Long, &[VGA, FULL_HD])
        .of_frames(POSES.len()),
        Workload::new(
            "affine-video",
            "Turned, a new texture in every frame",
            Kernel::Affine,
            video,
        )
        .beside("affine")
        .at(Effort::Long, &[VGA, FULL_HD]),
        turned("affine-setup", "Laying out a 256×256 texture", 1.0, Look::Plain)
            .at(Effort::Quick, &[VGA])
            .set_up(),
        turned("affine-transparent", "Turned, with holes", 1.0, Look::Transparent).beside("affine"),
        turned("affine-light", "Turned, at one light level", 1.0, Look::Lit).beside("affine"),
        mapped("ground", "A ground plane in perspective", Look::Plain, ground).also_at_odd_sizes(),
        mapped("ground-fog", "The ground, darker with distance", Look::Fog(5.0), ground)
            .beside("ground"),
        mapped("polygon", "A slanted quad in perspective", Look::Plain, quad),
        mapped("polygon-fog", "The quad, darker with distance", Look::Fog(5.0), quad)
            .beside("polygon"),
        small("sprites-turned", "Turned 32×32 sprites, with the texture's set-up", sprites),
        small("triangles", "50-pixel triangles, with the texture's set-up", triangles),
    ];
    for degrees in [0.0, 10.0, 45.0, 90.0, 200.0] {
        for zoom in [0.125, 0.35, 0.7, 1.5, 32.0] {
            let name = format!("sweep-{degrees}deg-{zoom}x");
            let about = format!("Turned by {degrees}°, at zoom {zoom}");
            let workload = mapped(&name, &about, Look::Plain, rotozoom(degrees, zoom));
            workloads.push(workload.at(Effort::Long, &[Size(640, 400)]));
        }
    }
    workloads
}

fn mapped<S: Shape + 'static>(
    name: &str,
    about: &str,
    look: Look,
    shape: impl Fn(Size) -> texel13::Result<S> + Send + Sync + 'static,
) -> Workload {
    Workload::new(name, about, Kernel::Affine, move |input, backend| {
        let (mapper, shape) = (Mapper::new(backend, &input.texture_for(look)?), shape(input.size)?);
        Ok(input.styled(look, move |target, _| mapper.draw(target, &shape)))
    })
}

fn rotozoom(degrees: f64, zoom: f64) -> impl Fn(Size) -> texel13::Result<Affine> {
    move |Size(width, height)| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let [x, y] = [width, height].map(|side| side as f64 / 2.0 / zoom);
        let corner = (MIDDLE - x * cos + y * sin, MIDDLE - x * sin - y * cos);
        Affine::rotozoom(degrees, zoom)?.pinned((0, 0), corner)
    }
}

/// Four times as distant at the top as at the bottom, and turned by 30°.
fn ground(Size(width, height): Size) -> texel13::Result<Ground> {
    let ((sin, cos), width, height) = (FRAC_PI_6.sin_cos(), width as f64, height as f64);
    let centre = (width / 2.0 + 0.5, 0.5 - height / 3.0);
    Ok(Ground {
        lens: Lens { centre, focal: (height / 200.0, height / 0.75), near: 0.01 },
        drop: 1.0,
        origin: (MIDDLE, MIDDLE),
        forward: (-200.0 * sin, 200.0 * cos),
        right: (cos, sin),
    })
}

/// Fills the frame, and recedes along both of its axes.
fn quad(Size(width, height): Size) -> texel13::Result<Polygon> {
    let tall = height as f64 / width as f64;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y): (f64, f64)| {
        let z = 1.0 / (0.6 - 0.25 * x + 0.1 * y);
        Vertex3::new([x * z, y * z * tall, z], 96.0 * x * z, 96.0 * y * z * tall)
    });
    Polygon::projected(&corners, &Lens::new(width, height, 90.0)?, Mapping::Perspective)
}

/// Each call draws the same four poses, so that fast and slow backends do the same work.
fn moving(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let mapper = Mapper::new(backend, &input.texture);
    Ok(Box::new(move |canvas| {
        for (degrees, zoom) in POSES {
            let shape = rotozoom(degrees, zoom)(canvas.size)?;
            mapper.draw(&mut canvas.frame()?, &shape)?;
        }
        Ok(())
    }))
}

fn video(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let (textures, backend) = (input.two_textures()?, clone_box(backend));
    let shape = rotozoom(30.0, 1.0)(input.size)?;
    Ok(input.styled(Look::Plain, move |target, tick| {
        Mapper::new(&backend, &textures[tick as usize % 2]).draw(target, &shape)
    }))
}

fn sprites(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let (texture, backend) = (input.texture.clone(), clone_box(backend));
    Ok(Box::new(move |canvas| {
        let mapper = Mapper::new(&backend, &texture);
        let (corners, mut frame) = (squares(canvas.size, 32), canvas.frame()?);
        for (x, y) in corners {
            let (centre, degrees) = ((f64::from(x + 16), f64::from(y + 16)), f64::from(x + 3 * y));
            mapper.draw(&mut frame, &Sprite::centred(&texture, centre, degrees, 1.0)?)?;
        }
        Ok(())
    }))
}

fn triangles(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let (texture, backend) = (input.texture.clone(), clone_box(backend));
    Ok(Box::new(move |canvas| {
        let mapper = Mapper::new(&backend, &texture);
        let (corners, mut frame) = (squares(canvas.size, 10), canvas.frame()?);
        for (x, y) in corners {
            let [a, b, c, d] = [(0, 0), (10, 0), (10, 10), (0, 10)].map(|(right, down)| {
                let (x, y) = (f64::from(x + right), f64::from(y + down));
                Vertex::new(x, y, 0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y)
            });
            mapper.draw(&mut frame, &Polygon::flat(&[a, b, c])?)?;
            mapper.draw(&mut frame, &Polygon::flat(&[a, c, d])?)?;
        }
        Ok(())
    }))
}
