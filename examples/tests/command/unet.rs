//! The U-Net, trained for a few steps.

use crate::support::Folder;

#[test]
fn the_network_learns_from_its_pictures_and_draws_its_answers() {
    let folder = Folder::new("unet --device sim:gfx906 --size 16");
    let printed = folder.run("--steps 12").assert_succeeded().stdout;
    let losses = printed.lines().filter_map(|line| line.split_once("loss ")?.1.parse().ok());
    let losses: Vec<f64> = losses.collect();
    // A fifth of the pixels are discs, so the best answer that ignores the picture loses about 0.5.
    assert!(matches!(losses[..], [first, last] if first > 0.6 && last < 0.42), "{printed}");
    let sheet = image::load_from_memory(&folder.read("unet.png")).unwrap();
    assert_eq!([sheet.width(), sheet.height()], [8 * 64, 3 * 64]);

    folder.run("--output missing/unet.png").assert_refused(&["cannot write"]);
}
