//! What a person at a terminal sees.

use lastmove_core::{Budget, CancelToken, Game, Player, from_fn, partisan_from_fn};
use lastmove_games::{Breakthrough, Domineering, Kalah, KalahPosition, MuTorere, Nim};
use lastmove_repeat::Limit;

use crate::{Level, PlayError, Playable, Repetition};

/// Plays the game, and checks that these texts come in this order.
fn says<P>(game: Playable<P>, typed: &str, wanted: &[&str]) -> String {
    let mut output = Vec::new();
    game.on_streams(typed.as_bytes(), &mut output).unwrap();
    let said = String::from_utf8(output).unwrap();
    wanted.iter().fold(&said[..], |rest, text| {
        rest.split_once(text).unwrap_or_else(|| panic!("no `{text}` in\n{said}")).1
    });
    said
}

#[test]
fn moves_with_no_usable_name_are_named_by_where_they_lead() {
    struct Careless;

    impl Game for Careless {
        type Position = u8;

        fn children(&self, &heap: &u8) -> impl Iterator<Item = u8> {
            (0..heap).chain(0..heap)
        }

        fn move_name(&self, _: &u8, &child: &u8) -> Option<String> {
            Some(["3", "", "3", "quit"][usize::from(child)].into())
        }
    }

    let listed = "Your moves: 3  to 1  to 2  quit";
    says(Playable::impartial(Careless, 4), "quit\n", &[listed, "I play 3", "I win."]);
    let halving = Playable::impartial(from_fn(|&heap: &u8| heap / 2..heap), 4);
    says(
        halving.with_text(|heap| format!("{heap} left")),
        "#1\n",
        &["4 left", "to 2 left", "I play to 1 left"],
    );
    let wordy = Playable::impartial(from_fn(|&heap: &u8| 0..heap), 2);
    let wordy =
        wordy.with_text(|&heap| format!("a heap of {heap}{}", "!".repeat(300 * usize::from(heap))));
    says(
        wordy,
        "hint\n#2\n",
        &["#1 (to a heap of 0)  #2 (to a heap of 1!", "play to a heap of 0", "I win."],
    );
}

#[test]
fn the_best_move_in_a_huge_heap_can_be_typed() {
    let game = Playable::impartial(Nim, vec![1 << 60, 1 << 50]);
    says(game, "hint\na=1125899906842624\n", &["...", "play a=1125899906842624", "I play a="]);
}

#[test]
fn moves_can_come_from_a_file_saved_on_windows() {
    says(Playable::impartial(Nim, vec![2]), "\u{feff}a=0\r\n", &["You win."]);
}

#[test]
fn a_strategy_is_kept_along_its_line_of_play() {
    // No search from mid-game would end within this.
    let budget = Budget::default().with_steps(1_000_000);
    let game = Playable::loopy(MuTorere::new(), MuTorere::new().start()).with_budget(budget);
    let typed = format!("1\nundo\n4\nhint\n{}", "1\n2\n3\n4\n5\n6\n7\n8\n9\n".repeat(200));
    let said =
        says(game.under(Repetition::Refusal(Limit::TWO)), &typed, &["Every move loses", "I win."]);
    assert!(!said.contains("guess"));
}

#[test]
fn a_spent_budget_gives_a_guess_and_a_cancelled_one_an_error() {
    let game = Playable::partisan(Domineering, "7x7".parse().unwrap()).computer_first();
    let short = game.clone().with_budget(Budget::default().with_steps(10));
    says(
        short,
        "hint\nexplain\n",
        &["It is a guess: the budget of 10 steps", "You could try", "I cannot explain"],
    );

    let token = CancelToken::new();
    token.cancel();
    let cancelled = game.with_budget(Budget::default().with_cancel_token(token));
    assert!(matches!(cancelled.on_streams(&b""[..], Vec::new()), Err(PlayError::Budget(_))));
}

