//! A small Wolfenstein view: floor and ceiling, walls over them, and then props from far to near.

mod level;
mod pose;

use texel13_core::{
    Backend, Camera, Column, Frame, Grid, Lens, LightTable, Mapper, Rect, Result, Style, Walls,
};

use crate::animation::Painter;
use crate::{Options, art};
use level::Prop;
pub use pose::{Pose, Step};

/// The cells at which darkness is complete.
const FAR: f64 = 10.0;
/// Floor and ceiling are drawn where walls leave them bare, to the nearest block of this many
/// pixels across and down.
const BLOCK: (usize, usize) = (64, 16);

pub struct Dungeon {
    grid: Grid,
    walls: Walls,
    floor: Mapper,
    ceiling: Mapper,
    prop_pictures: Walls,
    props: Vec<Prop>,
    light: LightTable,
    /// See [`Options::wall_textures`].
    bands: Option<usize>,
    pose: Option<Pose>,
    columns: Vec<Column>,
    prop_columns: Vec<Column>,
    /// For each block across the frame, the rows that walls cover in all of its columns.
    covered: Vec<(i32, i32)>,
}

impl Dungeon {
    pub fn new(backend: &dyn Backend, options: &Options) -> Result<Self> {
        let (width, mut grid) = (options.size.0, level::grid());
        let bands = options.wall_textures.map(usize::from).filter(|_| options.picture.is_none());
        let (textures, props) = match &options.picture {
            None => (art::walls(bands.unwrap_or(0).max(art::WALL_KINDS)), level::props().collect()),
            Some((texture, _)) => {
                grid.cells_mut().iter_mut().for_each(|cell| *cell = u8::from(*cell > 0));
                (vec![texture.clone()], Vec::new())
            }
        };
        Ok(Self {
            grid,
            walls: Walls::new(backend, &textures),
            floor: Mapper::new(backend, &options.texture_or(art::flagstones)),
            ceiling: Mapper::new(backend, &options.texture_or(art::rafters)),
            prop_pictures: Walls::new(backend, &art::props()),
            props,
            light: options.light()?,
            bands,
            pose: None,
            columns: vec![Column::default(); width],
            prop_columns: Vec::with_capacity(width),
            covered: Vec::with_capacity(width.div_ceil(BLOCK.0)),
        })
    }

    fn cast(&mut self, camera: &Camera) -> Result<()> {
        self.grid.cast(camera, &self.walls, &mut self.columns)?;
        if let Some(bands) = self.bands {
            let width = self.columns.len();
            self.columns
                .iter_mut()
                .zip(0..)
                .for_each(|(column, x)| column.texture = x * bands / width);
        }
        self.covered.clear();
        self.covered.extend(self.columns.chunks(BLOCK.0).map(|block| {
            block.iter().fold((i32::MIN, i32::MAX), |(top, end), column| {
                (top.max(column.top), end.min(column.top.saturating_add_unsigned(column.height)))
            })
        }));
        Ok(())
    }

    fn paint_planes(&self, frame: &mut Frame, camera: &Camera) -> Result<()> {
        let texels = |mapper: &Mapper| (mapper.texture().width(), mapper.texture().height());
        let planes = [
            (&self.ceiling, camera.ceiling(texels(&self.ceiling))),
            (&self.floor, camera.floor(texels(&self.floor))),
        ];
        let (style, horizon) = (Style::new().fog(&self.light, FAR), camera.lens.centre.1);
        for top in (0..frame.height() as i32).step_by(BLOCK.1) {
            let end = top + BLOCK.1 as i32;
            let bare = |rows: &(i32, i32)| top < rows.0 || end > rows.1;
            let in_view = [f64::from(top) < horizon, f64::from(end) > horizon];
            let mut left = 0;
            for run in self.covered.chunk_by(|a, b| bare(a) == bare(b)) {
                let clip = Rect::new(left, top, (run.len() * BLOCK.0) as u32, BLOCK.1 as u32);
                left += clip.width as i32;
                for ((mapper, plane), in_view) in planes.iter().zip(in_view) {
                    if in_view && bare(&run[0]) {
                        mapper.draw(frame.styled(style.clip(clip)), plane)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn paint_props(&mut self, frame: &mut Frame, camera: &Camera) -> Result<()> {
        let ahead = camera.forward();
        let depth = |prop: &Prop| prop.position.0 * ahead.0 + prop.position.1 * ahead.1;
        // Ties go by position, so that the order owes nothing to earlier frames.
        let key = |prop: &Prop| (-depth(prop), prop.position);
        self.props
            .sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).expect("the camera is finite"));
        let style = Style::new().fog(&self.light, FAR).transparent(art::CLEAR);
        let (pictures, columns) = (&self.prop_pictures, &mut self.prop_columns);
        for prop in &self.props {
            let left = camera.billboard(
                pictures,
                prop.picture,
                prop.position,
                0.7,
                &self.columns,
                columns,
            )?;
            pictures.draw(frame.styled(style), left, columns)?;
        }
        Ok(())
    }
}

impl Painter for Dungeon {
    fn paint(&mut self, frame: &mut Frame, k: u64) -> Result<()> {
        let Pose { position, angle, tilt } = self.pose.unwrap_or_else(|| Pose::on_tour(k));
        let camera = Camera { position, angle, lens: lens(frame.width(), frame.height(), tilt)? };
        self.cast(&camera)?;
        self.paint_planes(frame, &camera)?;
        self.walls.draw(frame.styled(Style::new().fog(&self.light, FAR)), 0, &self.columns)?;
        self.paint_props(frame, &camera)
    }

    fn period(&self) -> Option<u64> {
        Some(pose::TOUR_PERIOD)
    }

    fn set_pose(&mut self, pose: Pose) {
        self.pose = Some(pose);
    }
}

fn lens(width: usize, height: usize, tilt: f64) -> Result<Lens> {
    let lens = Lens::new(width, height, 66.0)?;
    // A horizon between two rows leaves every row either floor or ceiling.
    let horizon = (height as f64 * (0.5 + tilt)).floor();
    Ok(Lens { centre: (lens.centre.0, horizon), near: 0.2, ..lens })
}
