//! From what the flags ask for to a session, with any saved match opened and any port taken.

use anyhow::Result;

use super::complain;
use super::flags::{Options, Start, seed_or_random};
use crate::game::{Game, Mark, Name};
use crate::link::{GUEST, HOST, Link};
use crate::play::{Controller, Player, Seats};
use crate::session::{Session, new_key};
use crate::store::journal::Role;
use crate::store::{Access, Kind, Saved, Store};

/// Also returns the sides whose names are still to be asked for.
pub fn session(start: Start, options: Options, at_terminal: bool) -> Result<(Session, Vec<Mark>)> {
    let continues = matches!(start, Start::Continue | Start::Host { game: None, .. });
    let writes = (at_terminal || continues) && !options.no_save;
    let mut store = Store::new(Access { reads_past: at_terminal, writes });
    let blank = |game: Game| Controller::new(game, Seats::default(), seed_or_random(None));
    let unless_named = |name: &Option<Name>, mark| Vec::from_iter(name.is_none().then_some(mark));

    let (mut session, unnamed) = match start {
        Start::Match { controller, unnamed } => (Session::new(controller), unnamed),
        Start::Continue => {
            let (controller, saved) = latest(&mut store, Kind::Local)?;
            (joined(controller, None, Some(saved)), Vec::new())
        }
        Start::Host { name, listen, code, game: Some(game) } => {
            let (unnamed, controller) =
                (unless_named(&name, HOST), linked(blank(game), HOST, name));
            let link = Link::host(new_key(), listen, code, &controller)?;
            (joined(controller, Some(link), None), unnamed)
        }
        Start::Host { name, mut listen, mut code, game: None } => {
            let (controller, mut saved) = latest(&mut store, Kind::Hosted)?;
            if let Role::Host { listen: its_address, code: its_code } = saved.journal.role {
                (listen, code) = (listen.or(Some(its_address)), code.or(its_code.parse().ok()));
            }
            let controller = linked(controller, HOST, name);
            let link = Link::host(saved.journal.key.clone(), listen, code, &controller)?;
            saved.journal.role = Role::of(&link);
            (joined(controller, Some(link), Some(saved)), Vec::new())
        }
        Start::Join { name, address, code } => {
            let unnamed = unless_named(&name, GUEST);
            let controller = linked(blank(Game::default()), GUEST, name);
            (joined(controller, Some(Link::guest(address, code)), None), unnamed)
        }
        Start::Puzzles(course) => {
            let mut session = Session::new(blank(Game::default()));
            session.store = store;
            session.start_puzzles(course);
            return Ok((session, Vec::new()));
        }
    };
    session.store = store;
    Ok((session, unnamed))
}

fn latest(store: &mut Store, kind: Kind) -> Result<(Controller, Saved)> {
    // With nothing to continue, the files that were skipped may be why.
    let saved =
        store.open_latest(kind).inspect_err(|_| complain(&store.take_warnings().join("\n")))?;
    Ok((saved.journal.resume(seed_or_random(None).value), saved))
}

/// With a person here on side `own`, and the other side at another terminal.
fn linked(mut controller: Controller, own: Mark, name: Option<Name>) -> Controller {
    let mut seats = controller.seats().clone();
    (seats[own].player, seats[own.opponent()].player) = (Player::Person, Player::Remote);
    seats[own].name = name.unwrap_or_else(|| seats[own].name.clone());
    controller.seat(seats);
    controller
}

fn joined(controller: Controller, link: Option<Link>, saved: Option<Saved>) -> Session {
    let mut session = Session::new(controller);
    (session.link, session.saved) = (link, saved);
    session
}