#[test]
fn a_guess_sees_a_threat() {
    // The pawn on e5 wins next, unless it is captured.
    let board = "oooooo|oooo.o|......|......|xxxxox|xxxx..".parse().unwrap();
    let game = Playable::in_turns(Breakthrough, (board, Player::Left)).computer_first();
    for level in [Level::Easy, Level::Medium, Level::Best] {
        let game = game.clone().with_level(level).with_budget(Budget::default().with_steps(50));
        says(game, "", &["I play d6-e5"]);
    }
}

#[test]
fn every_kind_of_game_has_guesses_and_levels() {
    let kalah = Playable::scoring(Kalah::STANDARD, KalahPosition::start(6, 4).unwrap());
    let ring = Playable::loopy(MuTorere::new(), MuTorere::new().start());
    // On a smaller board, a lucky search ends within the budget.
    let sum = Playable::partisan(Domineering, "7x7".parse().unwrap())
        .plus(Playable::impartial(Nim, vec![3]));
    let budget = || Budget::default().with_steps(400);
    for level in [Level::Medium, Level::Best] {
        let wanted =
            &["I play", if level == Level::Best { "It is a guess" } else { "" }, "You could try"];
        says(
            kalah.clone().with_level(level).with_budget(budget()).computer_first(),
            "hint\n",
            wanted,
        );
        let ruled = ring.clone().under(Repetition::Refusal(Limit::TWO));
        says(ruled.with_level(level).with_budget(budget()).computer_first(), "hint\n", wanted);
        let sum = sum.as_ref().unwrap().clone();
        says(sum.with_level(level).with_budget(budget()).computer_first(), "hint\n", wanted);
    }
}

#[test]
fn an_extra_turn_needs_no_pass() {
    let game = Playable::scoring(Kalah::STANDARD, KalahPosition::start(2, 1).unwrap());
    says(game, "2\n1\n", &["Player 1 0", "Player 1 1", "Player 1 to move", "You win."]);
}

#[test]
fn a_winner_makes_progress_where_passing_would_keep_the_win() {
    // Either player may pass until Left takes the last counter, which leaves Right with no move.
    let rules = partisan_from_fn(|&heap: &u8, player| match (heap, player) {
        (0, _) => vec![],
        (_, Player::Left) => vec![heap, heap - 1],
        (_, Player::Right) => vec![heap],
    });
    says(Playable::loopy_partisan(rules, 3).computer_first(), "2\nto 1\n", &["I win."]);
}

#[test]
fn the_wrong_kind_of_game_is_an_error() {
    let ring = from_fn(|&place: &u8| [(place + 1) % 3]);
    let error = Playable::impartial(ring, 0).explain(1).unwrap_err();
    assert!(
        matches!(&error, PlayError::Cycle(_) if error.to_string().contains("`Playable::loopy`")),
        "{error}"
    );
    let sum = Playable::loopy(ring, 0).plus(Playable::impartial(Nim, vec![1]));
    assert!(matches!(sum, Err(PlayError::Game(lastmove_catalogue::CatalogueError::NoValue))));
}

#[test]
fn an_explanation_goes_deeper_only_on_request() {
    let game = Playable::partisan(Domineering, "2x3".parse().unwrap()).with_diagram(Domineering);
    let [text] = &game.explain(1).unwrap()[..] else { panic!("one position was asked for") };
    assert!(
        text.contains("1 . x .") && text.contains("are dominated by b1-b2 (value 2)"),
        "{text}"
    );
    let deeper = game.explain(2).unwrap();
    assert_eq!(deeper.len(), 8);
    assert!(deeper[2].starts_with("After Left's b1-b2:") && deeper[2].contains("1 + 1 = 2"));
}

#[test]
fn a_board_that_looks_the_same_to_the_other_player_is_no_repeat() {
    let under = |repetition| {
        let start = ".xo|...|...".parse().unwrap();
        Playable::loopy(lastmove_games::Quixo::new(3).unwrap(), start).under(repetition)
    };
    for repetition in [Repetition::Draw(Limit::TWO), Repetition::Refusal(Limit::TWO)] {
        let said = says(under(repetition), "b1-c1\n", &["b1-c1", "I play"]);
        assert!(!said.contains("It is a draw"), "{said}");
    }
}
