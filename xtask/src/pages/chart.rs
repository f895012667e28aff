//! The three kinds of chart. They are drawn on white, which reads on GitHub's dark theme too.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde_json::{Value, json};
use texel13_timing::text::duration;
use texel13_timing::{Entry, Role};

use super::distinct;
use crate::results::slug;
use crate::workspace::replace_file;

const WIDTH: u32 = 680;
/// The room for rows' names.
const NAMES: u32 = 170;
const ROW: u32 = 22;
const FONT: (&str, u32) = ("sans-serif", 18);
const GRID: RGBColor = RGBColor(225, 225, 225);
/// The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [u32; 10] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xe69f00, 0xcc79a7, 0x56b4e9, 0x000000, 0x999999, 0x882255,
    0x999933,
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// A series' name, and a point of it.
pub type Point<'a, X> = (&'a str, X, f64);

pub struct Chart {
    title: String,
    svg: String,
}

/// How a chart of [`Chart::lines`] labels its axes. The values' axis is logarithmic.
pub struct Axes<'a> {
    pub across: &'a str,
    /// Places on the horizontal axis, and their labels.
    pub ticks: Vec<(f64, String)>,
    /// Places to mark with an upright line.
    pub marks: Vec<(f64, String)>,
    pub up: &'a dyn Fn(f64) -> String,
}

impl Chart {
    /// Writes the file, and returns what a template needs to show it.
    pub fn save(self, folder: &Path) -> Result<Value> {
        let path = format!("charts/{}.svg", slug(&self.title));
        replace_file(&folder.join(&path), self.svg)?;
        Ok(json!({"title": self.title, "path": path}))
    }

    /// Each entry's time, with its confidence interval.
    pub fn bars(title: String, entries: &[&Entry]) -> Result<Self> {
        let longest = entries.iter().map(|entry| entry.ns.high).fold(0.0, f64::max);
        let kinds =
            [(Role::Backend, "texel13"), (Role::Peer, "peer"), (Role::Floor, "memory floor")];
        let kinds: Vec<_> =
            kinds.iter().filter(|it| entries.iter().any(|e| e.role == it.0)).collect();
        let names: Vec<_> = kinds.iter().map(|kind| kind.1).collect();
        Self::framed(title, &names, ROW * entries.len() as u32 + 10, |area| {
            let mut chart = ChartBuilder::on(area)
                .margin_left(NAMES)
                .margin_right(80)
                .margin_bottom(10)
                .build_cartesian_2d(0.0..longest, entries.len() as f64..0.0)?;
            for (row, entry) in entries.iter().enumerate() {
                let (y, ns) = (row as f64 + 0.5, entry.ns);
                let fill = colour(kinds.iter().position(|kind| kind.0 == entry.role).unwrap_or(0));
                chart.draw_series([Rectangle::new(
                    [(0.0, y - 0.4), (ns.median, y + 0.4)],
                    fill.filled(),
                )])?;
                chart.draw_series(LineSeries::new([(ns.low, y), (ns.high, y)], BLACK))?;
                let plot = chart.plotting_area();
                plot.draw(
                    &(EmptyElement::at((0.0, y)) + words(&entry.label, (-6, 0), HPos::Right)),
                )?;
                plot.draw(
                    &(EmptyElement::at((ns.high, y))
                        + words(&duration(ns.median), (6, 0), HPos::Left)),
                )?;
            }
            Ok(())
        })
    }

    /// Ratios on a logarithmic axis, in named rows.
    pub fn dots(title: String, points: &[Point<&str>]) -> Result<Option<Self>> {
        let series = distinct(points.iter().map(|point| point.0));
        let rows = distinct(points.iter().map(|point| point.1));
        let Some(values) = span(points.iter().flat_map(|point| [point.2.log2(), 0.0])) else {
            return Ok(None);
        };
        let chart = Self::framed(title, &series, ROW * rows.len() as u32 + 30, |area| {
            let bottom = rows.len() as f64;
            let mut chart = ChartBuilder::on(area)
                .margin_left(NAMES)
                .margin_right(20)
                .margin_bottom(30)
                .build_cartesian_2d(values.clone(), bottom..0.0)?;
            for (row, name) in rows.iter().enumerate() {
                let [left, right] = [values.start, values.end].map(|x| (x, row as f64 + 0.5));
                chart.draw_series(LineSeries::new([left, right], GRID))?;
                chart
                    .plotting_area()
                    .draw(&(EmptyElement::at(left) + words(name, (-6, 0), HPos::Right)))?;
            }
            for tick in round_values(&values) {
                let (x, ink) = (tick.log2(), if tick == 1.0 { BLACK } else { GRID });
                chart.draw_series(LineSeries::new([(x, 0.0), (x, bottom)], ink))?;
                let label = words(&format!("{tick}×"), (0, 14), HPos::Center);
                chart.plotting_area().draw(&(EmptyElement::at((x, bottom)) + label))?;
            }
            chart.draw_series(points.iter().map(|&(name, row, value)| {
                let (number, row) = (place(&series, name), place(&rows, row));
                // Staggered, so that a tie hides no dot.
                let y = row as f64 + 0.3 + 0.4 * (number as f64 + 0.5) / series.len() as f64;
                Circle::new((value.log2(), y), 4, colour(number).filled())
            }))?;
            Ok(())
        });
        chart.map(Some)
    }

