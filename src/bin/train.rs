//! Teaches the engines' networks by self-play, and plays matches to see whether a change helps.

fn main() -> anyhow::Result<()> {
    tictactoe::train(std::env::args())
}
