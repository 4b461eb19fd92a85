//! Draws the loss curve and some predictions.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_9X15};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Polyline, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Alignment, Text};
use hip_examples::Array;
use hip_examples::mnist::{Dataset, SIDE};

use crate::training::Answers;

const WIDTH: usize = 900;
const HEIGHT: usize = 640;
const CHART: Rectangle = Rectangle::new(Point::new(70, 45), Size::new(800, 280));
const IMAGES_IN_A_ROW: usize = 12;
const ZOOM: usize = 2;

const INK: Rgb888 = Rgb888::new(30, 30, 30);
const GRID: Rgb888 = Rgb888::new(220, 220, 220);
const PALE_BLUE: Rgb888 = Rgb888::new(175, 203, 232);
const BLUE: Rgb888 = Rgb888::new(20, 85, 165);
const RED: Rgb888 = Rgb888::new(200, 30, 30);

/// The picture as red, green and blue planes, from 0 to 1.
pub fn draw(losses: &[f32], test: &Dataset, answers: &Answers) -> Array<f32> {
    let mut canvas = Canvas(vec![1.0; 3 * HEIGHT * WIDTH]);
    canvas.loss_curve(losses);

    let (predictions, percent) = (&answers.predictions, answers.percent_right());
    let title = format!("The first test images, with their predictions ({percent:.1}% are right)");
    canvas.row(390, &title, test, predictions, 0..test.len());
    let mistakes = (0..test.len()).filter(|&index| predictions[index] != test.label(index));
    canvas.row(515, "The first mistakes: prediction (label)", test, predictions, mistakes);
    Array { shape: vec![3, HEIGHT, WIDTH], data: canvas.0 }
}

struct Canvas(Vec<f32>);

impl Canvas {
    fn loss_curve(&mut self, losses: &[f32]) {
        const LEAST_SHOWN: f32 = 1e-4;
        let title = "Training loss of each step, and its moving average";
        self.text(title, CHART.top_left - Point::new(0, 18), Alignment::Left, INK);

        // The axis is logarithmic, and covers whole powers of ten up to 10.
        let least = losses.iter().copied().fold(1.0, f32::min).max(LEAST_SHOWN);
        let (bottom, top) = (least.log10().floor(), 1.0);
        let last_step = losses.len().max(2) - 1;
        let place = |step: usize, loss: f32| {
            let x = step as f32 / last_step as f32;
            let y = (top - loss.log10().clamp(bottom, top)) / (top - bottom);
            let Size { width, height } = CHART.size;
            CHART.top_left + Point::new((x * width as f32) as i32, (y * height as f32) as i32)
        };
        for loss in (bottom as i32..=top as i32).map(|power| 10f32.powi(power)) {
            let line = Line::new(place(0, loss), place(last_step, loss));
            self.paint(line.into_styled(PrimitiveStyle::with_stroke(GRID, 1)));
            self.text(&loss.to_string(), line.start + Point::new(-8, 4), Alignment::Right, INK);
        }
        for (step, alignment) in [(0, Alignment::Left), (last_step, Alignment::Right)] {
            let below = place(step, 0.0) + Point::new(0, 20);
            self.text(&format!("step {}", step + 1), below, alignment, INK);
        }

        let window = losses.len() / 25;
        for (window, colour, width) in [(0, PALE_BLUE, 1), (window, BLUE, 2)] {
            let average = |step: usize| {
                let recent = &losses[step.saturating_sub(window.min(step / 4))..=step];
                place(step, recent.iter().sum::<f32>() / recent.len() as f32)
            };
            let points: Vec<_> = (0..losses.len()).map(average).collect();
            // A thick `Polyline` grows spikes where it turns sharply, so it is drawn thin, repeatedly.
            for offset in 0..width {
                let line = Polyline::new(&points).translate(Point::new(0, offset));
                self.paint(line.into_styled(PrimitiveStyle::with_stroke(colour, 1)));
            }
        }
    }

    fn row(
        &mut self,
        top: i32,
        title: &str,
        test: &Dataset,
        predictions: &[u32],
        indices: impl Iterator<Item = usize>,
    ) {
        const SIZE: i32 = (SIDE * ZOOM) as i32;
        let left = CHART.top_left.x;
        self.text(title, Point::new(left, top), Alignment::Left, INK);
        let pitch = (CHART.size.width as i32 - SIZE) / (IMAGES_IN_A_ROW as i32 - 1);
        for (column, index) in (0..).zip(indices.take(IMAGES_IN_A_ROW)) {
            let corner = Point::new(left + column * pitch, top + 14);
            let levels = test.image(index).chunks(SIDE);
            let levels =
                levels.flat_map(|row| [row; ZOOM]).flatten().flat_map(|&level| [level; ZOOM]);
            let area = Rectangle::new(corner, Size::new_equal(SIZE as u32));
            let Ok(()) =
                self.fill_contiguous(&area, levels.map(|level| Rgb888::new(level, level, level)));

            let (caption, colour) = match (predictions[index], test.label(index)) {
                (prediction, label) if prediction == label => (prediction.to_string(), INK),
                (prediction, label) => (format!("{prediction} ({label})"), RED),
            };
            self.text(
                &caption,
                corner + Point::new(SIZE / 2, SIZE + 17),
                Alignment::Center,
                colour,
            );
        }
    }

    fn text(&mut self, text: &str, at: Point, alignment: Alignment, colour: Rgb888) {
        self.paint(Text::with_alignment(
            text,
            at,
            MonoTextStyle::new(&FONT_9X15, colour),
            alignment,
        ));
    }

    fn paint(&mut self, shape: impl Drawable<Color = Rgb888>) {
        let Ok(_) = shape.draw(self);
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(at, colour) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            for (plane, level) in [colour.r(), colour.g(), colour.b()].into_iter().enumerate() {
                let index = (plane * HEIGHT + at.y as usize) * WIDTH + at.x as usize;
                self.0[index] = f32::from(level) / 255.0;
            }
        }
        Ok(())
    }
}
