use std::env;

use anyhow::Result;

use super::pty::Pty;
use crate::runtime::channel::{Channel, catch_panic};
use crate::tui::terminal::guard::{Guard, leave_raw_mode};

fn fail(how: &str) -> Result<()> {
    let mut screen = Guard::take()?;
    screen.draw(true, |frame| frame.render_widget("the board", frame.area()))?;
    match how {
        "panic" => panic!("the cause"),
        "thread" => {
            let mut channel = Channel::<()>::new(leave_raw_mode)?;
            channel.sender().spawn(|_| panic!("the cause"))?;
            channel.next(None).map(drop)
        }
        _ => anyhow::bail!("the cause"),
    }
}

/// No input makes the program fail, so the test runs itself on a terminal and fails there.
#[test]
fn a_failure_gives_the_terminal_back_and_can_be_read() {
    if let Ok(how) = env::var("FAIL_BY") {
        return println!("failed: {}", catch_panic(|| fail(&how)).unwrap_err());
    }
    let program = env::current_exe().unwrap();
    for how in ["error", "panic", "thread"] {
        let command =
            [program.to_str().unwrap(), "--nocapture", "a_failure_gives_the_terminal_back"];
        let mut pty = Pty::spawn(&command, &[("FAIL_BY", how)]);
        assert_eq!(pty.exit_status(), 0);
        pty.assert_restored();
        assert!(
            pty.text().contains("the cause") && pty.text().contains("failed: "),
            "{}",
            pty.text()
        );
    }
}
