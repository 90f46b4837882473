//! Fits an engine's weights to self-play, and prints them.

fn main() -> anyhow::Result<()> {
    tictactoe::train(&std::env::args().nth(1).unwrap_or_default())
}
