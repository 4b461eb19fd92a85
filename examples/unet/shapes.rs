//! Noisy pictures of discs and squares, and which of their pixels show a disc.

use fastrand::Rng;

/// Adds one picture of `side` by `side` pixels to `pixels`, and its answer to `answers`.
pub fn draw(random: &mut Rng, side: usize, pixels: &mut Vec<f32>, answers: &mut Vec<f32>) {
    let mut canvas = vec![(0.15, false); side * side];
    let first_is_disc = random.bool();
    for is_disc in [first_is_disc, !first_is_disc] {
        // Both kinds have the same sizes and greys, so only the outline tells them apart.
        let (radius, grey) = (random.f32() * 3.0 + 3.5, random.f32() * 0.35 + 0.5);
        let [row, column] =
            [(); 2].map(|()| radius + random.f32() * (side as f32 - 1.0 - 2.0 * radius));
        for (at, pixel) in canvas.iter_mut().enumerate() {
            let (down, across) = ((at / side) as f32 - row, (at % side) as f32 - column);
            let distance =
                if is_disc { down.hypot(across) } else { 1.1 * down.abs().max(across.abs()) };
            if distance < radius {
                *pixel = (grey, is_disc);
            }
        }
    }
    pixels.extend(canvas.iter().map(|(grey, _)| grey + (random.f32() - 0.5) * 0.3));
    answers.extend(canvas.iter().map(|&(_, is_disc)| f32::from(is_disc)));
}
