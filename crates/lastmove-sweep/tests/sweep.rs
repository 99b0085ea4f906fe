//! What the facade's tests cannot show: other types of error, and the exact escapes.

use std::{convert::Infallible, error::Error, sync::Arc};

use lastmove_core::{Budget, BudgetError, conjecture_period};
use lastmove_sweep::{Axis, CellError, Format, Sweep};

fn spent() -> BudgetError {
    conjecture_period(&[true; 999], &Budget::default().with_steps(1)).unwrap_err()
}

fn marks<E: CellError>(errors: [E; 2]) -> String {
    let sweep = Sweep::<u8, E>::over(Axis::new("n", 0..2), |&n: &usize| Err(errors[n].clone()));
    sweep.unwrap().display(Format::Text).to_string()
}

#[test]
fn a_spent_budget_is_found_in_the_source_chain() {
    #[derive(Clone, Debug, thiserror::Error)]
    #[error("the host's own")]
    struct Own(#[source] Option<BudgetError>);

    impl CellError for Own {}

    let expected = "n  value\n0  ? (steps)\n1  ? (error)\n";
    assert_eq!(marks([Own(Some(spent())), Own(None)]), expected);
    assert_eq!(
        marks::<Arc<dyn Error + Send + Sync>>([Arc::new(spent()), Arc::new(Own(None))]),
        expected
    );
}

fn echo(labels: &[&str], format: Format) -> String {
    let sweep = Sweep::over(Axis::new("n", labels), |label| Ok::<_, Infallible>(label.to_string()));
    sweep.unwrap().display(format).to_string()
}

#[test]
fn json_has_no_control_character() {
    let json = echo(&["\"\\/\u{8}\t\n\u{c}\r\u{1b}\u{7f}\u{9b}é"], Format::Json);
    let escaped = r#""result":"\"\\/\u0008\u0009\u000a\u000c\u000d\u001b\u007f\u009bé""#;
    assert!(json.contains(escaped), "{json}");
}

#[test]
fn a_reader_of_csv_finds_each_field() {
    let text = echo(&["7", "{1,\"2|0}", "1/2", "a\nb"], Format::Csv);
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records();
    let results = Vec::from_iter(rows.map(|row| row.unwrap()[1].to_owned()));
    assert_eq!(results, ["7", "{1,\"2|0}", "=\"1/2\"", "=\"a\"&CHAR(10)&\"b\""]);
}
