//! From what the flags ask for to a session, with any saved match opened and any port taken.

use anyhow::Result;

use super::flags::{Options, Start, seed_or_random};
use super::{complain, farewell, review};
use crate::engine::Level;
use crate::game::{Game, Mark, Name};
use crate::link::{GUEST, HOST, Link};
use crate::play::{Controller, Player, Seats, Snapshot};
use crate::session::Session;
use crate::store::{Access, Role, Store, Which};

/// Also returns the sides whose names are still to be asked for.
pub fn session(start: Start, options: Options, at_terminal: bool) -> Result<(Session, Vec<Mark>)> {
    let continues = matches!(start, Start::Continue(_) | Start::Host { game: None, .. });
    let blank = |game: Game| Controller::new(game, Seats::default(), seed_or_random(None));
    let may_write = !options.no_save;
    let mut session = Session::new(match &start {
        Start::Review(game) => blank(game.clone()),
        Start::ReviewSaved(source, start) => {
            let Snapshot { game, seats } = review::find(source, start.as_ref(), may_write)?;
            Controller::new(game, seats, seed_or_random(None))
        }
        Start::Match { controller, .. } => controller.clone(),
        Start::Host { game: Some(game), .. } => blank(game.clone()),
        Start::Host { .. } | Start::Continue(_) | Start::Join { .. } | Start::Puzzles(..) => {
            blank(Game::default())
        }
    });
    if let Start::Review(_) | Start::ReviewSaved(..) = start {
        session.is_review = true;
        return Ok((session, Vec::new()));
    }
    let at_terminal = at_terminal && !start.is_unattended();
    let saves = may_write && (at_terminal || continues) && !start.is_unattended();
    session.store = Store::new(Access { shows_past: at_terminal, saves, may_write });

    let seat = |name: Option<Name>, computer: Option<Level>| match computer {
        // The other end is sent the name as it is, and would call a blank one `Player`.
        Some(level) => (Player::Computer(level), name.or(Some(Name::computer()))),
        None => (Player::Person, name),
    };
    let unless_named =
        |name: &Option<Name>, mark: Mark| Vec::from_iter(name.is_none().then_some(mark));
    let mut unnamed = Vec::new();
    match start {
        Start::Match { unnamed: sides, .. } => unnamed = sides,
        Start::Continue(number) => {
            resume(&mut session, number.map_or(Which::Latest, Which::OfGame))?
        }
        Start::Host { name, computer, mut listen, mut code, game } => {
            let (player, name) = seat(name, computer);
            let mut key = None;
            if game.is_some() {
                unnamed = unless_named(&name, HOST);
            } else {
                resume(&mut session, Which::LatestHosted)?;
                if let Some(Role::Host(before)) = session.store.role().cloned() {
                    (key, listen, code) = (
                        Some(before.key),
                        listen.or(Some(before.listen)),
                        code.or(before.code.parse().ok()),
                    );
                }
            }
            session.connect(
                Link::host(key, listen, code, session.controller())?,
                HOST,
                player,
                name,
            );
        }
        Start::Join { name, computer, address, code } => {
            let (player, name) = seat(name, computer);
            unnamed = unless_named(&name, GUEST);
            session.connect(Link::guest(address, code), GUEST, player, name);
        }
        Start::Review(_) | Start::ReviewSaved(..) => {}
        Start::Puzzles(course, player) => session.start_puzzles(course, player),
    }
    Ok((session, unnamed))
}

fn resume(session: &mut Session, which: Which) -> Result<()> {
    // With nothing to continue, the files that were skipped may be why.
    session.continue_match(which).inspect_err(|_| complain(&farewell::warnings(session).join("\n")))
}
