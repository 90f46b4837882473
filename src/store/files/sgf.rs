//! One game in the Smart Game Format. X is Black. `assets/docs/files.md` lists the properties.

use std::fmt::{Display, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use sgf_parse::SgfProp;
use sgf_parse::go::{Move, Point, Prop};

use super::{FileGame, person, play, rules};
use crate::game::{Game, Mark, PerMark, Rules, Spelled, Status, trim};
use crate::play::{Player, Snapshot};
use crate::store::games::GameRecord;
use crate::store::sittings::Sitting;

const ULTIMATE: &str = "Ultimate";
const IN_A_ROW: &str = " in a row";
/// Gomoku's own number is 4, but its programs also write Go's and that of Nine men's morris.
const GAME_TYPES: [i64; 3] = [1, 4, 5];

fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

/// A game as one line. The first game of a whole export also carries the sittings of puzzles.
pub fn write(record: &GameRecord, sittings: &[Sitting], zone: &TimeZone) -> String {
    let (Snapshot { game, seats }, rules) = (&record.snapshot, record.snapshot.game.rules());
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[tictactoe:{}]", env!("CARGO_PKG_VERSION"));
    text += &match (rules.width(), rules.height()) {
        (width, height) if width == height => format!("SZ[{width}]"),
        (width, height) => format!("SZ[{width}:{height}]"),
    };
    let mut put = |name: &str, value: &dyn Display| {
        let _ =
            write!(text, "{name}[{}]", value.to_string().replace('\\', "\\\\").replace(']', "\\]"));
    };
    match rules.is_ultimate() {
        true => put("RU", &ULTIMATE),
        false => put("RU", &format!("{}{IN_A_ROW}", rules.line_length())),
    }
    for mark in Mark::BOTH {
        put(&format!("P{}", colour(mark)), &seats[mark].called(mark));
        seats[mark]
            .player
            .level()
            .inspect(|&level| put(&format!("X{}", colour(mark)), &Spelled(level)));
    }
    put("DT", &zone.to_datetime(record.played).date());
    match (game.status(), game.resigned()) {
        (Status::Won(mark), resigned) => {
            put("RE", &format!("{}+{}", colour(mark), resigned.map_or("", |_| "R")))
        }
        (Status::Draw, _) => put("RE", &0),
        (Status::Turn(_), _) => {}
    }
    game.resigned().inspect(|&mark| put("XR", &Spelled(mark)));
    put("XO", &Spelled(game.opener()));
    put("XS", &Spelled(game.earlier_games()));
    put("XI", &record.id);
    put("XA", &record.attempt);
    put("XT", &record.played);
    for (index, Sitting { id, player, solved, climbed, reached }) in sittings.iter().enumerate() {
        put(
            if index == 0 { "XP" } else { "" },
            &format!("{solved} {climbed} {reached} {id} {player}"),
        );
    }
    for played in game.board().history() {
        let [x, y] = [played.square.column(), rules.row_from_top(played.square.row())]
            .map(|it| char::from(b'a' + it));
        let _ = write!(text, ";{}[{x}{y}]", colour(played.mark));
    }
    text + ")"
}

/// Reads the nodes of one line of play.
pub fn read(nodes: &str) -> Result<FileGame> {
    // Under a root that says Go, the library reads points, whichever game the file's own root names.
    let trees = sgf_parse::go::parse(&format!("(;GM[1]{nodes})"))
        .map_err(|error| anyhow!("it is not SGF: {error}"))?;
    let nodes = trees.iter().flat_map(|root| root.main_variation().skip(1));
    let properties = Properties(nodes.flat_map(|node| node.properties()).collect());

    let mut game = properties.empty_game()?;
    for property in &properties.0 {
        let number = game.moves().len() + 1;
        let (mark, point) = match property {
            Prop::B(point) => (Mark::X, point),
            Prop::W(point) => (Mark::O, point),
            _ => match property.identifier().as_str() {
                "B" | "W" => bail!("move {number}: it is not a point of two letters"),
                "AB" | "AW" | "AE" => {
                    bail!("move {number}: it has set-up stones, which cannot be played")
                }
                _ => continue,
            },
        };
        // On a board of up to 19x19, `tt` is an older way to write a pass.
        let (Move::Move(Point { x, y }), false) =
            (point, *point == Move::Move(Point { x: 19, y: 19 }))
        else {
            bail!("move {number}: it is a pass, which cannot be played");
        };
        ensure!(
            game.is_over() || game.board().turn() == mark,
            "move {number}: {mark} moves twice in a row"
        );
        play(&mut game, *x, *y)?;
    }
    if let Some(mark) = properties.resigned(&game)?.filter(|_| !game.is_over()) {
        game.resign(mark)?;
    }

    let mut seats = PerMark::default();
    for mark in Mark::BOTH {
        seats[mark] = person(properties.text(&format!("P{}", colour(mark))).unwrap_or_default())?;
        let level = properties.parsed(&format!("X{}", colour(mark)))?;
        seats[mark].player = level.map_or(Player::Person, |Spelled(level)| Player::Computer(level));
    }
    let attempt = properties.parsed("XA")?.unwrap_or(0);
    Ok(FileGame {
        played: properties.parsed("XT")?.or_else(|| noon(properties.text("DT")?)),
        id: properties.parsed("XI")?.map(|id| (id, attempt)),
        sittings: properties.values("XP").iter().filter_map(|value| sitting(value)).collect(),
        ..FileGame::new(game, seats)
    })
}

/// Every property of a line of play, in order.
struct Properties<'a>(Vec<&'a Prop>);

