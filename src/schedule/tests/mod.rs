//! The rules against models, on each kind of store.

mod calendar;
mod counts;
mod definition;
mod edits;
mod entries;
mod series;
mod world;
