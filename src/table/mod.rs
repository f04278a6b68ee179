//! Text cut into a table of values, for Life's boards and the cards' hands.
