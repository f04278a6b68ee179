//! A question in words.

use parlor_pattern::Area;

use crate::question::{Goal, Question};
use crate::velocity::Velocity;

impl Question {
    /// What is sought, as in "c/3 spaceship".
    pub(crate) fn title(&self) -> String {
        let generations = self.steps_back();
        match (self.goal, self.velocity()) {
            (Goal::Oscillator, Some(Velocity { period, .. })) => format!("period {period} oscillator"),
            (Goal::Spaceship, Some(Velocity { dx, dy, period })) => {
                let speed = |cells: i64| {
                    if cells.abs() == 1 {
                        format!("c/{period}")
                    } else {
                        format!("{}c/{period}", cells.abs())
                    }
                };
                match (dx.abs(), dy.abs()) {
                    (0, _) if dy < 0 => format!("{} spaceship", speed(dy)),
                    (across, up) if across == up && dy < 0 => format!("{} diagonal spaceship", speed(dy)),
                    (across, up) if self.is_isotropic() => format!("({up},{across})c/{period} spaceship"),
                    _ => format!("({dx},{dy})c/{period} spaceship"),
                }
            }
            (Goal::Predecessor, _) if generations > 1 => {
                format!("predecessor {generations} generations back")
            }
            (Goal::StillLife, _) => "still life".into(),
            (Goal::Grid, _) => "solution of the grid".into(),
            (Goal::Catalyst, _) => "catalysed reaction".into(),
            _ => self.goal_name().into(),
        }
    }

    /// That, with the bounds within which it is sought.
    pub(crate) fn summary(&self) -> String {
        let bounds = match (self.goal, self.scope(), self.final_board().grid()) {
            (Goal::Grid | Goal::Catalyst, ..) | (_, None, _) => String::new(),
            (Goal::Predecessor, ..) if self.terms.is_border_free => {
                let Area { width, height, .. } = self.rectangle();
                format!(" of its {width}x{height} rectangle, whatever surrounds that")
            }
            (Goal::Predecessor, _, Some(grid)) => format!(" on the {}x{} board", grid.width, grid.height),
            (_, Some(scope), _) => format!(" within {scope}"),
        };
        let most =
            self.terms.max_population.map_or(String::new(), |most| format!(", with at most {most} cells"));
        format!("{}{bounds}{most}", self.title())
    }
}
