//! Stands in for `network.rs` without the feature `net`: no match ever begins.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::Driver;
use crate::error::{AppResult, Error};
use crate::runtime::app::{Game, Init, Maker};
use crate::runtime::config::MatchRequest;
use crate::runtime::{Config, Context};

pub(super) struct Network<A: ?Sized>(Infallible, PhantomData<Box<A>>);

fn refusal() -> Error {
    Error::network("cannot play over a network: the game was built without truetick's feature `net`")
}

impl<A: Game + ?Sized> Driver<A> {
    pub(super) fn start_match(
        _: Config,
        _: MatchRequest,
        _: Maker<A>,
        _: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
        _: impl Fn() -> bool,
    ) -> Result<Self, Error> {
        Err(refusal())
    }

    pub(super) fn open_lobby(&mut self, _: MatchRequest, _: Option<Init<A>>) -> Result<(), Error> {
        Err(refusal())
    }

    pub(in crate::runtime) fn cancel_lobby(&mut self) -> Result<bool, Error> {
        Ok(false)
    }

    pub(super) fn poll_network(&mut self) -> Result<(), Error> {
        Ok(())
    }

    pub(super) fn step_network(&mut self) -> Result<bool, Error> {
        Err(refusal())
    }

    pub(super) fn leave_network(&mut self) {}

    pub(in crate::runtime) fn network_status(&self) -> Option<String> {
        None
    }
}