impl Properties<'_> {
    fn find(&self, name: &str) -> Option<&Prop> {
        self.0.iter().copied().find(|property| property.identifier() == name)
    }

    fn values(&self, name: &str) -> &[String] {
        match self.find(name) {
            Some(Prop::Unknown(_, values) | Prop::Invalid(_, values)) => values,
            _ => &[],
        }
    }

    fn text(&self, name: &str) -> Option<&str> {
        match self.find(name)? {
            Prop::PB(it) | Prop::PW(it) | Prop::DT(it) | Prop::RE(it) | Prop::RU(it) => {
                Some(trim(&it.text))
            }
            _ => self.values(name).first().map(|value| trim(value)),
        }
    }

    /// Another program may use the same private names, so they count only in this one's exports.
    fn parsed<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>> {
        let text = self.text(name).filter(|_| self.find("XI").is_some());
        text.map(|text| text.parse().ok().with_context(|| format!("its {name} cannot be read")))
            .transpose()
    }

    fn empty_game(&self) -> Result<Game> {
        if let Some(Prop::GM(kind)) = self.find("GM") {
            ensure!(GAME_TYPES.contains(kind), "it is another game, GM[{kind}]");
        }
        let board = match self.find("SZ") {
            None => Rules::GOMOKU,
            Some(&Prop::SZ((width, height))) => rules(width.into(), height.into())?,
            Some(_) => bail!("its SZ is not a size from 3 to 15"),
        };
        let named = self.text("RU").unwrap_or_default();
        let rules = match named.strip_suffix(IN_A_ROW) {
            _ if named == ULTIMATE => Rules::ultimate(),
            Some(length) => board.with_win(length)?,
            None => board,
        };
        let first = self.0.iter().find(|it| matches!(it, Prop::B(_) | Prop::W(_)));
        let opener = match first {
            Some(Prop::W(_)) => Mark::O,
            Some(_) => Mark::X,
            None => self.parsed("XO")?.map_or(Mark::X, |Spelled(mark)| mark),
        };
        let score = self.parsed("XS")?.map(|Spelled(score)| score);
        Ok(Game::new(rules, opener).with_earlier_games(score.unwrap_or_default()))
    }

    /// Who gave up, if the result says so. Resigning is a draw only where nobody can win.
    fn resigned(&self, game: &Game) -> Result<Option<Mark>> {
        let result = self.text("RE").unwrap_or_default().to_ascii_uppercase();
        let by_result = match result.as_str() {
            "0" | "DRAW" => game.board().is_dead().then(|| game.board().turn()),
            _ if result.starts_with("B+") => Some(Mark::O),
            _ if result.starts_with("W+") => Some(Mark::X),
            _ => None,
        };
        Ok(self.parsed("XR")?.map(|Spelled(mark)| mark).or(by_result))
    }
}

/// The middle of the first day that a date names, however its year, month and day are set apart.
fn noon(date: &str) -> Option<jiff::Timestamp> {
    let mut numbers = date.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let year = numbers.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let [month, day] = [(); 2].map(|()| numbers.next().and_then(|it| it.parse().ok()).unwrap_or(1));
    TimeZone::system().to_timestamp(Date::new(year, month, day).ok()?.at(12, 0, 0, 0)).ok()
}

fn sitting(value: &str) -> Option<Sitting> {
    let mut words = value.splitn(5, ' ');
    let [solved, climbed, reached] = [(); 3].map(|()| words.next()?.parse().ok());
    let (id, player) = (words.next()?.to_owned(), words.next().unwrap_or_default().parse().ok()?);
    Some(Sitting { id, player, solved: solved?, climbed: climbed?, reached: reached? })
}
