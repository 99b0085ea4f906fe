//! Reading and printing.

use lastmove_loopy::{
    Budget, LoopyExpression, LoopyForm, LoopyForms, LoopyValue, Notation, Player, Value,
    ValueError, loopy_value, partisan_from_fn,
};

use crate::{CAROUSEL, read};

#[test]
fn values_print_by_name_and_read_back() {
    for (text, printed) in [
        ("{on|on}", "on"),
        ("on + off", "dud"),
        ("{pass|-3/2}", "-3/2under"),
        ("{0,pass|0}", "^[on]*"),
        ("-1/4 - upon", "-1/4v[on]"),
        ("upon - upon", "^<on> & v<on>"),
        ("1 + {0||0|off}", "1Tiny(on)"),
        ("{on|dud}", "on & +-on"),
        ("{0|{dud|},*}", "^ & v*"),
        ("a{0||||0|||a|*||*}", "a{0|{0|{{a|*}|*}}}"),
        ("a{0|a{a|}}", "1"),
        ("1000000000 + over", "1000000000over"),
    ] {
        let value = read(text);
        assert_eq!(value.to_string(), printed);
        assert_eq!(read(printed), value);
        assert_eq!(read(&value.display(Notation::Book).to_string()), value);
    }
    assert_eq!(read(&read(CAROUSEL).to_string()), read(CAROUSEL));
}

#[test]
fn errors_name_the_place() {
    for (text, offset) in [
        ("{0|a}", 3),
        ("1 + pass", 4),
        ("0 & 1", 2),
        ("* & 0", 2),
        ("{pass}", 5),
        ("a{a+1|}", 2),
        ("{a{0|}|a}", 7),
        ("{-pass|}", 2),
    ] {
        let error = text.parse::<LoopyValue>().unwrap_err();
        assert!(
            matches!(&error, ValueError::Parse(error) if error.offset() == offset),
            "{text}: {error}"
        );
        assert!(
            text.parse::<LoopyExpression>()
                .and_then(|written| written.form(&Budget::default()))
                .is_err()
        );
    }
    assert!(["on", "1 & 0", "^[on]", "{0|pass}"].iter().all(|text| text.parse::<Value>().is_err()));
}

#[test]
fn a_written_form_has_the_value_of_its_text() {
    for text in [CAROUSEL, "-a{{|a}|}", "{dud,1+over|-upon||pass}", "3", "+-on"] {
        let form = text.parse::<LoopyExpression>().unwrap().form(&Budget::default()).unwrap();
        assert_eq!(loopy_value(&LoopyForms, &form).unwrap(), read(text));
    }
}

#[test]
fn deep_nesting_and_long_cycles_fit_a_small_stack() {
    const LENGTH: usize = 5000;
    let work = || {
        let nested = format!("{}off{}", "{0|".repeat(LENGTH), "}".repeat(LENGTH));
        assert_eq!(read(&nested).to_string().matches('{').count(), LENGTH - 2);
        assert_eq!(read(&format!("a{}a{}", "{".repeat(LENGTH), "|}".repeat(LENGTH))), read("on"));
        let ring = partisan_from_fn(|&place: &usize, _: Player| [(place + 1) % LENGTH]);
        assert_eq!(loopy_value(&ring, &0).unwrap(), read("dud"));
        let one_way = partisan_from_fn(|&place: &usize, player| {
            (player == Player::Right).then_some((place + 1) % LENGTH)
        });
        let form = LoopyForm::of_position(&one_way, &0, &Budget::default()).unwrap();
        assert_eq!(read(&form.to_string()), read("off"));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
