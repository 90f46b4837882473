//! Who has beaten whom, gathered from the saved matches.

use std::collections::HashMap;

use jiff::Timestamp;

use super::Controller;
use crate::engine::Level;
use crate::game::{Game, Mark, Names, PerMark, Rules, Score, Status, fold_case};
use crate::play::{Player, Seats};

/// A player, whatever the case of their name.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Who {
    folded_name: String,
    level: Option<Level>,
}

impl Who {
    fn new(name: &str, player: Player) -> Self {
        Self { folded_name: fold_case(name), level: player.level() }
    }

    fn key(&self) -> (String, Option<&'static str>) {
        (self.folded_name.clone(), self.level.map(Level::name))
    }
}

fn identify(game: &Game, seats: &Seats) -> PerMark<Who> {
    PerMark::from_fn(|mark| Who::new(game.name(mark), seats[mark].player))
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct Played {
    who: PerMark<Who>,
    names: Names,
    rules: Rules,
    pub status: Status,
    ended: Timestamp,
    retried: bool,
}

impl Played {
    pub fn new(game: &Game, seats: &Seats, ended: Timestamp, retried: bool) -> Option<Self> {
        let names = PerMark::from_fn(|mark| match seats[mark].player.level() {
            Some(level) => format!("{} ({})", game.name(mark), level.name()),
            None => game.name(mark).to_owned(),
        });
        let (who, rules, status) = (identify(game, seats), game.rules(), game.status());
        game.is_over().then_some(Self { who, names, rules, status, ended, retried })
    }
}

/// One file's word on one game.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Whether the match is local, its key, and the game's number in it.
    pub game: (bool, String, u64),
    pub standing: Standing,
    pub played: Option<Played>,
}

/// Which of two claims to believe: a host's before a guest's, then one that a later game has made
/// final, then the latest. Of two final ones the earlier stands, so none can be rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    is_authority: bool,
    is_final: bool,
    recency: i128,
}

impl Standing {
    pub fn new(is_authority: bool, is_final: bool, saved: Timestamp) -> Self {
        let recency = saved.as_nanosecond() * if is_final { -1 } else { 1 };
        Self { is_authority, is_final, recency }
    }
}

/// The games of one pair on one board. Here X and O only tell the two apart: each may have played
/// either mark.
#[derive(Clone, Debug)]
pub struct Rivalry {
    who: PerMark<Who>,
    /// As they were last spelled.
    pub names: Names,
    pub rules: Rules,
    pub score: Score,
    /// How each game ended, and whether it was retried, the latest last.
    pub results: Vec<(Status, bool)>,
    pub latest: Timestamp,
}

impl Rivalry {
    pub fn leader(&self) -> Mark {
        let rank = |mark: Mark| (self.score.wins(mark), self.is_person(mark));
        if rank(Mark::O) > rank(Mark::X) { Mark::O } else { Mark::X }
    }

    pub fn is_person(&self, mark: Mark) -> bool {
        self.who[mark].level.is_none()
    }

    pub fn involves(&self, name: &str) -> bool {
        let name = fold_case(name);
        let is_named =
            |mark| self.who[mark].folded_name == name || fold_case(&self.names[mark]) == name;
        Mark::BOTH.into_iter().any(is_named)
    }

    /// If these two are the pair, a way to turn their sides into this rivalry's, and back.
    fn sides(&self, who: &PerMark<Who>) -> Option<fn(Mark) -> Mark> {
        let ways: [fn(Mark) -> Mark; 2] = [|mark| mark, Mark::opponent];
        ways.into_iter().find(|way| Mark::BOTH.iter().all(|&mark| self.who[way(mark)] == who[mark]))
    }

    fn add(&mut self, played: Played) {
        let Some(side) = self.sides(&played.who) else { return };
        let status = turned(played.status, side);
        self.names = PerMark::from_fn(|mark| played.names[side(mark)].clone());
        self.score = self.score.with(status);
        self.results.push((status, played.retried));
        self.latest = self.latest.max(played.ended);
    }
}

fn turned(status: Status, side: fn(Mark) -> Mark) -> Status {
    match status {
        Status::Won(mark) => Status::Won(side(mark)),
        Status::Turn(_) | Status::Draw => status,
    }
}

type RivalryKey = ([(String, Option<&'static str>); 2], Rules);

#[derive(Clone, Debug, Default)]
pub struct Record(HashMap<RivalryKey, Rivalry>);

impl Record {
    /// With more games, each counted once however many files claim it.
    pub fn with(mut self, claims: Vec<Claim>) -> Self {
        let mut believed: HashMap<_, (Standing, Option<Played>)> = HashMap::new();
        for Claim { game, standing, played } in claims {
            if believed.get(&game).is_none_or(|(other, _)| standing > *other) {
                believed.insert(game, (standing, played));
            }
        }
        let mut games = Vec::from_iter(believed.into_values().filter_map(|(_, played)| played));
        games.sort_by_cached_key(|played| played.ended.as_microsecond());
        for played in games {
            let [x, o] = Mark::BOTH.map(|mark| played.who[mark].key());
            let pair = if x <= o { [x, o] } else { [o, x] };
            let start = || Rivalry {
                who: played.who.clone(),
                names: played.names.clone(),
                rules: played.rules,
                score: Score::default(),
                results: Vec::new(),
                latest: played.ended,
            };
            self.0.entry((pair, played.rules)).or_insert_with(start).add(played);
        }
        self
    }

    /// The latest first.
    pub fn rivalries(&self) -> Vec<&Rivalry> {
        let mut rivalries = Vec::from_iter(self.0.values());
        rivalries.sort_by_cached_key(|rivalry| -rivalry.latest.as_microsecond());
        rivalries
    }

    /// The score on every board between a match's two players, if they have met.
    pub fn score_of(&self, controller: &Controller) -> Option<Score> {
        let who = identify(controller.game(), controller.seats());
        let met = self.0.values().filter_map(|rivalry| Some((rivalry, rivalry.sides(&who)?)));
        met.map(|(rivalry, side)| rivalry.score.seen_as(side)).reduce(Score::plus)
    }
}
