//! An explanation as a lecturer would give it: the position, its options, what is removed and why, the result.

use std::collections::{HashSet, VecDeque};

use lastmove_catalogue::internal::Theory;
use lastmove_core::{Budget, solver::Meter};

use crate::{
    Result,
    analysis::{Analysis, Choice, Part, Side},
    engine::Engine,
    line::Line,
    state::State,
};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 4;
/// So many options of a player are drawn.
const MOST_DRAWN: usize = 48;
/// So many are drawn as a sample, where there are too many even to list.
const SAMPLE: usize = 6;

/// One explanation for the position of `line`, and one for each other that is fewer than `depth` moves away.
pub(crate) fn explain(
    line: &Line<'_>,
    depth: usize,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Vec<String>> {
    let meter = &mut Meter::new(budget);
    let key = |state: &State| (state.terms.clone(), state.points);
    let mut seen = HashSet::from([key(line.state())]);
    let mut queue = VecDeque::from([(line.clone(), Vec::new())]);
    let mut explanations = Vec::new();
    while let Some((line, path)) = queue.pop_front() {
        let budget = &meter.lend();
        let mut analysis = Analysis::new(&line, budget)?;
        analysis.complete(engine, budget)?;
        // A sum is explained by its parts instead.
        if analysis.parts.is_empty() {
            analysis.find_removals(engine, budget)?;
        }
        let heading = (!path.is_empty()).then(|| format!("After {}:", path.join(", ")));
        let text =
            Vec::from_iter(heading.into_iter().chain(paragraphs(&analysis, budget)?)).join("\n\n");
        meter.allocate(text.len() as u64)?;
        explanations.push(text);
        for side in analysis.sides.iter().filter(|_| path.len() + 1 < depth) {
            for Choice { chosen, .. } in &side.choices {
                if seen.insert(key(&chosen.next)) {
                    let name = match analysis.sides.len() {
                        1 => chosen.name.clone(),
                        _ => format!("{}'s {}", side.player(), chosen.name),
                    };
                    let longer: Vec<String> = path.iter().cloned().chain([name]).collect();
                    meter.position()?;
                    meter.allocate(
                        (size_of_val(&longer[..]) + 2 * size_of_val(&chosen.next.terms[..])) as u64,
                    )?;
                    queue.push_back((side.line.then(chosen), longer));
                }
            }
        }
    }
    Ok(explanations)
}

fn paragraphs(analysis: &Analysis<'_>, budget: &Budget) -> Result<Vec<String>> {
    let mut paragraphs = vec![picture(&analysis.line)];
    let mut conclusion = Vec::new();
    if let Some(addition) = analysis.addition() {
        let count = analysis.parts.len();
        paragraphs.push(format!("A move changes only one of {count} parts, so their values add."));
        paragraphs.push(nim_sum(analysis).unwrap_or_else(|| {
            let part = |Part { text, diagram, worth, .. }: &Part| {
                format!(
                    "{}\nis {worth}",
                    diagram.as_ref().map_or(text.clone(), ToString::to_string)
                )
            };
            format!("{}\n\n{addition}", side_by_side(analysis.parts.iter().map(part)))
        }));
    } else {
        paragraphs.extend(analysis.sides.iter().map(|side| options(analysis, side)));
        conclusion.extend(analysis.mex());
        conclusion.extend(analysis.removals());
        conclusion.extend(analysis.simplification(budget)?);
    }
    conclusion.extend(analysis.worth_in_words());
    conclusion.extend(analysis.prospects());
    paragraphs.push(conclusion.join("\n"));
    Ok(paragraphs)
}

/// The terms side by side, each under its number if there are several.
pub(crate) fn picture(line: &Line<'_>) -> String {
    match line.state().terms.len() {
        1 => line.plain_picture(0),
        count => {
            side_by_side((0..count).map(|at| format!("{}:\n{}", at + 1, line.plain_picture(at))))
        }
    }
}

fn nim_sum(analysis: &Analysis<'_>) -> Option<String> {
    let rows = analysis.nim_sum()?;
    let width = rows.iter().map(|(number, _)| number.to_string().len()).max()?;
    let labels = analysis.parts.iter().map(|part| format!("the nim value of {}", part.text));
    let line = |((number, binary), label): (&(u64, String), String)| {
        format!("  {binary}  {number:width$}  {label}")
    };
    let labels = labels.chain(["the nim-sum: each column is added without carrying".into()]);
    let mut lines = Vec::from_iter(rows.iter().zip(labels).map(line));
    lines.insert(rows.len() - 1, format!("  {}", "-".repeat(rows[0].1.len())));
    Some(lines.join("\n"))
}

fn options(analysis: &Analysis<'_>, side: &Side<'_>) -> String {
    let owner =
        if analysis.sides.len() == 1 { "The".into() } else { format!("{}'s", side.player()) };
    let viewpoint = match analysis.line.theory() {
        Theory::Labels => ", each labelled for the opponent, who then moves",
        Theory::Margins => ", each with the final margin for the player who makes it",
        Theory::Search => ", each with the result for the player who makes it",
        _ => "",
    };
    let option = |choice: &Choice| {
        let term = choice.chosen.term();
        let board = match side.line.then(&choice.chosen).diagram(choice.chosen.index) {
            Some(diagram) => diagram.with_caption("").to_string(),
            None => term.text(),
        };
        let verdict = choice.verdict.map(|verdict| format!("a {verdict}"));
        let worth = choice.worth.as_ref().map(ToString::to_string).or(verdict).unwrap_or_default();
        // An option of a written game can be its own name, its own picture and its own value.
        let name = &choice.chosen.name;
        let mut lines = vec![name.clone()];
        lines.extend((board != *name && format!("to {board}") != *name).then_some(board));
        lines.extend((worth != *name).then(|| format!("is {worth}")));
        lines.join("\n")
    };
    let drawn = side_by_side(
        side.choices.iter().take(if side.is_whole { MOST_DRAWN } else { SAMPLE }).map(option),
    );
    let rest = match side.choices.len().saturating_sub(MOST_DRAWN) {
        _ if !side.is_whole => "\n\nand too many more to list".into(),
        0 => String::new(),
        more => format!("\n\nand {more} more"),
    };
    match side.choices.len() {
        0 => format!("{owner} options: none"),
        _ => format!("{owner} options{viewpoint}:\n\n{drawn}{rest}"),
    }
}

/// Blocks of text in rows, as many to a row as fit on the page.
fn side_by_side(blocks: impl Iterator<Item = String>) -> String {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut used = 0;
    for block in blocks {
        let width = block.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        if rows.is_empty() || used + GAP + width > PAGE_WIDTH {
            rows.push(Vec::new());
            used = 0;
        }
        let indent = if used == 0 { 2 } else { used + GAP };
        let row = rows.last_mut().expect("one was just added");
        row.resize(row.len().max(block.lines().count()), String::new());
        for (line, more) in row.iter_mut().zip(block.lines()) {
            *line += &" ".repeat(indent - line.chars().count());
            *line += more;
        }
        used = indent + width;
    }
    let trimmed =
        |row: &Vec<String>| Vec::from_iter(row.iter().map(|line| line.trim_end())).join("\n");
    Vec::from_iter(rows.iter().map(trimmed)).join("\n\n")
}
