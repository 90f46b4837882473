//! Undo and another game need both players: one asks, and the other agrees by asking too.

use super::Change;
use crate::game::Mark;
use crate::play::{Action, Controller, Refusal};

const NEEDS_BOTH: Refusal = Refusal::Forbidden("between two terminals, only undo goes back");

/// What one of two terminals has asked for, and the other has yet to agree to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub by: Mark,
    pub wish: Wish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Undo,
    Replay,
}

/// Applies an action or, if it needs both players, makes it the `standing` request.
pub fn apply(
    controller: &mut Controller,
    standing: &mut Option<Request>,
    mut actor: Mark,
    action: Action,
) -> Result<Vec<Change>, Refusal> {
    let wish = match action {
        Action::Play(_) | Action::Resign => None,
        Action::Undo if controller.game().is_over() => return Err(Refusal::ResultStands),
        Action::Undo => Some(Wish::Undo),
        Action::Replay => Some(Wish::Replay),
        Action::Redo | Action::Rewind(_) => return Err(NEEDS_BOTH),
    };
    if let Some(wish) = wish {
        let asked = Request { by: actor, wish };
        if *standing != Some(Request { by: actor.opponent(), wish }) {
            controller.clone().apply(actor, action)?;
            let is_new = standing.replace(asked) != Some(asked);
            return Ok(Vec::from_iter(is_new.then_some(Change::Asked(asked))));
        }
        // An undo goes back to the turn of the one who asked first.
        actor = actor.opponent();
    }
    let changes = controller.apply(actor, action)?;
    *standing = None;
    Ok(vec![Change::Match(changes)])
}
