//! A network that reads all the terms of a line, and predicts each gap and each form.
//!
//! A term is the sum of the vectors of its [cues](cues). Two bidirectional LSTM layers read these. One small head then
//! gives the gap before each term, and another its form. Both heads can also see the decoder's earlier choices.

mod cues;
mod learn;
mod loss;
mod lstm;
mod math;
mod network;
mod optimizer;
mod predict;
mod sample;

pub use cues::{History, Lexicon, TermCues};
pub use learn::{learn, showings};
pub use network::Network;
pub use predict::{FormShares, Predictor};
pub use sample::{Material, thinning};
