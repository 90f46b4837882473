//! A level with no name goes wherever one with a name does.

use crate::data::{Data, match_json};
use crate::run;

#[test]
fn a_level_is_given_by_number_and_a_resume_command_keeps_it() {
    for (given, kept) in [("1", "easy"), ("4", "medium"), ("5", "5"), ("'Level 7'", "7")] {
        let played = run(&format!("--x Ann --o-computer {given}"), "5\n");
        played.says(&["Resume: ", &format!("--o-computer {kept} ")]);
    }
    run("", "Ann\ncomputer level 6\n5\n").says(&["Computer plays O", "--o-computer 6 "]);
    let refused = run("--o-computer 9", "");
    assert!(refused.status == 2 && refused.err.contains("from 1 to 8"), "{}", refused.err);
}

#[test]
fn the_record_and_an_export_keep_each_level_apart() {
    let data = Data::new();
    for (id, level) in [("a", "medium"), ("b", "5"), ("c", "6")] {
        let computer = format!(r#"{{"name":"","computer":"{level}"}}"#);
        let saved = match_json(id, 0, [1], "").replace(r#"{"name":"Bob"}"#, &computer);
        data.write(&format!("matches/{id}.json"), saved);
    }
    let record = data.pipe("record", "").out;
    for title in ["Computer (medium) 0", "Computer (level 5) 0", "Computer (level 6) 0"] {
        assert_eq!(record.matches(title).count(), 1, "{record}");
    }
    for name in ["Computer (level 5)", "computer 5", "level 5"] {
        let games = data.pipe(&format!("games --with '{name}'"), "").out;
        assert!(games.contains("(level 5)") && !games.contains("(level 6)"), "{name}: {games}");
    }

    let copy = Data::new();
    copy.write("all.sgf", data.pipe("games export", "").out);
    copy.pipe("games import all.sgf", "");
    assert_eq!(copy.pipe("record", "").out, record);
}
