use std::fs;

use crate::{PROGRAM, run};

/// A `console` block is a command, perhaps after `printf '...' |`, and then all that it prints.
#[test]
fn the_manuals_examples_are_what_the_program_prints() {
    let pages = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/docs")).unwrap();
    let pages = pages.map(|page| fs::read_to_string(page.unwrap().path()).unwrap());
    let manual = String::from_iter(pages).replace("\r\n", "\n");
    let blocks =
        manual.split("```console\n$ ").skip(1).map(|block| block.split_once("```").unwrap().0);
    let mut examples = 0;
    for (command, expected) in blocks.map(|block| block.split_once('\n').unwrap()) {
        let (pipe, arguments) = command.split_once("tictactoe").unwrap();
        let input = pipe.split('\'').nth(1).unwrap_or_default().replace("\\n", "\n");
        let printed =
            run(arguments, input).out.replace(&*shlex::try_quote(PROGRAM).unwrap(), "tictactoe");
        // Windows quotes the program not at all, and other words in its own way.
        let printed = printed.replace(PROGRAM, "tictactoe").replace('"', "'");
        assert_eq!(printed, expected, "{command}");
        examples += 1;
    }
    assert!(examples >= 3);
}
