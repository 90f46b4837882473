//! `std::net`, on threads that feed the event channel. A host has a `listener` and a guest can
//! `dial`; either way the result is a `connection`.

pub mod addresses;
pub mod connection;
pub mod dial;
pub mod listener;
