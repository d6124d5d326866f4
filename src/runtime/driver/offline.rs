//! Stands in for `network.rs` without the feature `net`: no match ever begins.

use std::marker::PhantomData;

use super::Driver;
use crate::error::{AppResult, Error};
use crate::runtime::app::{AppFactory, Game, Init};
use crate::runtime::config::MatchRequest;
use crate::runtime::{Config, Context};

pub(super) type Network<A> = PhantomData<Box<A>>;

fn refusal() -> Error {
    Error::network("cannot play over a network: the game was built without truetick's feature `net`")
}

impl<A: Game + ?Sized> Driver<A> {
    pub(super) fn start_match(
        _: Config,
        _: MatchRequest,
        _: AppFactory<A>,
        _: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
        _: impl Fn() -> bool,
    ) -> Result<Self, Error> {
        Err(refusal())
    }

    pub(super) fn open_lobby(&mut self, _: MatchRequest, _: Option<Init<A>>) -> Result<(), Error> {
        Err(refusal())
    }

    #[inline]
    pub(in crate::runtime) fn is_online(&self) -> bool {
        let PhantomData = self.network;
        false
    }

    pub(in crate::runtime) fn cancel_lobby(&mut self) -> Result<bool, Error> {
        Ok(false)
    }

    pub(super) fn update_network(&mut self, _: bool) -> Result<bool, Error> {
        Ok(false)
    }

    pub(super) fn wait_for_network(&self) {}

    pub(super) fn leave_network(&mut self) {}

    pub(in crate::runtime) fn network_status(&self) -> Option<String> {
        None
    }
}
