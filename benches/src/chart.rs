//! The manual's charts, as SVG.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const COLOURS: [RGBColor; 2] = [RGBColor(0xe6, 0x9f, 0), RGBColor(0, 0x72, 0xb2)];
const FONT: (&str, u32) = ("sans-serif", 16);

type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    area.fill(&WHITE)?;
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(svg)
}

/// A pair of bars for each label: how many times faster we encode, and decode.
pub fn speed(bars: &[(&str, [f64; 2])]) -> Result<String> {
    svg((720, 80 + 38 * bars.len() as u32), |area| draw_bars(area, bars))
}

fn draw_bars(area: &Area, bars: &[(&str, [f64; 2])]) -> Result<()> {
    let longest = bars.iter().flat_map(|bar| bar.1).fold(1.0, f64::max);
    // The first pair is at height 0, and the others go down from it.
    let (top, bottom) = (0.5, 0.5 - bars.len() as f64);
    let mut chart = ChartBuilder::on(area)
        .caption("Times faster than the fastest other Rust library measured", ("sans-serif", 20))
        .margin(10)
        .margin_left(210)
        .margin_bottom(28)
        .build_cartesian_2d(0.0..longest * 1.1, bottom..top)?;
    let anchored = |at| TextStyle::from(FONT).pos(Pos::new(at, VPos::Center));
    let beside = |point, shift, text: String, anchor| {
        EmptyElement::at(point) + Text::new(text, shift, anchored(anchor))
    };

    let rows = || bars.iter().enumerate().map(|(index, bar)| (-(index as f64), bar));
    chart.draw_series(
        rows().map(|(y, bar)| beside((0.0, y), (-10, 0), bar.0.into(), HPos::Right)),
    )?;
    for (series, (name, edge)) in [("encode", 0.37), ("decode", -0.37)].into_iter().enumerate() {
        let fill = COLOURS[series].filled();
        let ends = || rows().map(|(y, bar)| (bar.1[series], y));
        chart
            .draw_series(ends().map(|(x, y)| Rectangle::new([(0.0, y), (x, y + edge)], fill)))?
            .label(name)
            .legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 12, y + 6)], fill));
        let ratio = |(x, y)| beside((x, y + edge / 2.0), (5, 0), format!("{x:.1}×"), HPos::Left);
        chart.draw_series(ends().map(ratio))?;
    }
    chart.draw_series(LineSeries::new([(1.0, top), (1.0, bottom)], BLACK))?;
    chart.draw_series([beside((1.0, bottom), (0, 12), "as fast".into(), HPos::Center)])?;
    let legend = SeriesLabelPosition::LowerRight;
    Ok(chart.configure_series_labels().position(legend).label_font(FONT).draw()?)
}

/// A curve for each name, through the shares of the extra size and of the gain of each budget.
pub fn budget(curves: &[(&str, Vec<(f64, f64)>)]) -> Result<String> {
    svg((620, 340), |area| draw_curves(area, curves))
}

fn draw_curves(area: &Area, curves: &[(&str, Vec<(f64, f64)>)]) -> Result<()> {
    let gains = || curves.iter().flat_map(|curve| &curve.1).map(|point| point.1);
    let (low, high) = (gains().fold(0.0, f64::min), gains().fold(1.0, f64::max));
    let mut chart = ChartBuilder::on(area)
        .margin(20)
        .x_label_area_size(40)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..1.0, low..high)?;
    let percent = |share: &f64| format!("{:.0}%", share * 100.0);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(FONT)
        .x_label_formatter(&percent)
        .y_label_formatter(&percent)
        .x_desc("Share of the size that inlining adds")
        .y_desc("Share of the time that inlining saves")
        .draw()?;
    for ((name, points), colour) in curves.iter().zip(COLOURS) {
        let stroke = colour.filled().stroke_width(2);
        chart
            .draw_series(LineSeries::new(points.clone(), stroke).point_size(3))?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], stroke));
    }
    let legend = SeriesLabelPosition::LowerRight;
    Ok(chart.configure_series_labels().position(legend).label_font(FONT).draw()?)
}
