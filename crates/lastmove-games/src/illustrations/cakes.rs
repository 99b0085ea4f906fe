//! Games on cakes.

use lastmove_core::{Player, internal::letters};

use crate::{
    Cakes, Cutcake, MaundyCake,
    diagram::{Diagram, Mark, Place, Point, Shape},
    grid::MOST_SQUARES,
    partisan::cakes::{Cake, Knife, cut_name},
};

/// Cakes are laid side by side until they pass this width.
const SHELF_WIDTH: f64 = 16.0;

illustrate!(Cutcake, MaundyCake: Cakes, |cakes, viewpoint| {
    on_shelves::<Self>(cakes.cakes(), viewpoint.history().last().map_or("", |played| played.name()))
});

/// If there are too many squares to draw, each cake is one place with its size on it. The first piece that
/// `last_cut` left is marked.
fn on_shelves<K: Knife>(cakes: &[Cake], last_cut: &str) -> Diagram {
    let area = |cake: &Cake| u64::from(cake.rows) * u64::from(cake.columns);
    let fits = cakes.iter().map(area).sum::<u64>() <= MOST_SQUARES as u64;
    let mut places = Vec::new();
    let mut lines = Vec::new();
    let mut corner = [0.0, 0.0];
    let mut next_shelf = 0.0;
    for (index, &cake) in cakes.iter().enumerate() {
        let letter = letters(index);
        let line = format!("{letter}  {}x{}", cake.rows, cake.columns);
        if corner[0] > SHELF_WIDTH {
            corner = [0.0, next_shelf];
        }
        let [width, height] = if fits {
            places.push(Place::label([corner[0], corner[1] - 0.9], letter));
            let is_cut =
                Player::BOTH.iter().any(|&by| cut_name(index, by, cake.length(by)) == last_cut);
            places.extend(squares_and_cuts::<K>(index, cake, corner).map(
                |place| match place.shape() {
                    Shape::Square(_) if is_cut => place.with_mark(Mark::LastMove),
                    _ => place,
                },
            ));
            [cake.columns, cake.rows].map(f64::from)
        } else {
            places.push(Place::label(corner, &line).named(letter));
            [3.0, 0.0]
        };
        corner[0] += width + 0.7;
        next_shelf = f64::max(next_shelf, corner[1] + height + 1.2);
        lines.push(line);
    }
    Diagram::from_iter(places).with_plain_text(lines.join("\n"))
}

/// `[x, y]` is the centre of the top left square.
fn squares_and_cuts<K: Knife>(
    index: usize,
    cake: Cake,
    [x, y]: Point,
) -> impl Iterator<Item = Place> {
    let square = move |row: u16, column: u16| {
        Place::new(Shape::Square([x + f64::from(column), y + f64::from(row)]))
    };
    let squares = (0..cake.rows)
        .flat_map(move |row| (0..cake.columns).map(move |column| square(row, column)));
    let crossing =
        move |row: u16, column: u16| [x + f64::from(column) - 0.5, y + f64::from(row) - 0.5];
    let cuts = Player::BOTH.into_iter().flat_map(move |player| {
        let length = cake.length(player);
        (1..length).filter(move |&first| K::other_pieces(length, first).is_some()).map(
            move |first| {
                let line = match player {
                    Player::Left => Shape::Edge(crossing(0, first), crossing(cake.rows, first)),
                    Player::Right => Shape::Edge(crossing(first, 0), crossing(first, cake.columns)),
                };
                Place::new(line).named(cut_name(index, player, first)).with_content(Some(player))
            },
        )
    });
    squares.chain(cuts)
}
