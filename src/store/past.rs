//! All that the saved files say, read in one pass.

use super::SavedProgress;
use super::folder::{FileId, Folder, Skipped};
use crate::store::journal::{Journal, Role};
use crate::store::record::{Claim, Record};

#[derive(Clone, Default)]
pub struct Past {
    pub record: Record,
    /// The latest local match.
    pub latest: Option<(FileId, Journal)>,
    pub progress: SavedProgress,
    pub skipped: Vec<Skipped>,
}

impl Past {
    /// The games of the match `in_play` are left out, since they may yet change.
    pub fn read(folder: &Folder, in_play: Option<(&FileId, &Journal)>) -> Self {
        let (mut past, mut claims): (Self, Vec<Claim>) = Default::default();
        folder.each_match(&mut past.skipped, |id, journal, its_claims| {
            if in_play.is_some_and(|(own, _)| *own == id) {
                return;
            }
            let is_settled = |claim: &Claim| in_play.is_none_or(|(_, own)| !own.covers(claim));
            claims.extend(its_claims.into_iter().filter(is_settled));
            let is_another = in_play.is_none_or(|(_, own)| own.key != journal.key);
            let is_later = past.latest.as_ref().is_none_or(|(_, it)| it.saved < journal.saved);
            if journal.role == Role::Local && is_another && is_later {
                past.latest = Some((id, journal));
            }
        });
        past.progress = folder.progress(&mut past.skipped);
        past.record = past.record.with(claims);
        past
    }
}