    /// A line for each series. There is none if all points are at one place.
    pub fn lines(title: String, points: &[Point<f64>], axes: &Axes) -> Result<Option<Self>> {
        let series = distinct(points.iter().map(|point| point.0));
        let across = span(points.iter().map(|point| point.1));
        let up = span(points.iter().map(|point| point.2.log2()));
        let varies = points.iter().any(|point| point.1 != points[0].1);
        let Some((across, up)) = across.zip(up).filter(|_| varies) else { return Ok(None) };
        let chart = Self::framed(title, &series, 360, |area| {
            let mut chart = ChartBuilder::on(area)
                .margin_left(80)
                .margin_right(30)
                .margin_bottom(55)
                .build_cartesian_2d(across.clone(), up.clone())?;
            let plot = chart.plotting_area();
            for tick in round_values(&up) {
                let [left, right] = [across.start, across.end].map(|x| (x, tick.log2()));
                plot.draw(&PathElement::new([left, right], GRID))?;
                plot.draw(
                    &(EmptyElement::at(left) + words(&(axes.up)(tick), (-6, 0), HPos::Right)),
                )?;
            }
            for (x, label) in &axes.ticks {
                plot.draw(&PathElement::new([(*x, up.start), (*x, up.end)], GRID))?;
                plot.draw(
                    &(EmptyElement::at((*x, up.start)) + words(label, (0, 14), HPos::Center)),
                )?;
            }
            for (x, label) in axes.marks.iter().filter(|mark| across.contains(&mark.0)) {
                plot.draw(&PathElement::new([(*x, up.start), (*x, up.end)], BLACK))?;
                plot.draw(&(EmptyElement::at((*x, up.end)) + words(label, (-4, 8), HPos::Right)))?;
            }
            let middle = (across.start.midpoint(across.end), up.start);
            plot.draw(&(EmptyElement::at(middle) + words(axes.across, (0, 38), HPos::Center)))?;
            for (number, &name) in series.iter().enumerate() {
                let line = points.iter().filter(|it| it.0 == name).map(|it| (it.1, it.2.log2()));
                let style = colour(number).filled().stroke_width(2);
                chart.draw_series(LineSeries::new(line, style).point_size(3))?;
            }
            Ok(())
        });
        chart.map(Some)
    }

    /// Puts a title and a legend above a plot of this height.
    fn framed(
        title: String,
        series: &[&str],
        height: u32,
        plot: impl FnOnce(&Area) -> Result<()>,
    ) -> Result<Self> {
        let (mut svg, head) = (String::new(), 46 + ROW * series.len().div_ceil(4) as u32);
        let root = SVGBackend::with_string(&mut svg, (WIDTH, head + height)).into_drawing_area();
        root.fill(&WHITE)?;
        root.draw_text(
            &title,
            &("sans-serif", 21, FontStyle::Bold).into_text_style(&root),
            (10, 10),
        )?;
        for (name, number) in series.iter().zip(0..) {
            let (x, y) = (16 + number % 4 * 165, 46 + number / 4 * ROW as i32);
            root.draw(&Circle::new((x, y), 5, colour(number as usize).filled()))?;
            root.draw(&words(name, (x + 10, y), HPos::Left))?;
        }
        plot(&root.split_vertically(head).1)?;
        root.present()?;
        drop(root);
        Ok(Self { title, svg })
    }
}

fn words(text: &str, at: (i32, i32), anchor: HPos) -> Text<'static, (i32, i32), String> {
    Text::new(text.to_owned(), at, TextStyle::from(FONT).pos(Pos::new(anchor, VPos::Center)))
}

fn colour(series: usize) -> RGBColor {
    let [_, red, green, blue] = COLOURS[series % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

fn place(names: &[&str], name: &str) -> usize {
    names.iter().position(|&it| it == name).expect("the names come from the points")
}

/// The range of some values, with a margin.
fn span(values: impl Iterator<Item = f64> + Clone) -> Option<Range<f64>> {
    let values = values.filter(|value| value.is_finite());
    let (low, high) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
    let margin = 0.05 * (high - low).max(2.0);
    Some(low - margin..high + margin)
}

/// Round numbers whose binary logarithms are in `range`: fewer to a decade if there are many.
fn round_values(range: &Range<f64>) -> Vec<f64> {
    let steps: &[f64] = match range.end - range.start {
        ..2.0 => &[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0],
        ..10.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let scaled =
        |step: f64, power: i32| step * 10f64.powi(power.max(0)) / 10f64.powi(-power.min(0));
    let all = (-4..12).flat_map(|power| steps.iter().map(move |&step| scaled(step, power)));
    all.filter(|value| range.contains(&value.log2())).collect()
}
